/** A bristle brush on a woven canvas. Paint has a thickness, which a raking light shows. */
import { sample } from '../../src/engine/imaging/bilinear'
import { createImage, type Image, type Size } from '../../src/engine/imaging/image'
import { colourAt, ease, fill, fractal, lerp, noise, times, type Colour } from './maths'

export interface Stroke {
  x: number
  y: number
  length: number
  radius: number
  /** A brush is never loaded evenly: some bristles carry the first colour, and some the second. */
  colours: Colour[]
  direction: (x: number, y: number) => number
}

export type Canvas = Record<'colour' | 'relief', Image>

const weave = (x: number, y: number): number =>
  Math.sin(0.62 * x + noise(x / 9, y / 30)) * Math.sin(0.62 * y + noise(x / 30, y / 9)) + noise(x / 3, y / 3)

export const primed = (size: Size, ground: (x: number, y: number) => Colour): Canvas => ({
  colour: fill(createImage(size), ground),
  relief: createImage(size, 1),
})

export function brush({ colour, relief }: Canvas, stroke: Stroke, random: () => number): void {
  const { length, radius, colours, direction } = stroke
  const seed = 200 * random()
  const load = radius * (0.1 + 0.45 * random())
  let { x, y } = stroke
  x -= (length / 2) * Math.cos(direction(stroke.x, stroke.y))
  y -= (length / 2) * Math.sin(direction(stroke.x, stroke.y))
  for (let along = 0; along < length; along += 0.6) {
    const angle = direction(x, y)
    const t = along / length
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
    const head = Math.sqrt(1 - Math.max(0, 1 - along / radius) ** 2)
    const reach = radius * head * (1 - 0.45 * t ** 3) * (1 + 0.3 * noise(along / 14, seed))
    x += 0.6 * cos
    y += 0.6 * sin
    for (let across = -reach; across < reach; across += 0.6) {
      const column = Math.round(x - across * sin)
      const row = Math.round(y + across * cos)
      if (column < 0 || row < 0 || column >= colour.width || row >= colour.height) continue
      const at = row * colour.width + column
      const edge = Math.abs(across) / reach
      const bristle = fractal(across / 4 + seed, along / 70, 2, 0.7)
      const cover = 0.8 * ease(0, 0.25, 1.05 - t ** 4 - 0.5 * edge ** 4 + 0.9 * bristle)
      const streak = ease(-0.2, 0.5, noise(across / 5 - seed, along / 90))
      for (let c = 0; c < 3; c++)
        colour.data[3 * at + c] = lerp(colour.data[3 * at + c], lerp(colours[0][c], colours[1][c], streak), cover)
      const ridge = 0.9 - 0.5 * t + 0.45 * ease(0.4, 0.8, edge) - 0.9 * ease(0.8, 1, edge)
      relief.data[at] = lerp(relief.data[at], load * (ridge + 0.3 * bristle), cover)
    }
  }
}

export function lit({ colour, relief }: Canvas): Image {
  const surface = fill(createImage(relief, 1), (x, y) => {
    const paint = sample(relief, x, y)
    return [paint + 0.42 * weave(x, y) * ease(6, 0, paint)]
  })
  return fill(createImage(colour), (x, y) => {
    const tilt = Math.tanh(0.6 * (sample(surface, x + 0.7, y + 1) - sample(surface, x - 0.7, y - 1)))
    return times(colourAt(colour, x, y), 1 + 0.25 * tilt).map((value) => value + 0.2 * ease(0.25, 1, tilt))
  })
}
