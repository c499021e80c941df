/** A recolour layer: a colour transform, which is fitted once and applied to whatever portion is asked for. */
import type { Stage } from '../../../../shared/api'
import { briefOf, pairedRegions } from '../../../../shared/layers'
import { mapValues, subtract, wholeOf, withinArea } from '../../../imaging/image'
import { copyOf, toImage } from '../../../media/picture'
import { recolourPicture } from '../../../recolour/apply'
import {
  analysedPixels,
  fitRecolouring,
  gradeRegions,
  mattesOf,
  RECIPES,
  type Recipe,
} from '../../../recolour/recolour'
import type { ColourTransform } from '../../../recolour/transform'
import { matchRegions, regionMap } from '../../../style/regions'
import { keyOf } from '../results'
import { settle, subjects, type Effect, type Setting } from './effect'

const RECOLOUR_DRAFT = { recipe: { ...RECIPES.draft, colours: 3000 }, pixels: 20_000 }
const GLIMPSE_PIXELS = 50_000
const STEADY_PIXELS = 100_000

/** On a clip's frame: each region's grade from the shot's gauge, and only the borders between them from this frame. */
async function steadyTransform(
  setting: Setting,
  gauge: Setting,
): Promise<{ key: string; stage: Stage; result: ColourTransform }> {
  const { layer, content, reference, workshop } = setting
  const key = keyOf('steady', gauge.content.key, reference.hash, briefOf(layer))
  const { regions, transform } = await workshop.results.remember(key, async () => {
    const pair = await subjects(gauge, analysedPixels(false))
    const found = matchRegions(...pair, workshop.observer)
    return { regions: found, transform: gradeRegions(...pair, found, 0) }
  })
  const [subject] = regions.count > 1 ? await subjects(setting, STEADY_PIXELS) : []
  const mattes = subject?.mask && mattesOf(subject, { ...regions, photo: regionMap(subject.mask, regions.regionOf) })
  return { key: keyOf(key, content.key), stage: 'final', result: { ...transform, mattes } }
}

export async function recolouring(setting: Setting<'recolour'>): Promise<Effect> {
  const { layer, workshop } = setting
  const { keepColour, keepLuminance, seed } = layer.settings
  const blend = { strength: 1, keepColour, keepLuminance }
  const planFor = (stage: Stage): { recipe: Recipe; pixels: number } =>
    stage === 'draft'
      ? RECOLOUR_DRAFT
      : { recipe: RECIPES[layer.settings.quality], pixels: analysedPixels(pairedRegions(layer).length > 0) }
  const fit = async (plan: ReturnType<typeof planFor>, staged: Setting): Promise<ColourTransform> => {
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
  }
  const { key, stage, result } = await (setting.shot?.gauge
    ? steadyTransform(setting, setting.shot.gauge)
    : settle(setting, planFor, fit))
  return {
    key: keyOf(key, blend),
    stage,
    at: async (portion, content) => recolourPicture(copyOf(await content()), result, blend, workshop.observer, portion),
  }
}
