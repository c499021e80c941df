/** The photographic loss (Wang 2020, eq. 3.6) as a graph, with terms for colour and against halos and blotches. */
import type { Observer } from '../../shared/job'
import type { Layers } from '../nn/convnet'
import { gradients } from '../nn/gradient'
import { ANY, constant, input, type Tensor } from '../nn/graph'
import { add, div, gatherRows, matmul, mean, reshape, square } from '../nn/ops'
import { toFloat } from '../nn/quantised'
import type { Program } from '../nn/runtime'
import * as losses from '../style/losses'
import { imageInput, measured, momentsAt, nameOf, targetMoments, tapsOf, type Tap } from '../style/statistics'
import { vgg16, type Features, type Layer } from '../style/vgg'

const { beyond, rowsInput, targetFor, total, weighted } = losses

export const SIMILARITY_LAYERS: Layer[] = ['relu1_2', 'relu2_2', 'relu3_3']
const CONTENT_LAYER: Layer = 'relu3_3'

/** Two samples of the same colours are about this far apart. */
const SAMPLING_ERROR = 0.006
/** Every edge of the photo keeps at least this share of its contrast. */
const FAINTEST_EDGE = 0.3

/** Spread evenly over half the sphere: a direction and its opposite slice alike. */
const DIRECTIONS = Array.from({ length: 12 }, (_, index) => {
  const [z, angle] = [(index + 0.5) / 12, 2.39996 * index]
  return [Math.sqrt(1 - z * z) * Math.cos(angle), Math.sqrt(1 - z * z) * Math.sin(angle), z]
})

const sampled = (features: Features, layer: Layer): Tensor =>
  toFloat(gatherRows(features[layer], rowsInput(`${layer}/cells`)))

function styleTerm(features: Features, tap: Tap): Tensor {
  const target = targetMoments(tap)
  // The reference differs this much from its own mirror image: that is composition, which no colour can match.
  const composition = losses.gramDistance(targetMoments(tap, 'mirrored '), target)
  return weighted(
    nameOf(tap, 'weight'),
    beyond(losses.gramDistance(momentsAt(features, tap), target), composition, 0.05),
  )
}

/** The similarity term, and on one layer the content term, each relative to the size of its target. */
function likenessTerms(features: Features, layer: Layer): Tensor[] {
  const ours = sampled(features, layer)
  const target = targetFor(layer, ours)
  const similarity = weighted('similarity', div(losses.meanAbsolute(ours, target), add(mean(target), 0.01)))
  if (layer !== CONTENT_LAYER) return [similarity]
  return [similarity, weighted('content', div(losses.meanSquared(ours, target), add(mean(square(target)), 0.01)))]
}

function colourTerm(pixels: Tensor, region: number): Tensor {
  const directions = constant(Float32Array.from(DIRECTIONS.flat()), [DIRECTIONS.length, 3])
  const ours = gatherRows(pixels, rowsInput(`colour/${region}/rows`))
  const distance = losses.colourDistance(ours, input(`colour/${region}`, [ANY, 3]), directions)
  return weighted(`colour/${region}/weight`, beyond(distance, SAMPLING_ERROR, SAMPLING_ERROR / 2))
}

function photographTerms(image: Tensor): Tensor[] {
  const photo = imageInput('photo')
  const brightness = (of: Tensor): Tensor => matmul(of, constant(new Float32Array(3).fill(1 / 3), [3, 1]))
  return [
    weighted('range', mean(losses.overflow(image, photo))),
    losses.addedRoughness(image, photo, imageInput('calm')),
    weighted('anchor', losses.meanSoftAbsolute(image, imageInput('start'), 0.01)),
    weighted('edges', losses.edgeReversal(brightness(image), brightness(photo), FAINTEST_EDGE)),
  ]
}

/** Measures a picture. Its results are named as the loss is fed them. */
export function targetsProgram(styleLayers: readonly Layer[], regions: number): Program<string> {
  return {
    key: `photographic targets ${styleLayers.join()} ${regions}`,
    async build(layers, observer) {
      const features = await vgg16(imageInput(), styleLayers, layers, observer)
      const samples = SIMILARITY_LAYERS.map((layer) => [layer, sampled(features, layer)] as const)
      return { ...measured(features, tapsOf(styleLayers, regions)), ...Object.fromEntries(samples) }
    },
  }
}

export async function recolouringLoss(
  image: Tensor,
  styleLayers: readonly Layer[],
  regions: number,
  layers: Layers,
  observer: Observer,
): Promise<Tensor> {
  const features = await vgg16(image, styleLayers, layers, observer)
  const pixels = reshape(image, [ANY, 3])
  return total([
    ...tapsOf(styleLayers, regions).map((tap) => styleTerm(features, tap)),
    ...SIMILARITY_LAYERS.flatMap((layer) => likenessTerms(features, layer)),
    ...Array.from({ length: regions }, (_, region) => colourTerm(pixels, region)),
    ...photographTerms(image),
  ])
}

export function lossProgram(styleLayers: readonly Layer[], regions: number): Program<'loss' | 'gradient'> {
  return {
    key: `photographic loss ${styleLayers.join()} ${regions}`,
    async build(layers, observer) {
      const image = imageInput()
      const loss = await recolouringLoss(image, styleLayers, regions, layers, observer)
      return { loss, gradient: gradients(loss, [image])[0] }
    },
  }
}
