/** VGG statistics per region, and the names under which programs are fed them. */
import type { Image, Size } from '../imaging/image'
import { pixelsOf, resizeLabels, type LabelMap } from '../imaging/labels'
import { ANY, input, type Tensor } from '../nn/graph'
import { moments, type Moments } from '../nn/moments'
import { gatherRows } from '../nn/ops'
import type { Feeds, Values } from '../nn/session'
import { rowsInput, targetFor, textureDistance } from './losses'
import { channelsOf, strideOf, type Features, type Layer } from './vgg'

export const imageInput = (name = 'image', channels = 3): Tensor => input(name, [1, ANY, ANY, channels])
export const imageValues = ({ data, width, height, channels }: Image): Values => ({
  data,
  shape: [1, height, width, channels],
})
export const vector = (data: Values['data']): Values => ({ data, shape: [data.length] })

/** One layer's features within one region, or over the whole picture. */
export interface Tap {
  layer: Layer
  region?: number
}

export const nameOf = ({ layer, region }: Tap, part: string): string => `${layer}/${region ?? 'all'}/${part}`

/** Without a count of regions, the taps cover the whole picture, which is quicker. */
export function tapsOf(layers: readonly Layer[], regions?: number): Tap[] {
  return layers.flatMap((layer) =>
    regions ? Array.from({ length: regions }, (_, region) => ({ layer, region })) : [{ layer }],
  )
}

export function rowsAt(features: Features, tap: Tap): Tensor {
  const rows = features[tap.layer]
  return tap.region === undefined ? rows : gatherRows(rows, rowsInput(nameOf(tap, 'rows')))
}

/** Pictures come to the network with sides that are multiples of this. */
export const SIDE_MULTIPLE = 8

export function momentsAt(features: Features, tap: Tap, rows = rowsAt(features, tap)): Moments {
  return moments(rows, tap.region === undefined ? (SIDE_MULTIPLE / strideOf(tap.layer)) ** 2 : 1)
}

/** The outputs of a program that measures `taps`. Its results can be fed to `targetMoments` as they are. */
export function measured(features: Features, taps: readonly Tap[]): Record<string, Tensor> {
  const named = taps.flatMap((tap) => {
    const { mean, covariance } = momentsAt(features, tap)
    return Object.entries({ [nameOf(tap, 'mean')]: mean, [nameOf(tap, 'covariance')]: covariance })
  })
  return Object.fromEntries(named)
}

export function targetMoments(tap: Tap, prefix = ''): Moments {
  const channels = channelsOf(tap.layer)
  return {
    mean: input(prefix + nameOf(tap, 'mean'), [1, channels]),
    covariance: input(prefix + nameOf(tap, 'covariance'), [channels, channels]),
  }
}

/** The whitened texture distance of `ours` at a tap. It is fed the tap's mean, covariance and whitening. */
export function textureTerm(tap: Tap, ours: Moments): Tensor {
  return textureDistance(ours, targetMoments(tap), targetFor(nameOf(tap, 'whitening'), ours.covariance))
}

export const sizeAt = ({ width, height }: Size, layer: Layer): Size => ({
  width: width / strideOf(layer),
  height: height / strideOf(layer),
})

/** Fewer cells than this give no usable covariance. */
const FEWEST_CELLS = 8

export interface RegionRows {
  /** Each tap's rows. */
  feeds: Feeds
  /** The share of the picture that each tap's rows are: 0 if they are too few to count. */
  shares: number[]
}

export function regionRows(map: LabelMap, taps: readonly Tap[]): RegionRows {
  const feeds: Record<string, Values> = {}
  const shares = taps.map((tap) => {
    if (tap.region === undefined) return 1
    const cells = resizeLabels(map, sizeAt(map, tap.layer))
    const rows = pixelsOf(cells, tap.region)
    feeds[nameOf(tap, 'rows')] = vector(rows.length > 0 ? rows : Int32Array.of(0))
    return rows.length < FEWEST_CELLS ? 0 : rows.length / pixelsOf(cells).length
  })
  return { feeds, shares }
}
