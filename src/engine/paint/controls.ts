/** How strength, protection and photo colours bear on each level. */
import type { PaintSettings } from '../../shared/parameters'
import { add, createImage, mixInto, subtract, type Image, type Rectangle } from '../imaging/image'
import { uniform } from '../imaging/random'
import { resize, resizeArea } from '../imaging/resample'
import { toImage, type Picture } from '../media/picture'
import { recombine } from '../recolour/transform'
import { PREVIEW_SPAN, spanOf, type Level } from './recipes'

export interface Controls extends Pick<PaintSettings, 'strength' | 'photoColours' | 'seed'> {
  /** From 0 to 1, where the photo's detail is to be kept. */
  protect?: Image
}

/** A finished level. */
export interface Painted {
  painting: Image
  /** The photo at that size, in the exemplars' colours. */
  washed: Picture
}

/** The content loss is this many times firmer where the photo is wholly held, and as many times looser at strength 2. */
const FIRMNESS = 16
/** Where it is wholly held, each level also ends this far back toward the photo. */
const RETURN = 0.6
/** How far the focus of the picture is held without being asked, at strength 1. */
const FOCUS = 0.6
/** Below this strength, the painting also fades into the photo. */
const FADE = 0.4
/** Seeded noise on the first wash gives the descent something to build on in flat areas. */
const GRAIN = 0.01

/** Per pixel of a small frame, from 0 to 1, how closely the photo is held: by a light touch, protection or `focus`. */
export function holdOf({ strength, protect }: Controls, focus = createImage({ width: 1, height: 1 }, 1)): Image {
  const share = FOCUS * Math.min(1, 2 - strength)
  const hold = resize(focus, protect ?? focus, 'linear')
  const free = (pixel: number): number =>
    (1 - share * hold.data[pixel]) * (1 - (protect?.data[pixel] ?? 0)) * Math.min(1, strength)
  return { ...hold, data: hold.data.map((_, pixel) => 1 - free(pixel)) }
}

/** The factor on the content loss at each place. */
export function firmnessOf({ strength }: Controls, hold: Image): Image {
  const looseness = Math.max(0, strength - 1)
  return { ...hold, data: hold.data.map((amount) => FIRMNESS ** (amount - (1 - amount) * looseness)) }
}

/** The level before, enlarged to the size of `washed`, with a `share` of the detail that the photo gains there. */
function enlarged(before: Painted, washed: Picture, share: number): (area: Rectangle) => Image {
  const under = add(before.painting, toImage(before.washed), -share)
  return (area) => add(resizeArea(under, washed, area), toImage(washed, area), share)
}

export function startOf(
  level: Level,
  washed: Picture,
  before: Painted | undefined,
  { strength, seed }: Controls,
): (area: Rectangle) => Image {
  if (before) return enlarged(before, washed, level.photoDetail * Math.min(1, 2 - strength))
  const random = uniform(seed)
  return (area) => {
    const image = toImage(washed, area)
    return { ...image, data: image.data.map((value) => value + GRAIN * (random() - 0.5)) }
  }
}

/** Moves a painted area back toward the photo, as far as it is held. In place. */
export function restorer(
  hold: Image,
  washed: Picture,
  before: Painted | undefined,
): (strip: Image, area: Rectangle) => Image {
  if (hold.data.every((amount) => amount === 0)) return (strip) => strip
  // Past the size of a preview only the new detail returns, or a print would be nearer the photo than its preview.
  const pastPreview = before && spanOf(before.painting) > 0.9 * PREVIEW_SPAN
  const photo = pastPreview ? enlarged(before, washed, 1) : (area: Rectangle): Image => toImage(washed, area)
  return (strip, area) => mixInto(strip, photo(area), resizeArea(hold, washed, area, 'linear'), RETURN)
}

/** What the last level owes to the photo itself: its colours, if they are kept, and all of it at the lightest touch. */
export function finish(strip: Image, original: () => Image, { photoColours, strength }: Controls): Image {
  const toward = (from: Image, to: Image, amount: number): Image => add(from, subtract(to, from), amount)
  let result = strip
  if (photoColours > 0) {
    const coloured = original()
    recombine(coloured.data, strip.data, coloured.data)
    // Squared, since the exemplars have already been recoloured by this amount.
    result = toward(result, coloured, 0.8 * photoColours ** 2)
  }
  return strength < FADE ? toward(original(), result, strength / FADE) : result
}
