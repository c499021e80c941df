/** Selecting by example: a click takes all that is like the thing under it. */
import type { Click, Coverage } from '../../shared/api'
import type { Observer } from '../../shared/job'
import { clamp, type Image } from '../imaging/image'
import { tapsOf, upsample } from '../imaging/joint-bilateral'
import { dot } from '../imaging/vectors'
import type { Runtime } from '../nn/runtime'
import { selectionFrom } from './borders'
import { cellsOf, directionOf } from './clusters'
import { diffuse } from './diffusion'
import type { Survey } from './survey'

export interface Clickable extends Survey {
  features: Image
}

const REACH = 0.97
/**
 * The least cosine with the clicked thing. The first click is after a whole thing, and later ones after corrections.
 * A click on the very same thing as an earlier one is a change of mind, and overrules it.
 */
const LIKENESS = { first: 0.4, later: 0.55, same: 0.97 }

export async function clickable(survey: Survey, runtime: Runtime, observer?: Observer): Promise<Clickable> {
  return { ...survey, features: await diffuse(survey, REACH, runtime, observer) }
}

function featureAt({ features, upsampling }: Clickable, { x, y }: Click): Float32Array {
  const within = (share: number, length: number): number => clamp(Math.floor(share * length), 0, length - 1)
  const pixel = within(y, upsampling.height) * upsampling.width + within(x, upsampling.width)
  return directionOf([upsample(features, tapsOf(upsampling, pixel)).data])
}

/** What `click` adds or takes away: all that is like it, unless it is more like an earlier click of the other sign. */
export function territoryOf(picture: Clickable, click: Click, earlier: readonly Click[]): Coverage {
  const own = featureAt(picture, click)
  const rivals = earlier
    .filter(({ adds }) => adds !== click.adds)
    .map((rival) => featureAt(picture, rival))
    .filter((rival) => dot(rival, own) < LIKENESS.same)
  const least = earlier.length > 0 && click.adds ? LIKENESS.later : LIKENESS.first
  const margins = cellsOf(picture.features).map(
    (cell) => dot(cell, own) - Math.max(least, ...rivals.map((rival) => dot(cell, rival))),
  )
  return selectionFrom(picture, { ...picture.features, channels: 1, data: Float32Array.from(margins) })
}
