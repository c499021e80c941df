/** Moves a picture along a flow. Some are resampled again in every frame, so the kernel must lose little. */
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

const block = new Float32Array(3 * TAPS * TAPS)

/** The pixels under a kernel that hangs over the picture's edge. */
function blockAt({ data, width, height }: Image, left: number, top: number): Float32Array {
  for (let y = top, to = 0; y < top + TAPS; y++) {
    for (let x = left; x < left + TAPS; x++) {
      const from = 3 * (clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1))
      for (let c = 0; c < 3; c++) block[to++] = data[from + c]
    }
  }
  return block
}

/** Moves the pixel at `to` in `row` toward the picture's colour at (x, y), by `trust`. */
function mixPixel(image: Image, x: number, y: number, trust: number, row: Float32Array, to: number): void {
  const left = (x | 0) + 1 - REACH
  const top = (y | 0) + 1 - REACH
  const inside = left >= 0 && top >= 0 && left + TAPS <= image.width && top + TAPS <= image.height
  const data = inside ? image.data : blockAt(image, left, top)
  const stride = 3 * (inside ? image.width : TAPS)
  const across = TAPS * ((PHASES * (x - (x | 0)) + 0.5) | 0)
  const down = TAPS * ((PHASES * (y - (y | 0)) + 0.5) | 0)
  const a = WEIGHTS[across]
  const b = WEIGHTS[across + 1]
  const c = WEIGHTS[across + 2]
  const d = WEIGHTS[across + 3]
  const e = WEIGHTS[across + 4]
  const f = WEIGHTS[across + 5]
  let red = 0
  let green = 0
  let blue = 0
  // prettier-ignore
  for (let tap = 0, i = inside ? top * stride + 3 * left : 0; tap < TAPS; tap++, i += stride) {
    const weight = WEIGHTS[down + tap]
    red += weight * (a * data[i] + b * data[i + 3] + c * data[i + 6] + d * data[i + 9] + e * data[i + 12] + f * data[i + 15])
    green += weight * (a * data[i + 1] + b * data[i + 4] + c * data[i + 7] + d * data[i + 10] + e * data[i + 13] + f * data[i + 16])
    blue += weight * (a * data[i + 2] + b * data[i + 5] + c * data[i + 8] + d * data[i + 11] + e * data[i + 14] + f * data[i + 17])
  }
  row[to] += trust * (red - row[to])
  row[to + 1] += trust * (green - row[to + 1])
  row[to + 2] += trust * (blue - row[to + 2])
}

/** Eq. 5.1: lays `image`, carried along the flow, over `ground` as far as the motion is trusted. In place. */
export function carry(image: Image, { flow, trust }: Motion, ground: Image): Image {
  const { width, height } = image
  const [flowRow, trustRow] = [rowSampler(flow, height), rowSampler(trust, height)]
  const [{ cell, fraction }, across, down] = [placements(flow.width, width), width / flow.width, height / flow.height]
  for (let y = 0; y < height; y++) {
    const [motions, trusts, row] = [flowRow(y), trustRow(y), rowOf(ground, y)]
    for (let x = 0; x < width; x++) {
      const at = 2 * cell[x]
      const t = fraction[x]
      const share = trusts[cell[x]] + t * (trusts[cell[x] + 1] - trusts[cell[x]])
      if (share < 0.002) continue
      const u = clamp(x + across * (motions[at] + t * (motions[at + 2] - motions[at])), 0, width - 1)
      const v = clamp(y + down * (motions[at + 1] + t * (motions[at + 3] - motions[at + 1])), 0, height - 1)
      mixPixel(image, u, v, share, row, 3 * x)
    }
  }
  return ground
}
