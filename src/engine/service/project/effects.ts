/** What each kind of layer makes of its content, at each stage of finish. */
import { STAGES, type Stage } from '../../../shared/api'
import { briefOf, pairedRegions, type ShownLayer } from '../../../shared/layers'
import { PAINT, type Quality } from '../../../shared/parameters'
import type { Source } from '../../../shared/project'
import { imageOfMask, divide } from '../../imaging/coverage'
import { longSide, mapValues, scaled, subtract, wholeOf, withinArea, type Size } from '../../imaging/image'
import { copyOf, toImage, type Picture } from '../../media/picture'
import { ANALYSED_PIXELS, paint } from '../../paint/paint'
import { PREVIEW_SPAN, spanOf } from '../../paint/recipes'
import { recolourPicture } from '../../recolour/apply'
import { analysedPixels, fitRecolouring, RECIPES, type Recipe } from '../../recolour/recolour'
import type { Subject } from '../../style/regions'
import { checkReference, subjectOf } from '../subjects'
import { decoded, portionOf, renderingOf, type Portion, type Rendering, type Workshop } from './rendering'
import { keyOf } from './results'

export interface Effect {
  key: string
  stage: Stage
  /** `content` gives the same portion of what lies beneath. */
  at(portion: Portion, content: () => Promise<Picture>): Promise<Picture>
}

export interface Setting<Layer = ShownLayer> {
  layer: Layer
  content: Rendering
  reference: Source
  canvas: Size
  /** The least finish that will do. */
  floor: Stage
  workshop: Workshop
}

const RECOLOUR_DRAFT = { recipe: { ...RECIPES.draft, colours: 3000 }, pixels: 20_000 }
const GLIMPSE_PIXELS = 50_000
/** That of a painting's preview. */
const STUDY_SPAN = 2 * PREVIEW_SPAN

/** Drafts are made from one small copy of the content, since each shrinking of a large photo takes as long as a draft. */
export const sketchOf = (content: Rendering): Promise<Picture> =>
  content.at(wholeOf(scaled(content, Math.min(1, PREVIEW_SPAN / spanOf(content)))))

function sketched({ content, ...setting }: Setting): Setting {
  return { ...setting, content: { ...content, at: async (portion) => portionOf(await sketchOf(content), portion) } }
}

/** The photo and the reference as the methods take them, with their regions. */
async function subjects({ layer, content, reference, workshop }: Setting, pixels: number): Promise<[Subject, Subject]> {
  const regions = pairedRegions(layer)
  const names = new Map([[0, 'unpainted'], ...layer.regions.map(({ label, name }) => [label, `“${name}”`] as const)])
  const subject = async (rendering: Rendering, side: 'onPhoto' | 'onReference'): Promise<Subject> => {
    const size = withinArea(rendering, pixels)
    const [small, masks] = await Promise.all([
      rendering.at(wholeOf(size)),
      Promise.all(regions.map(async (region) => [region.label, await workshop.assets.mask(region[side])] as const)),
    ])
    return { ...(await subjectOf(small, size)), ...(masks.length > 0 && divide(new Map(masks), size)), names }
  }
  const pair = await Promise.all([
    subject(content, 'onPhoto'),
    subject(renderingOf(reference, workshop), 'onReference'),
  ])
  checkReference(pair[1], reference.name)
  return pair
}

/** The most finished result that is at hand, or else a new one at the floor. Stages with one `plan` share a result. */
async function settle<Plan, Result extends object>(
  setting: Setting,
  planFor: (stage: Stage) => Plan,
  make: (plan: Plan, setting: Setting) => Promise<Result>,
): Promise<{ key: string; stage: Stage; result: Result }> {
  const {
    layer,
    content,
    reference,
    floor,
    workshop: { results },
  } = setting
  const keyFor = (stage: Stage): string =>
    keyOf(content.key, reference.hash, briefOf(layer), planFor(stage), stage === 'draft')
  const allowed = STAGES.slice(STAGES.indexOf(floor))
  const key = keyFor(allowed.findLast((stage) => results.has(keyFor(stage))) ?? floor)
  const stage = allowed.findLast((each) => keyFor(each) === key) ?? floor
  return {
    key,
    stage,
    result: await results.keep(key, () => make(planFor(stage), stage === 'draft' ? sketched(setting) : setting)),
  }
}

async function recolouring(setting: Setting<ShownLayer & { kind: 'recolour' }>): Promise<Effect> {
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

async function painting(setting: Setting<ShownLayer & { kind: 'paint' }>): Promise<Effect> {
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
      photo: { ...content, at: async (size: Size) => copyOf(await content.at(wholeOf(size))) },
      exemplars: [{ ...exemplar, picture: await decoded(reference, workshop), weight: 1 }],
      protect: mask && imageOfMask(mask, withinArea(mask, 1_000_000)),
    }
    return paint(commission, workshop.runtime, workshop.observerOf?.(layer.id) ?? workshop.observer)
  })
  return { key, stage, at: (portion) => portionOf(result, portion) }
}

export function effectOf({ layer, ...setting }: Setting): Promise<Effect> {
  return layer.kind === 'paint' ? painting({ ...setting, layer }) : recolouring({ ...setting, layer })
}
