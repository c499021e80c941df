import { createImage } from '../../src/engine/imaging/image'
import { uniform } from '../../src/engine/imaging/random'
import { pictureOf, toImage } from '../../src/engine/media/picture'
import { readPicture } from '../../src/engine/media/read-picture'
import { writePicture } from '../../src/engine/media/write-picture'

export function drawn(width, height, pixel) {
  const image = createImage({ width, height }, pixel(0, 0).length)
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) image.data.set(pixel(x, y), (y * width + x) * image.channels)
  return image
}

export function noise(length, seed = 0) {
  const random = uniform(seed)
  return Float32Array.from({ length }, () => 2 * random() - 1)
}

export { pictureOf }
export const save = (path, image) => writePicture(path, pictureOf(image)).then(() => path)
export const load = async (path) => toImage(await readPicture(path))
export const mapped = (image, change) => ({ ...image, data: image.data.map((value, at) => change(value, at % 3)) })

export const meanDifference = (a, b) => a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / a.length
export const largestDifference = (a, b) => a.reduce((most, value, at) => Math.max(most, Math.abs(value - b[at])), 0)
export const psnr = (a, b) =>
  -10 * Math.log10(a.data.reduce((sum, value, at) => sum + (value - b.data[at]) ** 2, 1e-12) / a.data.length)

export function meanColour({ data, width }, within = () => true) {
  const sums = [0, 0, 0, 0]
  for (let pixel = 0; pixel < data.length / 3; pixel++) {
    if (within(pixel % width, Math.floor(pixel / width)))
      [...data.subarray(3 * pixel, 3 * pixel + 3), 1].forEach((value, c) => (sums[c] += value))
  }
  return sums.slice(0, 3).map((sum) => sum / sums[3])
}
