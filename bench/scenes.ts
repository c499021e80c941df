/** Generated pictures for the bench and the tests, so that neither needs anyone's photographs. */
import { add, clamp, createImage, type Image, type Size } from '../src/engine/imaging/image'
import { uniform } from '../src/engine/imaging/random'
import { resize } from '../src/engine/imaging/resample'

type Colour = readonly number[]
export type Light = Record<'zenith' | 'horizon' | 'land', Colour>

export const NOON: Light = { zenith: [0.25, 0.45, 0.85], horizon: [0.75, 0.85, 0.92], land: [0.35, 0.5, 0.22] }
export const DUSK: Light = { zenith: [0.2, 0.12, 0.35], horizon: [0.95, 0.55, 0.25], land: [0.3, 0.17, 0.12] }

/** Noise with detail at every scale, as in nature. */
function fractal(size: Size, random: () => number, falloff: number): Image {
  let sum = createImage({ width: 1, height: 1 })
  for (let cells = 4; cells < 2 * size.width; cells *= 2) {
    const octave = createImage(
      cells > size.width ? size : { width: cells, height: Math.ceil((cells * size.height) / size.width) },
    )
    for (let at = 0; at < octave.data.length; at += 3) {
      const shade = random() - 0.5
      for (let c = 0; c < 3; c++) octave.data[at + c] = shade + 0.3 * (random() - 0.5)
    }
    sum = add(resize(sum, octave, 'linear'), octave, (cells / 4) ** -falloff)
  }
  return resize(sum, size, 'linear')
}

/** Hills under a cloudy sky, and a mask in which the sky is black and the land white. */
export function landscape(size: Size, light: Light, seed: number): { image: Image; mask: Image } {
  const random = uniform(seed)
  const [clouds, ground, phase] = [fractal(size, random, 1), fractal(size, random, 0.25), 6 * random()]
  const [image, mask] = [createImage(size), createImage(size)]
  const skyline = Array.from(
    { length: size.width },
    (_, x) => 0.5 + 0.1 * Math.sin((7 * x) / size.width + phase) + 0.03 * Math.sin((31 * x) / size.width),
  )
  for (let y = 0, at = 0; y < size.height; y++) {
    for (let x = 0; x < size.width; x++) {
      const down = y / size.height / skyline[x]
      for (let c = 0; c < 3; c++, at++) {
        const sky = light.zenith[c] + down * (light.horizon[c] - light.zenith[c]) + 0.2 * clouds.data[at]
        image.data[at] = clamp(down < 1 ? sky : light.land[c] * (1 + 0.8 * ground.data[at]), 0, 1)
        mask.data[at] = Number(down >= 1)
      }
    }
  }
  return { image, mask }
}

/** A canvas of overlapping strokes in the colours of `palette`. */
export function strokes(size: Size, palette: readonly Colour[], seed: number): Image {
  const [random, image, { width, height }] = [uniform(seed), createImage(size), size]
  const length = Math.max(3, Math.round(width / 24))
  for (let stroke = 0; stroke < (12 * width * height) / length ** 2; stroke++) {
    const [x, y, shade] = [width * random(), height * random(), 0.7 + 0.4 * random()]
    const [colour, angle] = [
      palette[Math.floor(random() * palette.length)],
      3 * Math.sin((4 * x) / width) + (2 * y) / height,
    ]
    for (let along = -length; along <= length; along += 0.6) {
      for (let across = -length / 5; across <= length / 5; across += 0.6) {
        const u = clamp(Math.round(x + along * Math.cos(angle) - across * Math.sin(angle)), 0, width - 1)
        const v = clamp(Math.round(y + along * Math.sin(angle) + across * Math.cos(angle)), 0, height - 1)
        for (let c = 0; c < 3; c++) image.data[3 * (v * width + u) + c] = Math.min(1, colour[c] * shade)
      }
    }
  }
  return image
}
