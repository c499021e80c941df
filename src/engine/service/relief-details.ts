/** Layers of detail, from their sources' and masks' files onto a relief. */
import type { Parts } from '../../shared/api'
import { InputError } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import type { METHOD, Quality, Settings } from '../../shared/parameters'
import type { LayerSettings, SplitSettings } from '../../shared/relief'
import { boundsOf } from '../imaging/distance'
import type { Image } from '../imaging/image'
import { checkpoint } from '../media/cancellation'
import type { Runtime } from '../nn/runtime'
import { decompose, type Layers } from '../relief/layers'
import { PATTERN_SIDE, patternOf } from '../relief/pattern'
import type { Shape } from '../relief/shape'
import { shapeOf, usualSide, type ShapeSettings } from '../relief/source'
import { amountsOf, transferDetail, type DetailLayer } from '../relief/transfer'
import { about, readSelection, readSource } from './relief-sources'
import { noteStretch } from './subjects'

export interface DetailRequest extends LayerSettings {
  source: string
  /** How the source is seen or read. */
  reading: Omit<ShapeSettings, 'size'>
  /** Painted on the target, and on the source. */
  mask?: string
  sourceMask?: string
}

export interface LayersRequest extends SplitSettings, Settings<typeof METHOD> {
  target: string
  /** From the bottom up. */
  details: readonly DetailRequest[]
  /** Finds each mask of a layer that is not given. */
  autoMasks?: boolean
}

type MaskFinder = (shape: Shape, wanted: Parts) => Promise<Image>

async function maskFinder(runtime: Runtime, observer: Observer): Promise<MaskFinder> {
  const { automaticMask } = await import('./automatic')
  return (shape, wanted) => automaticMask(shape, wanted, runtime, observer)
}

async function readLayer(
  detail: DetailRequest,
  seed: number,
  observer: Observer,
  find?: MaskFinder,
): Promise<DetailLayer> {
  const [source, mask, sourceMask] = await Promise.all([
    readSource(detail.source),
    readSelection(detail.mask),
    readSelection(detail.sourceMask),
  ])
  return about(detail.source, async () => {
    const shape = await shapeOf(source, { ...detail.reading, size: Math.min(usualSide(source), PATTERN_SIDE) })
    noteStretch(sourceMask, shape, detail.source, observer)
    return { pattern: patternOf(shape, sourceMask ?? (await find?.(shape, 'salient')), seed), mask, settings: detail }
  })
}

export async function withDetail(
  shape: Shape,
  layers: Layers,
  layer: DetailLayer,
  quality: Quality,
  runtime: Runtime,
  observer: Observer,
  amounts = amountsOf(shape, layer.mask),
): Promise<Layers> {
  if (quality !== 'fine') return transferDetail(shape, layers, layer, amounts)
  return (await import('../relief/refine')).refineDetail(shape, layers, layer, runtime, observer, amounts)
}

/** The shape's structure, and its detail under every layer that is asked for. */
export async function layersOf(
  shape: Shape,
  request: LayersRequest,
  runtime: Runtime,
  observer: Observer,
): Promise<Layers> {
  let layers = decompose(shape, request)
  const find = request.autoMasks ? await maskFinder(runtime, observer) : undefined
  const plain = request.details.every(({ mask }) => mask) ? undefined : await find?.(shape, 'plain')
  for (const detail of request.details) {
    const read = await readLayer(detail, request.seed, observer, find)
    const layer = { ...read, mask: read.mask ?? plain }
    const amounts = amountsOf(shape, layer.mask)
    if (!boundsOf(amounts, Number.MIN_VALUE))
      throw new InputError(
        detail.mask
          ? `${detail.mask} selects nothing of the figure. Paint the region white, on black.`
          : `${request.target} has no plain part to take detail. Give a --mask.`,
      )
    noteStretch(layer.mask, shape, request.target, observer)
    await checkpoint(observer)
    layers = await withDetail(shape, layers, layer, request.quality, runtime, observer, amounts)
  }
  return layers
}
