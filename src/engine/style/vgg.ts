/** VGG-16 (Simonyan and Zisserman 2015), with torchvision's weights: the features that every loss is measured on. */
import manifest from '../../../resources/models/manifest.json'
import ranges from '../../../resources/models/vgg16-ranges.json'
import type { Observer } from '../../shared/job'
import type { Filter, Layers } from '../nn/convnet'
import type { Tensor } from '../nn/graph'
import { replicateEnds } from '../nn/ops'
import { loadTensors } from '../nn/safetensors'
import { IMAGENET } from './imagenet'

/** Each layer's index in the weights file. A 2x2 max pool comes before every block but the first. */
const INDICES = {
  relu1_1: 0,
  relu1_2: 2,
  relu2_1: 5,
  relu2_2: 7,
  relu3_1: 10,
  relu3_2: 12,
  relu3_3: 14,
  relu4_1: 17,
  relu4_2: 19,
  relu4_3: 21,
  relu5_1: 24,
}
export type Layer = keyof typeof INDICES
export const LAYERS = Object.keys(INDICES) as Layer[]

/** A picture's sides must be multiples of the stride of the deepest layer used. */
export const strideOf = (layer: Layer): number => 2 ** (Number(layer[4]) - 1)
export const channelsOf = (layer: Layer): number => Math.min(512, 64 * strideOf(layer))

/** Each layer's activations, as pixels x channels. Holds the layers down to the deepest that was asked for. */
export type Features = Record<Layer, Tensor>

/** The first filter with ImageNet's normalisation folded in, so that it takes colours in 0..1. */
function onPlainColours(filter: Filter): Filter {
  const colourOf = (index: number): number => Math.floor(index / 9) % 3
  const weights = filter.weights.map((weight, index) => weight / IMAGENET.deviation[colourOf(index)])
  const bias = filter.bias.slice()
  weights.forEach((weight, index) => (bias[Math.floor(index / 27)] -= weight * IMAGENET.mean[colourOf(index)]))
  return { ...filter, weights, bias }
}

/** Every program shares one copy of each filter, and so whatever a precision derives from it. */
const filters = new Map<Layer, Filter>()

async function loadFilters(wanted: readonly Layer[], observer?: Observer): Promise<void> {
  const missing = wanted.filter((layer) => !filters.has(layer))
  if (missing.length === 0) return
  const names = missing.flatMap((layer) => ['weight', 'bias'].map((kind) => `features.${INDICES[layer]}.${kind}`))
  const tensors = await loadTensors(manifest.vgg16, names, observer)
  missing.forEach((layer, index) => {
    const [weights, bias] = tensors.slice(2 * index)
    const filter = {
      weights,
      bias,
      outputs: bias.length,
      inputs: weights.length / bias.length / 9,
      ranges: ranges[layer],
    }
    filters.set(layer, layer === 'relu1_1' ? onPlainColours(filter) : filter)
  })
}

/** The features of `image`, 1 x height x width x RGB in 0..1, at least down to every layer of `wanted`. */
export async function vgg16(
  image: Tensor,
  wanted: readonly Layer[],
  layers: Layers,
  observer?: Observer,
): Promise<Features> {
  const used = LAYERS.slice(0, 1 + LAYERS.findLastIndex((layer) => wanted.includes(layer)))
  await loadFilters(used, observer)

  // Zero padding would read as an edge around the picture, and be painted as one.
  let x = layers.enter(replicateEnds(replicateEnds(image, 1), 2))
  const features = used.map((layer, depth) => {
    const pooled = depth > 0 && layer.endsWith('_1') ? layers.pool(x) : x
    x = layers.convolve(pooled, filters.get(layer) as Filter, depth > 0 ? 1 : 0)
    return [layer, layers.rows(x)]
  })
  return Object.fromEntries(features) as Features
}
