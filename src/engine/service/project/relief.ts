/** From a project's relief to its shape, layers and piece. Each stage is kept, so a change redoes only those after it. */
import type { Coverage, ReliefAspect } from '../../../shared/api'
import { settingsFrom, type Quality } from '../../../shared/parameters'
import type { DetailLayer, Reading, ReliefScene, Source } from '../../../shared/project'
import { RELIEF_SPLIT, RELIEF_SURFACE } from '../../../shared/relief'
import { imageOfMask, stretched } from '../../imaging/coverage'
import { withinSide, type Image } from '../../imaging/image'
import { checkpoint } from '../../media/cancellation'
import { compose, decompose, type Layers } from '../../relief/layers'
import { PATTERN_SIDE, patternOf, type Pattern } from '../../relief/pattern'
import { pieceOf, type Piece } from '../../relief/piece'
import type { Shape } from '../../relief/shape'
import { shapeOfStudy, study, usualSide, type Source as Contents } from '../../relief/source'
import { surfaceOf } from '../../relief/surface'
import type { Tilts } from '../../relief/tilts'
import { withDetail } from '../relief-details'
import { about, readSource } from '../relief-sources'
import type { Workshop } from './rendering'
import { keyOf } from './results'

export interface Carving extends Workshop {
  /** A mask that is still being painted. */
  wet?: { id: string; coverage: Coverage }
}

/** How finely it is made: no larger than `most` pixels, and no better than `quality`. */
export interface Finish {
  most: number
  quality: Quality
}

/** A result that is made only if it is asked for, and not already kept. */
interface Stage<Result> {
  key: string
  get(): Promise<Result>
}

export interface ReliefStages {
  contents: Contents
  shape: Stage<Shape>
  normals(aspect: Exclude<ReliefAspect, 'picture'>): Promise<Tilts>
  piece(): Promise<Piece>
}

function stage<Result extends object>(
  carving: Carving,
  parts: unknown[],
  make: () => Promise<Result>,
  slow = false,
): Stage<Result> {
  const key = keyOf('relief', ...parts)
  return {
    key,
    get: () => carving.results[slow ? 'keep' : 'remember'](key, () => checkpoint(carving.observer).then(make)),
  }
}

/** With a long side of at most `most`. */
async function maskOf(id: string | undefined, most: number, carving: Carving): Promise<Image | undefined> {
  if (id === undefined) return undefined
  const read = async (): Promise<Image> => {
    const mask = id === carving.wet?.id ? carving.wet.coverage : await carving.assets.mask(id)
    return imageOfMask(stretched(mask, withinSide(mask, most)))
  }
  return stage(carving, [id, most], read).get()
}

const contentsOf = (source: Source, carving: Carving): Promise<Contents> =>
  stage(carving, [source.hash], async () => readSource(source.name, await carving.assets.contentsOf(source))).get()

function shapeStage(
  source: Source,
  reading: Reading,
  finish: Finish,
  size: number | undefined,
  outline: string | undefined,
  carving: Carving,
): Stage<Shape> {
  const { roundness, carve, ...slow } = reading
  const studied = stage(carving, [source.hash, slow, finish, size, outline], async () => {
    const [contents, mask] = await Promise.all([contentsOf(source, carving), maskOf(outline, finish.most, carving)])
    const settings = { ...reading, quality: finish.quality, size: Math.min(size ?? usualSide(contents), finish.most) }
    return about(source.name, () => study(contents, settings, mask))
  })
  return stage(carving, [studied.key, roundness, carve], async () =>
    shapeOfStudy(await studied.get(), { ...reading, size }),
  )
}

/** Drafts and exports use the same pattern, or the patches of a quilted one would differ. */
function patternStage(layer: DetailLayer, source: Source, seed: number, carving: Carving): Stage<Pattern> {
  const shape = shapeStage(
    source,
    layer.reading,
    { most: PATTERN_SIDE, quality: 'standard' },
    undefined,
    undefined,
    carving,
  )
  return stage(carving, [shape.key, layer.sourceMask, seed], async () => {
    const [whole, mask] = [await shape.get(), await maskOf(layer.sourceMask, PATTERN_SIDE, carving)]
    return about(source.name, () => Promise.resolve(patternOf(whole, mask, seed)))
  })
}

export async function reliefStages(
  { relief, sources }: ReliefScene,
  finish: Finish,
  carving: Carving,
): Promise<ReliefStages> {
  const { settings } = relief
  const shape = shapeStage(sources[relief.source], relief.reading, finish, settings.size, relief.outline, carving)
  const split = stage(carving, [shape.key, settingsFrom(RELIEF_SPLIT, settings)], async () =>
    decompose(await shape.get(), settings),
  )
  const layers = relief.layers
    .filter(({ visible }) => visible)
    .reduce((below: Stage<Layers>, layer) => {
      const pattern = patternStage(layer, sources[layer.source], settings.seed, carving)
      const add = async (): Promise<Layers> => {
        const detail = {
          pattern: await pattern.get(),
          mask: await maskOf(layer.mask, finish.most, carving),
          settings: layer.settings,
        }
        return withDetail(
          await shape.get(),
          await below.get(),
          detail,
          finish.quality,
          carving.runtime,
          carving.observer,
        )
      }
      return stage(carving, [below.key, pattern.key, layer.mask, layer.settings], add, finish.quality === 'fine')
    }, split)
  const { structureGain, detailGain } = settings
  const composed = stage(carving, [layers.key, structureGain, detailGain], async () =>
    compose(await shape.get(), await layers.get(), settings),
  )
  const surface = stage(carving, [composed.key, settingsFrom(RELIEF_SURFACE, settings)], async () =>
    surfaceOf(await shape.get(), await composed.get(), settings),
  )
  return {
    contents: await contentsOf(sources[relief.source], carving),
    shape,
    normals: async (aspect) => (aspect === 'whole' ? composed.get() : (await layers.get())[aspect]),
    piece: async () => pieceOf(await surface.get(), settings),
  }
}

export const inFull = ({ relief }: ReliefScene): Finish => ({
  most: Number.MAX_SAFE_INTEGER,
  quality: relief.settings.quality,
})
