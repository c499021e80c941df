/** A paint layer: a whole painting, at a size that grows with its stage. */
import type { Stage } from '../../../../shared/api'
import { PAINT, type Quality } from '../../../../shared/parameters'
import { imageOfMask } from '../../../imaging/coverage'
import { longSide, scaled, withinArea, type Size } from '../../../imaging/image'
import { ANALYSED_PIXELS, paint } from '../../../paint/paint'
import { PREVIEW_SPAN, spanOf } from '../../../paint/recipes'
import { decoded, portionOf, scalableOf } from '../rendering'
import { settle, subjects, type Effect, type Setting } from './effect'

/** That of a painting's preview. */
const STUDY_SPAN = 2 * PREVIEW_SPAN

export async function painting(setting: Setting<'paint'>): Promise<Effect> {
  const { layer, reference, canvas, workshop } = setting
  const planFor = (stage: Stage): { quality: Quality; size: Size } => {
    const span = { draft: PREVIEW_SPAN, preview: STUDY_SPAN, final: Infinity }[stage]
    return {
      quality: stage === 'draft' ? 'draft' : layer.settings.quality,
      size: scaled(canvas, Math.min(1, span / spanOf(canvas), PAINT.size.max / longSide(canvas))),
    }
  }
  const { key, stage, result } = await settle(setting, planFor, async (plan, staged) => {
    const { content } = staged
    const [subject, exemplar] = await subjects(staged, ANALYSED_PIXELS)
    const mask = layer.protect === undefined ? undefined : await workshop.assets.mask(layer.protect)
    const commission = {
      ...layer.settings,
      ...plan,
      subject,
      underpainting: setting.shot?.underpainting,
      photo: scalableOf(content),
      exemplars: [{ ...exemplar, picture: await decoded(reference, workshop), weight: 1 }],
      protect: mask && imageOfMask(mask, withinArea(mask, 1_000_000)),
    }
    return paint(commission, workshop.runtime, workshop.observerOf?.(layer.id) ?? workshop.observer)
  })
  return { key, stage, at: (portion) => portionOf(result, portion) }
}
