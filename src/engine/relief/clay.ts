/** Normals as a picture that can be painted on: grey clay, lit from the upper left, on a clear ground. */
import type { Sheet } from '../../shared/api'
import type { Image } from '../imaging/image'
import type { Tilts } from './tilts'

const LIGHT = [-0.5, -0.6, 0.62]

export function clayOf({ data }: Tilts, { width, height, data: covered }: Image): Sheet {
  const samples = new Uint8Array(4 * width * height)
  for (let pixel = 0; pixel < covered.length; pixel++) {
    const x = data[2 * pixel]
    const y = data[2 * pixel + 1]
    const squared = x * x + y * y
    const lit = (2 * x * LIGHT[0] + 2 * y * LIGHT[1] + (1 - squared) * LIGHT[2]) / (1 + squared)
    const tone = 40 + 205 * ((1 + lit) / 2) ** 2
    samples[4 * pixel] = samples[4 * pixel + 1] = samples[4 * pixel + 2] = covered[pixel] > 0 ? tone : 0
    samples[4 * pixel + 3] = 255 * Math.min(1, covered[pixel])
  }
  return { width, height, channels: 4, samples }
}
