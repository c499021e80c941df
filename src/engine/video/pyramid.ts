/** A frame as optical flow sees it: its brightness at ever smaller sizes, with slopes. */
import { lumaOf } from '../imaging/colour'
import { clamp, scaled, type Image, type Size } from '../imaging/image'
import { resize } from '../imaging/resample'

/** Planes have this many pixels of repeated edge around them, so that a patch may hang over it. */
export const MARGIN = 16

export interface Level extends Size {
  stride: number
  /** In 255ths, with the margin. */
  tones: Float32Array
  across: Float32Array
  down: Float32Array
}

export const placeIn = ({ stride }: Level, x: number, y: number): number => (y + MARGIN) * stride + x + MARGIN

/** Coarse to fine. */
export type Pyramid = Level[]

export const PATCH = 8

export const brightnessOf = (image: Image): Image => lumaOf(image, 255)

function levelOf({ width, height, data }: Image): Level {
  const stride = width + 2 * MARGIN
  const [tones, across, down] = [0, 1, 2].map(() => new Float32Array(stride * (height + 2 * MARGIN)))
  for (let y = -MARGIN, at = 0; y < height + MARGIN; y++, at += stride) {
    const row = data.subarray(clamp(y, 0, height - 1) * width).subarray(0, width)
    tones
      .fill(row[0], at, at + MARGIN)
      .fill(row[width - 1], at + MARGIN + width, at + stride)
      .set(row, at + MARGIN)
  }
  // Sobel's, scaled to slopes.
  for (let at = stride + 1; at < tones.length - stride - 1; at++) {
    const falling = tones[at + stride + 1] - tones[at - stride - 1]
    const rising = tones[at - stride + 1] - tones[at + stride - 1]
    across[at] = (2 * (tones[at + 1] - tones[at - 1]) + falling + rising) / 8
    down[at] = (2 * (tones[at + stride] - tones[at - stride]) + falling - rising) / 8
  }
  return { width, height, stride, tones, across, down }
}

/** The finest level is `brightness` itself. The coarsest is about four patches long. */
export function pyramidOf(brightness: Image): Pyramid {
  const half = scaled(brightness, 0.5)
  const isLast = Math.max(half.width, half.height) < 2.8 * PATCH || Math.min(half.width, half.height) < PATCH
  return [...(isLast ? [] : pyramidOf(resize(brightness, half, 'linear'))), levelOf(brightness)]
}
