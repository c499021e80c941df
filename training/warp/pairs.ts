/** Pairs of pictures with a known warp between them: one is a crop of a source, and the other a bent, redrawn copy. */
import { sample } from '../../src/engine/imaging/bilinear'
import { boxBlur } from '../../src/engine/imaging/guided-filter'
import { clamp, createImage, type Image } from '../../src/engine/imaging/image'
import { luma } from '../../src/engine/imaging/colour'
import { oneOf } from '../../src/engine/imaging/random'
import { lookingSize } from '../../src/engine/warp/features'
import type { Place } from '../../src/shared/warp'
import { ink } from '../samples/ink'
import { colourAt, ease, fill, fractal, mix, noise, times, type Colour } from '../samples/maths'

type Random = () => number
/** A picture without edges: the colour at any place, in fractions of a frame. */
type Scene = (place: Place) => Colour

export interface Copy {
  image: Image
  /** The place of the original that a place of the copy shows, if it shows any. */
  source: (place: Place) => Place | undefined
}

const between = (random: Random, low: number, high: number): number => low + (high - low) * random()
const reflected = (at: number): number => 1 - Math.abs(1 - Math.abs(at % 2))

function cropOf(picture: Image, random: Random): Scene {
  const share = between(random, 0.55, 1)
  const mirrored = random() < 0.5
  const [left, top] = [random() * (1 - share), random() * (1 - share)]
  return ({ x, y }) =>
    colourAt(
      picture,
      reflected(left + share * (mirrored ? 1 - x : x)) * picture.width,
      reflected(top + share * y) * picture.height,
    )
}

function drawn(scene: Scene, random: Random): Image {
  const image = createImage(lookingSize({ width: between(random, 0.8, 1.6), height: 1 }))
  return fill(image, (x, y) => scene({ x: (x + 0.5) / image.width, y: (y + 0.5) / image.height }))
}

/** A turn, a stretch and a shift, under waves of two lengths. */
function bendingOf(random: Random): (place: Place) => Place {
  const turn = between(random, -0.25, 0.25)
  const zoom = 1.5 ** between(random, -1, 1)
  const stretch = 1.25 ** between(random, -1, 1)
  const left = between(random, 0.4, 0.6)
  const top = between(random, 0.4, 0.6)
  const seed = 200 * random()
  const wave = 0.2 * random()
  return ({ x, y }) => {
    const u = (x - 0.5) * zoom * stretch
    const v = ((y - 0.5) * zoom) / stretch
    const [across, down] = [seed, seed + 31].map((own) => wave * fractal(1.7 * x + own, 1.7 * y, 2, 0.3))
    return {
      x: left + u * Math.cos(turn) - v * Math.sin(turn) + across,
      y: top + u * Math.sin(turn) + v * Math.cos(turn) + down,
    }
  }
}

const greyOf = (image: Image): Image =>
  fill(createImage(image, 1), (x, y) => [luma(...(colourAt(image, x, y) as [number, number, number]))])

/** A few flat colours, with dark outlines. */
function poster(image: Image, random: Random): Image {
  const grey = boxBlur(greyOf(image), oneOf([1, 2, 4], random))
  const around = boxBlur(grey, 3)
  const sorted = grey.data.toSorted()
  const colours = Array.from({ length: oneOf([3, 4, 6], random) }, () => [random(), random(), random()])
  const limits = colours.map((_, band) => sorted[Math.floor((band * sorted.length) / colours.length)])
  return fill(createImage(image), (x, y) => {
    const tone = sample(grey, x, y)
    const band = limits.findLastIndex((limit) => limit <= tone + 1e-6)
    return times(colours[Math.max(0, band)], ease(0.03, 0.005, sample(around, x, y) - tone))
  })
}

/** Smeared, in turned hues, under the marks of another picture. */
function daub(image: Image, random: Random, marks: Scene): Image {
  const turn = oneOf([0, 1, 2], random)
  const length = between(random, 6, 20)
  const smear = between(random, 4, 18)
  const cover = 0.5 * random()
  return fill(createImage(image), (x, y) => {
    const colour = colourAt(
      image,
      x + smear * noise(x / length, y / length),
      y + smear * noise(x / length + 50, y / length),
    )
    const turned = colour.map((_, c) => colour[(c + turn) % 3])
    return mix(turned, marks({ x: x / image.width, y: y / image.height }), cover)
  })
}

/**
 * A picture, and `count` copies. Half of the pictures are a blob cut from one source, which each copy sets on another
 * background, as a subject is.
 */
export function pairsFrom(
  sources: readonly Image[],
  count: number,
  random: Random,
): { original: Image; copies: Copy[] } {
  const anyScene = (): Scene => cropOf(oneOf(sources, random), random)
  const subject = anyScene()
  const radius = random() < 0.5 ? between(random, 0.28, 0.45) : 9
  const seed = 200 * random()
  const onSubject = ({ x, y }: Place): boolean =>
    Math.hypot(x - 0.5, y - 0.5) < radius + 0.2 * noise(3 * x + seed, 3 * y)
  const seenThrough = (bending: (place: Place) => Place): Image => {
    const background = anyScene()
    return drawn((place) => {
      const from = bending(place)
      return onSubject(from) ? subject(from) : background(place)
    }, random)
  }
  const copyOf = (): Copy => {
    const bending = bendingOf(random)
    const redraw = oneOf<typeof daub>([poster, daub, daub, ink], random)
    const source = (place: Place): Place | undefined => {
      const from = bending(place)
      return onSubject(from) && from.x === clamp(from.x, 0, 1) && from.y === clamp(from.y, 0, 1) ? from : undefined
    }
    return { image: redraw(seenThrough(bending), random, anyScene()), source }
  }
  return { original: seenThrough((place) => place), copies: Array.from({ length: count }, copyOf) }
}
