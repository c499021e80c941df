/** From a photo's stack of layers to its pixels. The studio's views, its exports and `impasto render` all come from here. */
import { STAGES, type Shapes, type Stage } from '../../../shared/api'
import { mixingOf, shownLayers, type ShownLayer } from '../../../shared/layers'
import { isLook } from '../../../shared/looks'
import type { Scene } from '../../../shared/project'
import { composite, hidesAll } from '../../imaging/compositing'
import { sampleCoverage } from '../../imaging/coverage'
import { withLongSide, type Size } from '../../imaging/image'
import { checkpoint } from '../../media/cancellation'
import { copyOf, type Picture } from '../../media/picture'
import type { Effect, Setting } from './effects/effect'
import { lookEffect } from './effects/look'
import { painting } from './effects/painting'
import { recolouring } from './effects/recolouring'
import { warping } from './effects/warping'
import { portionKey, renderingOf, type Portion, type Rendering, type Workshop } from './rendering'
import { keyOf } from './results'

export interface Step {
  layer: ShownLayer
  content: Rendering
  /** The layer alone, in full. */
  effect: Rendering
  /** The layer over its content. */
  composite: Rendering
  shapes?: Shapes
}

export interface Evaluation {
  canvas: Size
  /** That of the least finished layer. */
  stage: Stage
  photo: Rendering
  steps: Step[]
  picture: Rendering
}

function effectOf({ layer, ...setting }: Setting): Promise<Effect> {
  if (layer.kind === 'warp') return warping({ ...setting, layer })
  if (isLook(setting.reference.name)) return lookEffect({ ...setting, layer })
  return layer.kind === 'paint' ? painting({ ...setting, layer }) : recolouring({ ...setting, layer })
}

function stepOf(layer: ShownLayer, content: Rendering, own: Effect, { assets, results, observer }: Workshop): Step {
  const effectAt = (portion: Portion, under = () => content.at(portion)): Promise<Picture> =>
    results.remember(portionKey(own.key, portion), () => own.at(portion, under))
  const effect = { ...content, key: own.key, at: (portion: Portion) => effectAt(portion) }
  const mixing = mixingOf(layer)
  if (hidesAll(mixing)) return { layer, content, effect, composite: effect }

  const key = keyOf(content.key, own.key, mixing)
  const mixed = async (portion: Portion): Promise<Picture> => {
    const under = await content.at(portion)
    const result = copyOf(await effectAt(portion, () => Promise.resolve(under)))
    const mask = mixing.mask === undefined ? undefined : sampleCoverage(await assets.mask(mixing.mask), portion)
    await checkpoint(observer)
    composite(result, under, result, mixing, mask)
    return result
  }
  const at = (portion: Portion): Promise<Picture> => results.remember(portionKey(key, portion), () => mixed(portion))
  return { layer, content, effect, composite: { ...content, key, at } }
}

/** How a clip's frame takes the place of a scene's photo. */
export interface Variation {
  photo: Rendering
  adapt(setting: Setting): Setting
}

/** Does the slow work of each layer that has no result as finished as `floor`. */
export async function evaluate(
  { photo: own, sources }: Scene,
  floor: Stage,
  workshop: Workshop,
  variation?: Variation,
): Promise<Evaluation> {
  const photo = variation?.photo ?? renderingOf(sources[own.source], workshop)
  const evaluation: Evaluation = {
    canvas: withLongSide(photo, own.size),
    stage: 'final',
    photo,
    steps: [],
    picture: photo,
  }
  let plain = photo
  for (const layer of shownLayers(own)) {
    await checkpoint(workshop.observer)
    const { picture: content, canvas } = evaluation
    const setting = { layer, content, plain, reference: sources[layer.reference], canvas, floor, workshop }
    const effect = await effectOf(variation?.adapt(setting) ?? setting)
    const step = { ...stepOf(layer, content, effect, workshop), shapes: effect.shapes }
    if (layer.kind === 'warp')
      plain = stepOf(layer, plain, await effectOf({ ...setting, content: plain }), workshop).composite
    evaluation.steps.push(step)
    evaluation.picture = step.composite
    if (STAGES.indexOf(effect.stage) < STAGES.indexOf(evaluation.stage)) evaluation.stage = effect.stage
  }
  return evaluation
}
