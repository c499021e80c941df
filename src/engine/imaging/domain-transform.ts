/** The recursive edge-preserving filter of Gastal and Oliveira, "Domain Transform" (2011). */
import type { Image } from './image'

export interface Smoothing {
  /** sigma_s: how far the filter reaches, in pixels. */
  spatial: number
  /** sigma_r: the change of colour that stops it. */
  range: number
}

const ITERATIONS = 3

/** The distance from each pixel to the one `back` pixels before it, in the transformed domain (eq. 11). */
function distances({ data, channels }: Image, back: number, { spatial, range }: Smoothing): Float32Array {
  const result = new Float32Array(data.length / channels)
  for (let pixel = back; pixel < result.length; pixel++) {
    let change = 0
    for (let at = pixel * channels; at < (pixel + 1) * channels; at++)
      change += Math.abs(data[at] - data[at - back * channels])
    result[pixel] = 1 + (spatial / range) * change
  }
  return result
}

/** One pass each way over the pixels `start` to `end`, between each and the one `back` before it (eq. 21). */
function sweep({ data, channels }: Image, feedback: Float32Array, start: number, end: number, back: number): void {
  const gap = back * channels
  for (let pixel = start + back; pixel < end; pixel++) {
    for (let at = pixel * channels, c = 0; c < channels; c++, at++)
      data[at] += feedback[pixel] * (data[at - gap] - data[at])
  }
  for (let pixel = end - 1; pixel >= start + back; pixel--) {
    for (let at = pixel * channels, c = 0; c < channels; c++, at++)
      data[at - gap] += feedback[pixel] * (data[at] - data[at - gap])
  }
}

/** Smooths `image` everywhere but across the edges of `guide`. */
export function domainTransform(image: Image, guide: Image, smoothing: Smoothing): Image {
  const { width, height } = image
  const result = { ...image, data: image.data.slice() }
  const sigma = (smoothing.spatial * Math.sqrt(3) * 2 ** (ITERATIONS - 1)) / Math.sqrt(4 ** ITERATIONS - 1)
  const [across, down] = [1, width].map((back) => distances(guide, back, smoothing))
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    // Each iteration halves sigma (eq. 14), which squares the feedback.
    for (const values of [across, down]) {
      for (let at = 0; at < values.length; at++)
        values[at] = iteration ? values[at] * values[at] : Math.exp((-Math.SQRT2 / sigma) * values[at])
    }
    for (let y = 0; y < height; y++) sweep(result, across, y * width, (y + 1) * width, 1)
    sweep(result, down, 0, width * height, width)
  }
  return result
}
