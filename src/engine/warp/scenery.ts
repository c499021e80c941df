/** What of the photo should stay calm: its background, and the horizons and uprights there. */
import type { Place } from '../../shared/warp'
import { smoothstep } from '../imaging/distance'
import { boxBlur } from '../imaging/guided-filter'
import { clamp, createImage, mapValues, type Image, type Size } from '../imaging/image'
import { resize } from '../imaging/resample'
import { T } from './tune'

export interface Scenery {
  /** The photo's width over its height, within the range that a square lattice can serve. */
  aspect: number
  /** Each from 0 to 1: what is not the subject, and what is near a long level or upright edge of that. */
  ground: Image
  level: Image
  upright: Image
}

const SQUARE = { width: 128, height: 128 }
const CELLS = { width: 32, height: 32 }
/** An edge is followed this many pixels each way, so texture and curves cancel out. */
const RUN = 12

const aspectOf = ({ width, height }: Size): number => clamp(width / height, 1 / 3, 3)

export function plainScenery(photo: Size): Scenery {
  const nothing = createImage({ width: 1, height: 1 }, 1)
  return { aspect: aspectOf(photo), ground: nothing, level: nothing, upright: nothing }
}

/** Edges that run in steps of `along` pixels through the square, with their colours changing in steps of `over`. */
function straightEdges({ data }: Image, ground: Image, along: number, over: number): Image {
  const [edges, side] = [createImage(SQUARE, 1), SQUARE.width]
  for (let line = 3; line < side - 3; line++) {
    for (let middle = 0; middle < side; middle++) {
      // The weaker half counts, so that an edge must go on to both sides.
      let weaker = Infinity
      const centre = clamp(middle, RUN, side - 1 - RUN)
      for (let start = centre - RUN; start <= centre; start += RUN) {
        let contrast = 0
        for (let c = 0; c < 3; c++) {
          let sum = 0
          for (let step = 0, at = line * over + start * along; step <= RUN; step++, at += along)
            sum += ground.data[at] * (data[3 * (at + over) + c] - data[3 * (at - over) + c])
          contrast += Math.abs(sum) / (RUN + 1)
        }
        weaker = Math.min(weaker, contrast)
      }
      edges.data[line * over + middle * along] = smoothstep((weaker - (T.e0 ?? 0.08)) / 0.15)
    }
  }
  return mapValues(boxBlur(resize(edges, CELLS, 'linear'), 1), (share) => Math.min(1, 6 * share))
}

/** `photo` is a small copy, in proportion. */
export function sceneryOf(photo: Image, saliency: Image): Scenery {
  const ground = mapValues(saliency, (salient) => 1 - salient)
  const [square, weights] = [photo, ground].map((image) => resize(image, SQUARE, 'linear'))
  return {
    aspect: aspectOf(photo),
    ground,
    level: straightEdges(square, weights, 1, SQUARE.width),
    upright: straightEdges(square, weights, SQUARE.width, 1),
  }
}

/** Bilinear, in a one-channel image that covers the frame. Beyond the frame, the value at its edge. */
export function valueAt({ width, height, data }: Image, place: Place): number {
  const x = clamp(place.x * width - 0.5, 0, width - 1)
  const y = clamp(place.y * height - 0.5, 0, height - 1)
  const left = Math.floor(x)
  const right = Math.ceil(x)
  const above = Math.floor(y) * width
  const below = Math.ceil(y) * width
  const upper = data[above + left] + (x - left) * (data[above + right] - data[above + left])
  const lower = data[below + left] + (x - left) * (data[below + right] - data[below + left])
  return upper + (y % 1) * (lower - upper)
}

export const sceneryAt = (scenery: Scenery, place: Place): Record<'ground' | 'level' | 'upright', number> => ({
  ground: valueAt(scenery.ground, place),
  level: valueAt(scenery.level, place),
  upright: valueAt(scenery.upright, place),
})
