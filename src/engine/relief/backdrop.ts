/** Finds the figure in a picture that has a plain background. */
import { INSIDE } from '../imaging/distance'
import { createImage, mapValues, type Image } from '../imaging/image'
import { whiteOf, type Picture } from '../media/picture'

/** RGB in 0..1. */
export type Colour = readonly number[]

/** The colour of the picture's border, if at least `share` of it is within `tolerance` of one colour. */
export function backdropOf(picture: Picture, tolerance: number, share: number): Colour | undefined {
  const { width, height, channels, samples } = picture
  const pixels: number[] = []
  for (let x = 0; x < width; x += Math.ceil(width / 256)) pixels.push(x, (height - 1) * width + x)
  for (let y = 0; y < height; y += Math.ceil(height / 256)) pixels.push(y * width, (y + 1) * width - 1)
  const colours = pixels.map((pixel) => [0, 1, 2].map((c) => samples[pixel * channels + c] / whiteOf(picture)))
  const median = [0, 1, 2].map((c) => Float64Array.from(colours, (colour) => colour[c]).sort()[colours.length >> 1])
  const plain = colours.filter((colour) => colour.every((value, c) => Math.abs(value - median[c]) <= tolerance))
  return plain.length >= share * colours.length ? median : undefined
}

/** How far each pixel is from `colour`, in the channel that differs most. */
export function contrastWith(picture: Picture, [red, green, blue]: Colour): Image {
  const { samples, channels } = picture
  const scale = 1 / whiteOf(picture)
  const contrast = createImage(picture, 1)
  for (let pixel = 0, at = 0; at < samples.length; pixel++, at += channels) {
    contrast.data[pixel] = Math.max(
      Math.abs(samples[at] * scale - red),
      Math.abs(samples[at + 1] * scale - green),
      Math.abs(samples[at + 2] * scale - blue),
    )
  }
  return contrast
}

/** `coverage` with every hole filled: all background that cannot be reached from the frame. */
export function fillEnclosed(coverage: Image): Image {
  const { width, height, data } = coverage
  // Pixels that touch open background keep their coverage, and so the soft edge.
  const touched = new Uint8Array(data.length)
  const queue = new Int32Array(data.length)
  let count = 0
  const visit = (pixel: number): void => {
    if (!touched[pixel] && data[pixel] < INSIDE) queue[count++] = pixel
    touched[pixel] = 1
  }
  for (let x = 0; x < width; x++) [x, (height - 1) * width + x].forEach(visit)
  for (let y = 0; y < height; y++) [y * width, (y + 1) * width - 1].forEach(visit)
  for (let next = 0; next < count; next++) {
    const pixel = queue[next]
    if (pixel % width > 0) visit(pixel - 1)
    if (pixel % width < width - 1) visit(pixel + 1)
    if (pixel >= width) visit(pixel - width)
    if (pixel + width < data.length) visit(pixel + width)
  }
  return mapValues(coverage, (value, pixel) => (touched[pixel] ? value : 1))
}
