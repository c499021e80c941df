/**
 * Moves a picture along a flow. Some are resampled again in every frame, so the kernel must lose little. It runs down the
 * columns and then along the row (Catmull and Smith 1980), so that neighbouring pixels share their columns.
 */
import { clamp, rowOf, type Image } from '../imaging/image'
import { KERNELS, placements, rowSampler } from '../imaging/resample'
import type { Motion } from './motion'

const REACH = KERNELS.lanczos.reach
const TAPS = 2 * REACH
const PHASES = 128

const WEIGHTS = Float32Array.from(
  Array.from({ length: PHASES + 1 }, (_, phase) => {
    const taps = Array.from({ length: TAPS }, (_, tap) => KERNELS.lanczos.weight(tap + 1 - REACH - phase / PHASES))
    return taps.map((weight) => weight / taps.reduce((sum, each) => sum + each))
  }).flat(),
)

const weightsAt = (place: number): number => TAPS * ((PHASES * (place - (place | 0)) + 0.5) | 0)

/** Stores at `to` the colour that column `x` has at height `y`. Past its edges a picture is its edges. */
function sampleColumn({ data, width, height }: Image, x: number, y: number, columns: Float32Array, to: number): void {
  const top = (y | 0) + 1 - REACH
  const stride = 3 * width
  const first = 3 * (x < 0 ? 0 : x < width ? x : width - 1)
  const last = first + (height - 1) * stride
  let red = 0
  let green = 0
  let blue = 0
  for (let tap = weightsAt(y), end = tap + TAPS, next = first + top * stride; tap < end; tap++, next += stride) {
    const at = next < first ? first : next < last ? next : last
    const weight = WEIGHTS[tap]
    red += weight * data[at]
    green += weight * data[at + 1]
    blue += weight * data[at + 2]
  }
  columns[to] = red
  columns[to + 1] = green
  columns[to + 2] = blue
}

/** Where each pixel of a row comes from, and how far it is trusted. */
type Sources = Record<'xs' | 'ys' | 'trusts', Float32Array>

/** Columns are shared only while the height changes by less than this over half a kernel. */
const SMOOTH = 0.75

function carryRow(image: Image, { xs, ys, trusts }: Sources, columns: Float32Array, row: Float32Array): void {
  // Columns from `start` up to `end` are ready.
  let start = 0
  let end = 0
  for (let x = 0; x < xs.length; x++) {
    const trust = trusts[x]
    const left = xs[x] | 0
    // A new column enters at the kernel's right, and counts most when it has reached the middle.
    const ahead = (ys[Math.min(x + REACH - 1, xs.length - 1)] + ys[Math.min(x + REACH, xs.length - 1)]) / 2
    const isSmooth = Math.abs(ahead - ys[x]) < SMOOTH
    if (trust < 0.002 || !isSmooth || left < start || left > end - TAPS + 2) start = end = left
    if (trust < 0.002) continue
    for (const y = end > start ? ahead : ys[x]; end < left + TAPS; end++)
      sampleColumn(image, end + 1 - REACH, y, columns, 3 * end)
    start = left
    let red = 0
    let green = 0
    let blue = 0
    for (let tap = weightsAt(xs[x]), at = 3 * left, stop = tap + TAPS; tap < stop; tap++, at += 3) {
      const weight = WEIGHTS[tap]
      red += weight * columns[at]
      green += weight * columns[at + 1]
      blue += weight * columns[at + 2]
    }
    row[3 * x] += trust * (red - row[3 * x])
    row[3 * x + 1] += trust * (green - row[3 * x + 1])
    row[3 * x + 2] += trust * (blue - row[3 * x + 2])
    if (!isSmooth) end = start
  }
}

/** Eq. 5.1: lays `image`, carried along the flow, over `ground` as far as the motion is trusted. In place. */
export function carry(image: Image, { flow, trust }: Motion, ground: Image): Image {
  const { width, height } = image
  const [flowRow, trustRow] = [rowSampler(flow, height), rowSampler(trust, height)]
  const [{ cell, fraction }, across, down] = [placements(flow.width, width), width / flow.width, height / flow.height]
  const [xs, ys, trusts, columns] = [width, width, width, 3 * (width + TAPS)].map((length) => new Float32Array(length))
  for (let y = 0; y < height; y++) {
    const [motions, shares] = [flowRow(y), trustRow(y)]
    for (let x = 0; x < width; x++) {
      const at = 2 * cell[x]
      const t = fraction[x]
      xs[x] = clamp(x + across * (motions[at] + t * (motions[at + 2] - motions[at])), 0, width - 1)
      ys[x] = clamp(y + down * (motions[at + 1] + t * (motions[at + 3] - motions[at + 1])), 0, height - 1)
      trusts[x] = shares[cell[x]] + t * (shares[cell[x] + 1] - shares[cell[x]])
    }
    carryRow(image, { xs, ys, trusts }, columns, rowOf(ground, y))
  }
  return ground
}
