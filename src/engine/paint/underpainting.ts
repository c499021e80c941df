/** A painting that goes on from another: a clip's last key, carried to this frame (Wang 2020, eq. 5.1). */
import { add, extend, mapValues, mixInto, subtract, type Image, type Rectangle, type Size } from '../imaging/image'
import { resize, resizeArea } from '../imaging/resample'
import type { Painted } from './controls'
import type { Level } from './recipes'
import { K } from '../video/tune'

export interface Underpainting {
  image: Image
  /** From 0 to 1 at any size: where it fits the photo. */
  trust: Image
}

/** What is wholly underpainted needs this share of the steps. */
const TOUCHING_UP = K.touch ?? 0.3

export function hastened(levels: readonly Level[], { trust: { data } }: Underpainting): Level[] {
  const covered = data.reduce((sum, value) => sum + value, 0) / data.length
  return levels.map((level) => ({ ...level, steps: Math.ceil(level.steps * (1 - (1 - TOUCHING_UP) * covered)) }))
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

/** `amounts`, but only where nothing is underpainted. */
export function whereBare(amounts: Image, { trust }: Underpainting): Image {
  const { data } = resize(amounts, trust, 'linear')
  return mapValues(trust, (covered, pixel) => (1 - covered) * data[pixel])
}

/** How much of a canvas at (`left`, `top`) of a picture of `size` is underpainted. It may reach past the picture. */
export function trustOver({ trust }: Underpainting, size: Size, canvas: Size, left: number, top: number): Image {
  const [width, height] = [Math.min(canvas.width, size.width - left), Math.min(canvas.height, size.height - top)]
  return extend(resizeArea(trust, size, { left, top, width, height }, 'linear'), canvas)
}
