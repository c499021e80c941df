/** A recolour layer: a colour transform, which is fitted once and applied to whatever portion is asked for. */
import type { Stage } from '../../../../shared/api'
import { pairedRegions } from '../../../../shared/layers'
import { mapValues, subtract, wholeOf, withinArea } from '../../../imaging/image'
import { copyOf, toImage } from '../../../media/picture'
import { recolourPicture } from '../../../recolour/apply'
import { analysedPixels, fitRecolouring, RECIPES, type Recipe } from '../../../recolour/recolour'
import { keyOf } from '../results'
import { settle, subjects, type Effect, type Setting } from './effect'

const RECOLOUR_DRAFT = { recipe: { ...RECIPES.draft, colours: 3000 }, pixels: 20_000 }
const GLIMPSE_PIXELS = 50_000

export async function recolouring(setting: Setting<'recolour'>): Promise<Effect> {
  const { layer, workshop } = setting
  const { keepColour, keepLuminance, seed } = layer.settings
  const blend = { strength: 1, keepColour, keepLuminance }
  const planFor = (stage: Stage): { recipe: Recipe; pixels: number } =>
    stage === 'draft'
      ? RECOLOUR_DRAFT
      : { recipe: RECIPES[layer.settings.quality], pixels: analysedPixels(pairedRegions(layer).length > 0) }
  const { key, stage, result } = await settle(setting, planFor, async (plan, staged) => {
    const transform = await fitRecolouring(
      ...(await subjects(staged, plan.pixels)),
      plan.recipe,
      seed,
      workshop.runtime,
      workshop.observer,
    )
    const preview = plan === RECOLOUR_DRAFT && workshop.observerOf?.(layer.id).preview
    if (preview) {
      const sketch = await staged.content.at(wholeOf(withinArea(staged.content, GLIMPSE_PIXELS)))
      const change = subtract(toImage(await recolourPicture(copyOf(sketch), transform, blend)), toImage(sketch))
      preview(mapValues(change, (value) => (1 + value) / 2))
    }
    return transform
  })
  return {
    key: keyOf(key, blend),
    stage,
    at: async (portion, content) => recolourPicture(copyOf(await content()), result, blend, workshop.observer, portion),
  }
}
