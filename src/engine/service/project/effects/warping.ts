/** A warp layer. Matching is slow and is kept; the fit to pins and settings is quick, and follows a drag. */
import type { Stage } from '../../../../shared/api'
import { pinsOf } from '../../../../shared/layers'
import type { Quality } from '../../../../shared/parameters'
import { imageOfMask } from '../../../imaging/coverage'
import { wholeOf, withinSide } from '../../../imaging/image'
import { checkpoint } from '../../../media/cancellation'
import { fitWarp } from '../../../warp/fit'
import { matchShapes } from '../../../warp/match'
import { keyMatches } from '../../../warp/matching'
import { warpPicture } from '../../../warp/render'
import { renderingOf, scalableOf } from '../rendering'
import { keyOf } from '../results'
import { settle, type Effect, type Setting } from './effect'

/** A held area is read at no more than this size. */
const HOLD_SIDE = 256

export async function warping(setting: Setting<'warp'>): Promise<Effect> {
  const { layer, content, plain, reference, workshop } = setting
  const { assets, results, runtime, observer } = workshop
  const planFor = (stage: Stage): Quality => (stage === 'draft' ? 'draft' : layer.settings.quality)
  const matched = await settle({ ...setting, content: plain }, planFor, (quality) => {
    const [photo, exemplar] = [plain, renderingOf(reference, workshop)].map(scalableOf)
    return matchShapes(photo, exemplar, { ...layer.settings, quality }, runtime, observer)
  })
  const [matching, pins] = [matched.result, pinsOf(layer)]
  const key = keyOf(matched.key, layer.settings, pins, layer.protect)
  const warp = await results.remember(key, async () => {
    const hold = layer.protect === undefined ? undefined : await assets.mask(layer.protect)
    await checkpoint(observer)
    return fitWarp(matching, { ...layer.settings, pins, hold: hold && imageOfMask(hold, withinSide(hold, HOLD_SIDE)) })
  })
  return {
    key: keyOf(key, content.key),
    stage: matched.stage,
    shapes: { matches: keyMatches(matching), flipped: matching.flipped, poor: matching.poor },
    // Any part of the content may move into the portion.
    at: async (portion) => warpPicture(await content.at({ ...portion, ...wholeOf(portion.size) }), warp, portion),
  }
}
