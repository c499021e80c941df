/** What every kind of layer has in common: it makes something of its content, at each stage of finish. */
import { STAGES, type Shapes, type Stage } from '../../../../shared/api'
import { briefOf, pairedRegions, type ShownLayer } from '../../../../shared/layers'
import type { Layer, Source } from '../../../../shared/project'
import type { Place } from '../../../../shared/warp'
import { divide } from '../../../imaging/coverage'
import { scaled, wholeOf, withinArea, type Size } from '../../../imaging/image'
import type { Picture } from '../../../media/picture'
import { PREVIEW_SPAN, spanOf } from '../../../paint/recipes'
import type { Underpainting } from '../../../paint/underpainting'
import type { Subject } from '../../../style/regions'
import { checkReference, subjectOf } from '../../subjects'
import { portionOf, renderingOf, type Portion, type Rendering, type Workshop } from '../rendering'
import { keyOf } from '../results'

export interface Effect {
  key: string
  stage: Stage
  shapes?: Shapes
  /** `content` gives the same portion of what lies beneath. */
  at(portion: Portion, content: () => Promise<Picture>): Promise<Picture>
}

/** What keeps a frame's layer in step with the rest of its shot. */
interface InShot {
  /** The same layer on the frame that sets the colours of the whole shot. */
  gauge?: Setting
  underpainting?: Underpainting
  pan?: Place
}

export interface Setting<Kind = Layer['kind']> {
  layer: ShownLayer & { kind: Kind }
  content: Rendering
  /** The photo with only the warps beneath: the content's shapes, which stay as they are while its look changes. */
  plain: Rendering
  reference: Source
  canvas: Size
  /** The least finish that will do. */
  floor: Stage
  workshop: Workshop
  /** Only on a clip's frame. */
  shot?: InShot
}

/** Drafts are made from one small copy of the content, since each shrinking of a large photo takes as long as a draft. */
export const sketchOf = (content: Rendering): Promise<Picture> =>
  content.at(wholeOf(scaled(content, Math.min(1, PREVIEW_SPAN / spanOf(content)))))

function sketched({ content, ...setting }: Setting): Setting {
  return { ...setting, content: { ...content, at: async (portion) => portionOf(await sketchOf(content), portion) } }
}

/** The photo and the reference as the methods take them, with their regions. */
export async function subjects(
  { layer, content, reference, workshop }: Setting,
  pixels: number,
): Promise<[Subject, Subject]> {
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
export async function settle<Plan, Result extends object>(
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
