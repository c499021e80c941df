/** Moves two pictures at once along a flow. They are resampled again in every frame, so the kernel must lose little. */
import { clamp, createImage, rowOf, type Image, type Size } from '../imaging/image'
import { KERNELS, placements, rowSampler } from '../imaging/resample'
import type { Motion } from './motion'

const TAPS = 2 * KERNELS.lanczos.reach
const PHASES = 128

const WEIGHTS = Float32Array.from(
  Array.from({ length: PHASES + 1 }, (_, phase) => {
    const taps = Array.from({ length: TAPS }, (_, tap) => KERNELS.lanczos.weight(tap + 1 - TAPS / 2 - phase / PHASES))
    return taps.map((weight) => weight / taps.reduce((sum, each) => sum + each))
  }).flat(),
)

/** Two RGB pictures as the six channels of one image, with room around it for the kernel. */
export interface Pair extends Size {
  padded: Image
}

const MARGIN = TAPS / 2

export const createPair = ({ width, height }: Size): Pair => ({
  width,
  height,
  padded: createImage({ width: width + 2 * MARGIN, height: height + 2 * MARGIN }, 6),
})

export const pairRow = ({ padded, width }: Pair, y: number): Float32Array =>
  rowOf(padded, y + MARGIN).subarray(6 * MARGIN, 6 * (MARGIN + width))

function repeatEdges({ padded, width, height }: Pair): void {
  for (let y = MARGIN; y < MARGIN + height; y++) {
    const row = rowOf(padded, y)
    for (let x = 0; x < MARGIN; x++) {
      row.copyWithin(6 * x, 6 * MARGIN, 6 * (MARGIN + 1))
      row.copyWithin(6 * (MARGIN + width + x), 6 * (MARGIN + width - 1), 6 * (MARGIN + width))
    }
  }
  for (let y = 0; y < MARGIN; y++) {
    rowOf(padded, y).set(rowOf(padded, MARGIN))
    rowOf(padded, MARGIN + height + y).set(rowOf(padded, MARGIN + height - 1))
  }
}

/** Writes one pixel: `fresh` at `from`, moved toward the pair's value at (x, y) by `trust`. */
function mixPixel(
  { padded }: Pair,
  x: number,
  y: number,
  trust: number,
  fresh: Float32Array,
  from: number,
  row: Float32Array,
): void {
  let r = 0,
    g = 0,
    b = 0,
    s = 0,
    h = 0,
    c = 0
  if (trust > 0) {
    const { data } = padded
    const across = TAPS * ((PHASES * (x - (x | 0)) + 0.5) | 0)
    const down = TAPS * ((PHASES * (y - (y | 0)) + 0.5) | 0)
    const w0 = WEIGHTS[across],
      w1 = WEIGHTS[across + 1],
      w2 = WEIGHTS[across + 2],
      w3 = WEIGHTS[across + 3],
      w4 = WEIGHTS[across + 4],
      w5 = WEIGHTS[across + 5]
    for (
      let tap = 0, at = 6 * (((y | 0) + 1) * padded.width + (x | 0) + 1);
      tap < TAPS;
      tap++, at += 6 * padded.width
    ) {
      const weight = trust * WEIGHTS[down + tap]
      r +=
        weight *
        (w0 * data[at] +
          w1 * data[at + 6] +
          w2 * data[at + 12] +
          w3 * data[at + 18] +
          w4 * data[at + 24] +
          w5 * data[at + 30])
      g +=
        weight *
        (w0 * data[at + 1] +
          w1 * data[at + 7] +
          w2 * data[at + 13] +
          w3 * data[at + 19] +
          w4 * data[at + 25] +
          w5 * data[at + 31])
      b +=
        weight *
        (w0 * data[at + 2] +
          w1 * data[at + 8] +
          w2 * data[at + 14] +
          w3 * data[at + 20] +
          w4 * data[at + 26] +
          w5 * data[at + 32])
      s +=
        weight *
        (w0 * data[at + 3] +
          w1 * data[at + 9] +
          w2 * data[at + 15] +
          w3 * data[at + 21] +
          w4 * data[at + 27] +
          w5 * data[at + 33])
      h +=
        weight *
        (w0 * data[at + 4] +
          w1 * data[at + 10] +
          w2 * data[at + 16] +
          w3 * data[at + 22] +
          w4 * data[at + 28] +
          w5 * data[at + 34])
      c +=
        weight *
        (w0 * data[at + 5] +
          w1 * data[at + 11] +
          w2 * data[at + 17] +
          w3 * data[at + 23] +
          w4 * data[at + 29] +
          w5 * data[at + 35])
    }
  }
  const red = (1 - trust) * fresh[from],
    green = (1 - trust) * fresh[from + 1],
    blue = (1 - trust) * fresh[from + 2]
  const to = 2 * from
  row[to] = r + red
  row[to + 1] = g + green
  row[to + 2] = b + blue
  row[to + 3] = s + red
  row[to + 4] = h + green
  row[to + 5] = c + blue
}

/** Eq. 5.1 for both pictures of `last`: each is carried where the motion is trusted, and is `fresh` elsewhere. */
export function carry(last: Pair, { flow, trust }: Motion, fresh: Image, into: Pair): void {
  const { width, height } = last
  const [flowRow, trustRow, { cell, fraction }] = [
    rowSampler(flow, height),
    rowSampler(trust, height),
    placements(flow.width, width),
  ]
  const [across, down] = [width / flow.width, height / flow.height]
  repeatEdges(last)
  for (let y = 0; y < height; y++) {
    const [motions, trusts, colours, row] = [flowRow(y), trustRow(y), rowOf(fresh, y), pairRow(into, y)]
    for (let x = 0; x < width; x++) {
      const at = 2 * cell[x]
      const t = fraction[x]
      const u = clamp(x + across * (motions[at] + t * (motions[at + 2] - motions[at])), 0, width - 1)
      const v = clamp(y + down * (motions[at + 1] + t * (motions[at + 3] - motions[at + 1])), 0, height - 1)
      mixPixel(last, u, v, trusts[cell[x]] + t * (trusts[cell[x] + 1] - trusts[cell[x]]), colours, 3 * x, row)
    }
  }
}
