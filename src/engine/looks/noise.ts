/** The randomness from which a look paints where the photo has nothing to go by. */
import { createImage, type Image, type Rectangle } from '../imaging/image'
import { uniform } from '../imaging/random'

/** Uniform noise that depends on the seed and the place alone, so that tiles and frames get the same. */
export function noiseAt(area: Rectangle, seed: number): Image {
  const noise = createImage(area, 1)
  const { data, width, height } = noise
  const [across, down] = [area.left, area.top].map((first, axis) =>
    new Int32Array(axis ? height : width).map(
      (_, at) => uniform(Math.imul(seed, 0x9e3779b1) + 2 * (first + at) + axis)() * 2 ** 32,
    ),
  )
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const bits = Math.imul(across[x] ^ down[y], 0x85ebca6b)
      data[at++] = (Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35) >>> 8) / 2 ** 24
    }
  }
  return noise
}
