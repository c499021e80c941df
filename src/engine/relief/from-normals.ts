/** A normal map as a shape. */
import { coverageOf, INSIDE } from '../imaging/distance'
import { createImage, type Image } from '../imaging/image'
import { alphaOf, whiteOf, type Picture } from '../media/picture'
import { backdropOf, contrastWith, fillEnclosed } from './backdrop'
import { isNormal } from './detect'
import { areaInside, shapeFrom, type Shape } from './shape'
import { storeNormal } from './tilts'

/** So few pixels without a normal are flaws in a texture, not a background. */
const FLAWS = 0.02

/** What differs from a plain background of normals that face straight ahead, if the map has one. */
function offFlatGround(map: Picture): Image | undefined {
  const ground = backdropOf(map, 0.01, 0.95)
  if (!ground || Math.hypot(ground[0] - 0.5, ground[1] - 0.5, ground[2] - 1) > 0.02) return undefined
  const figure = fillEnclosed(coverageOf(contrastWith(map, ground), 0.02))
  return figure.data.some((coverage) => coverage >= INSIDE) ? figure : undefined
}

/** Without an outline, transparency or a flat ground, the figure is every pixel that holds a normal. */
export function shapeOfNormals(map: Picture, greenDown: boolean, given?: Image): Shape {
  const { samples, channels, width, height } = map
  const known = given ?? alphaOf(map) ?? offFlatGround(map)
  const outline = known ?? createImage(map, 1)
  const normals = createImage(map, 2)
  const scale = 2 / whiteOf(map)
  const downward = greenDown ? 1 : -1
  const inside = outline.data
  const readRow = (start: number): void => {
    for (let pixel = start, at = start * channels; pixel < start + width; pixel++, at += channels) {
      if (known && inside[pixel] < INSIDE) continue
      const x = samples[at] * scale - 1
      const y = samples[at + 1] * scale - 1
      const z = samples[at + 2] * scale - 1
      if (!isNormal(x, y, z)) continue
      storeNormal(normals.data, 2 * pixel, x, downward * y, z)
      if (!known) inside[pixel] = 1
    }
  }
  for (let y = 0; y < height; y++) readRow(y * width)
  if (!known && areaInside(outline) > (1 - FLAWS) * inside.length) inside.fill(1)
  return shapeFrom(normals, outline)
}
