/** A painting that goes on from another: a clip's last key, carried to this frame (Wang 2020, eq. 5.1). */
import { within } from '../imaging/areas'
import {
  add,
  extend,
  frameOf,
  mapValues,
  mixInto,
  subtract,
  type Image,
  type Rectangle,
  type Size,
} from '../imaging/image'
import { resize, resizeArea } from '../imaging/resample'
import type { Painted } from './controls'
import type { Level } from './recipes'

export interface Underpainting {
  image: Image
  /** From 0 to 1 at any size: where it fits the photo. */
  trust: Image
}

/** What is wholly underpainted gets this share of the work. */
const TOUCHING_UP = 0.3

const shareFor = (covered: number): number => 1 - (1 - TOUCHING_UP) * covered

export function hastened(levels: readonly Level[], { trust: { data } }: Underpainting): Level[] {
  const covered = data.reduce((sum, value) => sum + value, 0) / data.length
  return levels.map((level) => ({ ...level, steps: Math.ceil(level.steps * shareFor(covered)) }))
}

/** Where it is trusted, a level starts from the underpainting, with the changes that the level `before` made to it. */
export function startOver(
  { image, trust }: Underpainting,
  size: Size,
  before: Painted | undefined,
  bare: (area: Rectangle) => Image,
): (area: Rectangle) => Image {
  const changes = before && subtract(before.painting, resize(image, before.painting))
  return (area) => {
    const under = resizeArea(image, size, area)
    const start = changes ? add(under, resizeArea(changes, size, area)) : under
    return mixInto(bare(area), start, resizeArea(trust, size, area, 'linear'))
  }
}

/** How far a level ends back toward the photo. Fewer steps lead less far from it. */
export function eased(hold: Image, { trust }: Underpainting): Image {
  const { data } = resize(hold, trust, 'linear')
  return mapValues(trust, (covered, pixel) => shareFor(covered) * data[pixel])
}

/** How much of a canvas at (`left`, `top`) of a picture of `size` is underpainted. It may reach past the picture. */
export function trustOver({ trust }: Underpainting, size: Size, canvas: Size, left: number, top: number): Image {
  const shown = within({ ...frameOf(canvas), left, top }, frameOf(size))
  return extend(resizeArea(trust, size, shown, 'linear'), canvas)
}
