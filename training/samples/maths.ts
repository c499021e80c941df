/** The noise and the colour arithmetic that the pictures are built from. */
import { sample } from '../../src/engine/imaging/bilinear'
import { smoothstep } from '../../src/engine/imaging/distance'
import type { Image } from '../../src/engine/imaging/image'
import { uniform } from '../../src/engine/imaging/random'

export type Colour = readonly number[]

const ANGLES = Float32Array.from({ length: 65536 }, uniform(1)).map((turn) => 2 * Math.PI * turn)
const [COS, SIN] = [ANGLES.map(Math.cos), ANGLES.map(Math.sin)]

export const lerp = (a: number, b: number, t: number): number => a + t * (b - a)
export const mix = (a: Colour, b: Colour, t: number): Colour => a.map((value, c) => lerp(value, b[c], t))
export const times = (colour: Colour, gain: number): Colour => colour.map((value) => value * gain)

/** Rises smoothly from 0 at `from` to 1 at `to`. */
export const ease = (from: number, to: number, value: number): number => smoothstep((value - from) / (to - from))

function slope(i: number, j: number, x: number, y: number): number {
  const at = ((j & 255) << 8) | (i & 255)
  return COS[at] * (x - i) + SIN[at] * (y - j)
}

/** Gradient noise, within about ±0.7. */
export function noise(x: number, y: number): number {
  const i = Math.floor(x)
  const j = Math.floor(y)
  const u = ease(0, 1, x - i)
  const above = lerp(slope(i, j, x, y), slope(i + 1, j, x, y), u)
  return lerp(above, lerp(slope(i, j + 1, x, y), slope(i + 1, j + 1, x, y), u), ease(0, 1, y - j))
}

/** Each octave is turned, to hide the lattice. `shape` can crease the octaves into ridges or billows. */
export function fractal(x: number, y: number, octaves: number, gain = 0.5, shape?: (n: number) => number): number {
  let sum = 0
  for (let octave = 0, weight = 1; octave < octaves; octave++, weight *= gain) {
    sum += weight * (shape ? shape(noise(x, y)) : noise(x, y))
    const turned = 1.62 * x - 1.23 * y + 17.3
    y = 1.23 * x + 1.62 * y + 5.7
    x = turned
  }
  return sum
}

export const colourAt = (image: Image, x: number, y: number): Colour => [0, 1, 2].map((c) => sample(image, x, y, c))

export function fill(image: Image, pixel: (x: number, y: number) => Colour): Image {
  for (let y = 0; y < image.height; y++)
    for (let x = 0; x < image.width; x++) image.data.set(pixel(x, y), (y * image.width + x) * image.channels)
  return image
}
