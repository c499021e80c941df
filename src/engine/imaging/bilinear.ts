/** An image's values between its pixels. */
import { clamp, type Image } from './image'

/** The value `s` of the way from `data[at]` toward the one `right` after it, and `t` of the way toward those `below`. */
export function bilinear(data: Float32Array, at: number, right: number, below: number, s: number, t: number): number {
  const upper = data[at] + s * (data[at + right] - data[at])
  const lower = data[at + below] + s * (data[at + below + right] - data[at + below])
  return upper + t * (lower - upper)
}

/** One channel at a place in pixels, whose centres are at whole numbers. Beyond the frame, the value at its edge. */
export function sample({ width, height, channels, data }: Image, across: number, down: number, channel = 0): number {
  const x = clamp(across, 0, width - 1)
  const y = clamp(down, 0, height - 1)
  const at = (Math.floor(y) * width + Math.floor(x)) * channels + channel
  return bilinear(data, at, x < width - 1 ? channels : 0, y < height - 1 ? width * channels : 0, x % 1, y % 1)
}
