/**
 * Min et al.'s fast global smoother (2014): weighted least squares, solved along rows and columns in turn. Unlike the
 * domain transform it gives a pixel at an edge no more say than any other, so a flat area ends near its own mean.
 */
import { areaOf, type Image } from './image'

/** From 0 to 1: how freely each pixel mixes with the next to its right, and with the next below. */
export type Conduction = Record<'across' | 'down', Float32Array>

const ITERATIONS = 3

/** It falls by a factor of e for each `range` of distance in RGB. */
export function conductionOf(guide: Image, range: number): Conduction {
  const { data } = guide
  const [across, down] = [3, 3 * guide.width].map((gap) => {
    const result = new Float32Array(areaOf(guide))
    for (let pixel = 0, at = 0; at + gap < data.length; pixel++, at += 3) {
      const r = data[at + gap] - data[at]
      const g = data[at + gap + 1] - data[at + 1]
      const b = data[at + gap + 2] - data[at + 2]
      result[pixel] = Math.exp(-Math.sqrt(r * r + g * g + b * b) / range)
    }
    return result
  })
  return { across, down }
}

/** The tridiagonal system of the `count` pixels that lie `step` apart from `first`, by Thomas's algorithm. */
function solveLine(
  { data, channels }: Image,
  links: Float32Array,
  stiffness: number,
  first: number,
  step: number,
  carry: Float32Array,
): void {
  const [count, gap] = [carry.length, step * channels]
  for (let index = 0, pixel = first, before = 0; index < count; index++, pixel += step) {
    const after = index + 1 < count ? stiffness * links[pixel] : 0
    const scale = 1 / (1 + after + (index > 0 ? before * (1 - carry[index - 1]) : 0))
    carry[index] = after * scale
    for (let at = pixel * channels, end = at + channels; at < end; at++)
      data[at] = scale * (data[at] + (index > 0 ? before * data[at - gap] : 0))
    before = after
  }
  for (let index = count - 2, pixel = first + index * step; index >= 0; index--, pixel -= step)
    for (let at = pixel * channels, end = at + channels; at < end; at++) data[at] += carry[index] * data[at + gap]
}

/** Where nothing stops it, it mixes over about `reach` pixels. In place. */
export function smoothAlong(image: Image, { across, down }: Conduction, reach: number): Image {
  const { width, height } = image
  const [row, column] = [new Float32Array(width), new Float32Array(height)]
  for (let left = ITERATIONS - 1; left >= 0; left--) {
    const stiffness = (1.5 * reach * reach * 4 ** left) / (4 ** ITERATIONS - 1)
    for (let y = 0; y < height; y++) solveLine(image, across, stiffness, y * width, 1, row)
    for (let x = 0; x < width; x++) solveLine(image, down, stiffness, x, width, column)
  }
  return image
}
