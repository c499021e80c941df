/** A height map as a shape. */
import { coverageOf } from '../imaging/distance'
import { domainTransform } from '../imaging/domain-transform'
import { createImage, longSide, mapValues, type Image } from '../imaging/image'
import { alphaOf, isDeep, type Picture } from '../media/picture'
import { backdropOf } from './backdrop'
import { extremesOf, figureBounds, normalsOf, shapeFrom, wholeFrame, type Shape } from './shape'
import { slopeFactor, type Tilts } from './tilts'
import { tonesOf } from './tones'

/** The map's range of heights is taken for this share of the figure's long side. */
const DEPTH = 0.1
/** Melts the terraces between 8-bit levels, and nothing steeper. */
const TERRACES = { spatial: 3, range: 6 / 255 }

/** What stands above a level border, if nothing lies below it. */
function aboveGround(map: Picture, tones: Image): Image | undefined {
  const level = isDeep(map) ? 0.001 : 0.006
  const ground = backdropOf(map, level, 0.6)?.[0]
  const [low, high] = extremesOf(tones)
  if (ground === undefined || low < ground - 0.03 || high < ground + 2 * level) return undefined
  return coverageOf(
    mapValues(tones, (tone) => tone - ground),
    level,
  )
}

/** What the normals' slopes leave of each rise, so that cliffs keep their height and sharpness. */
function stepsOf({ width, data }: Image, { data: tilts }: Tilts, steps: Image): Image {
  const slope = (pixel: number, axis: number): number =>
    tilts[2 * pixel + axis] * slopeFactor(tilts[2 * pixel], tilts[2 * pixel + 1])
  for (const [axis, gap] of [1, width].entries()) {
    for (let at = 0; at + gap < data.length; at++)
      steps.data[2 * at + axis] = data[at + gap] - data[at] - (slope(at, axis) + slope(at + gap, axis)) / 2
  }
  return steps
}

export function shapeOfHeights(map: Picture, given?: Image): Shape {
  const stored = tonesOf(map)
  const outline = given ?? alphaOf(map) ?? aboveGround(map, stored) ?? wholeFrame(map)
  const tones = isDeep(map) ? stored : domainTransform(stored, stored, TERRACES)
  const [low, high] = extremesOf(tones, outline)
  const scale = (DEPTH * longSide(figureBounds(outline))) / Math.max(high - low, 0.001)
  const heights = mapValues(tones, (tone) => (tone - low) * scale)
  const normals = normalsOf(heights, outline)
  return { ...shapeFrom(normals, outline), steps: stepsOf(heights, normals, createImage(map, 2)) }
}
