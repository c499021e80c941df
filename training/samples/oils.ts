/** Paints a motif stroke by stroke, at twice its final size. */
import { clamp, scaled, type Image } from '../../src/engine/imaging/image'
import { uniform } from '../../src/engine/imaging/random'
import { resize } from '../../src/engine/imaging/resample'
import { brush, lit, primed } from './canvas'
import { mix, type Colour } from './maths'
import { bay, nocturne, type Motif } from './motifs'

/** `spread` is how far a stroke's colour strays, and `bare` how much of the priming shows between strokes. */
type Manner = Record<'strokes' | 'length' | 'radius' | 'spread' | 'skew' | 'bare', number>

const SIZE = { width: 2000, height: 1500 }

function ramp(colours: Colour[], tone: number): Colour {
  const at = clamp(tone, 0, 0.999) * (colours.length - 1)
  return mix(colours[Math.floor(at)], colours[Math.floor(at) + 1], at % 1)
}

function paint(motif: Motif, { strokes, length, radius, spread, skew, bare }: Manner): Image {
  const random = uniform(1)
  const canvas = primed(SIZE, (x, y) => {
    const { colours, tone } = motif(x, y)
    return mix(ramp(colours, tone), [0.93, 0.87, 0.74], bare)
  })
  for (let stroke = 0; stroke < strokes; stroke++) {
    const x = 2080 * random() - 40
    const y = 1580 * random() - 40
    const turn = skew * (random() - 0.5)
    const { colours, tone } = motif(x, y)
    let angle = 0
    const direction = (u: number, v: number): number => {
      const here = motif(u, v)
      const right = motif(u + 1, v)
      const below = motif(u, v + 1)
      // A stroke that leaves its shape carries straight on.
      if ([here, right, below].every((place) => place.colours === colours))
        angle = Math.atan2(here.flow - right.flow, below.flow - here.flow)
      return angle + turn
    }
    const stray = (): number => (spread * (random() - random())) / colours.length
    const first = tone + stray()
    const size = 0.7 + 0.6 * random()
    const loads = [ramp(colours, first), ramp(colours, first + 0.7 * stray())]
    brush(canvas, { x, y, length: length * size, radius: radius * size, colours: loads, direction }, random)
  }
  return resize(lit(canvas), scaled(SIZE, 0.5))
}

export const swirls = (): Image =>
  paint(nocturne, { strokes: 7500, length: 100, radius: 13, spread: 1.7, skew: 0.3, bare: 0.1 })

export const dabs = (): Image =>
  paint(bay, { strokes: 13000, length: 42, radius: 12, spread: 2.2, skew: 0.6, bare: 0.4 })
