/** What of the photo should stay calm: its background, and the horizons and uprights there. */
import type { Place } from '../../shared/warp'
import { sample } from '../imaging/bilinear'
import { smoothstep } from '../imaging/distance'
import { boxBlur } from '../imaging/guided-filter'
import { clamp, createImage, mapValues, type Image, type Size } from '../imaging/image'
import { resize } from '../imaging/resample'

export interface Scenery {
  /** The photo's width over its height, within the range that a square lattice can serve. */
  aspect: number
  /** Each from 0 to 1: what is not the subject, and what is near a long level or upright edge of that. */
  ground: Image
  level: Image
  upright: Image
}

const SIDE = 128
const SQUARE = { width: SIDE, height: SIDE }
const CELLS = { width: 32, height: 32 }
/** The most pixels by which a line may rise across the square. */
const STEEPEST = 8
/** The least change of colour that is an edge, summed over the channels. */
const FAINT = 0.08

const aspectOf = ({ width, height }: Size): number => clamp(width / height, 1 / 3, 3)

export function plainScenery(photo: Size): Scenery {
  const nothing = createImage({ width: 1, height: 1 }, 1)
  return { aspect: aspectOf(photo), ground: nothing, level: nothing, upright: nothing }
}

/** 1 on edges that run in steps of `along` pixels through the square, with their colours changing in steps of `over`. */
function edgesAlong({ data }: Image, along: number, over: number): Uint8Array {
  const change = (pixel: number, step: number): number => {
    let sum = 0
    for (let at = 3 * pixel; at < 3 * pixel + 3; at++) sum += Math.abs(data[at + 3 * step] - data[at - 3 * step])
    return sum
  }
  const edges = new Uint8Array(SIDE * SIDE)
  // The outermost lines are left out, as a picture's own border is no horizon.
  for (let line = 3; line < SIDE - 3; line++) {
    for (let step = 1, at = line * over + along; step < SIDE - 1; step++, at += along)
      edges[at] = Number(change(at, over) > FAINT + 3 * change(at, along))
  }
  return edges
}

/** A Hough transform for lines that cross the frame nearly `along`. The subject may hide part of one. */
function longLines(square: Image, { data: ground }: Image, along: number, over: number): Image {
  const edges = edgesAlong(square, along, over)
  const lines = createImage(SQUARE, 1)
  for (let tilt = -STEEPEST; tilt <= STEEPEST; tilt += 2) {
    for (let line = 0; line < SIDE; line++) {
      const pixelAt = (step: number): number =>
        clamp(Math.round(line + tilt * (step / SIDE - 0.5)), 0, SIDE - 1) * over + step * along
      let votes = 0
      let open = 0
      for (let step = 0; step < SIDE; step++) {
        const at = pixelAt(step)
        votes += (0.25 + ground[at]) * edges[at]
        open += 0.25 + ground[at]
      }
      const sure = smoothstep((votes / Math.max(open, 0.7 * SIDE) - 0.35) / 0.2)
      for (let step = 0; sure > 0 && step < SIDE; step++) {
        const at = pixelAt(step)
        lines.data[at] = Math.max(lines.data[at], sure * (edges[at] ? 1 : ground[at]))
      }
    }
  }
  return mapValues(boxBlur(resize(lines, CELLS, 'linear'), 1), (share) => Math.min(1, 5 * share))
}

/** `photo` is a small copy, in proportion. */
export function sceneryOf(photo: Image, saliency: Image): Scenery {
  const ground = mapValues(saliency, (salient) => 1 - salient)
  const [square, weights] = [photo, ground].map((image) => resize(image, SQUARE, 'linear'))
  return {
    aspect: aspectOf(photo),
    ground,
    level: longLines(square, weights, 1, SIDE),
    upright: longLines(square, weights, SIDE, 1),
  }
}

/** In a one-channel image that covers the frame. */
export const valueAt = (image: Image, { x, y }: Place): number =>
  sample(image, x * image.width - 0.5, y * image.height - 0.5)

export const sceneryAt = (scenery: Scenery, place: Place): Record<'ground' | 'level' | 'upright', number> => ({
  ground: valueAt(scenery.ground, place),
  level: valueAt(scenery.level, place),
  upright: valueAt(scenery.upright, place),
})
