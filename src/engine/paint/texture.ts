/** The texture to aim for at one level: the exemplars' VGG statistics, blended by weight. */
import type { Image } from '../imaging/image'
import { ONE_REGION, UNLABELLED } from '../imaging/labels'
import { combine } from '../imaging/vectors'
import { INVERSE_ROOT } from '../nn/inverse-root'
import { toFloat } from '../nn/quantised'
import type { Program } from '../nn/runtime'
import { scalarValue, type Feeds, type Values } from '../nn/session'
import type { Engine } from '../style/objective'
import {
  imageInput,
  imageValues,
  measured,
  nameOf,
  regionRows,
  tapsOf,
  type RegionRows,
  type Tap,
} from '../style/statistics'
import { channelsOf, vgg16, type Layer } from '../style/vgg'
import type { Canvas } from './canvas'
import { CONTENT_LAYER, TEXTURE_LAYERS } from './recipes'

/** Measures a canvas, whole or in one region. If it goes that deep, it also gives the features of the content loss. */
function measureProgram(layers: readonly Layer[], inRegion: boolean): Program<string> {
  return {
    key: `measure ${layers.join()} ${inRegion}`,
    async build(backbone, observer) {
      const features = await vgg16(imageInput(), layers, backbone, observer)
      const moments = measured(features, tapsOf(layers, Number(inRegion)))
      return layers.includes(CONTENT_LAYER) ? { ...moments, content: toFloat(features[CONTENT_LAYER]) } : moments
    },
  }
}

/** Cells x channels. */
export async function contentOf(image: Image, { runtime, observer }: Engine): Promise<Values> {
  return (await runtime.run(measureProgram(TEXTURE_LAYERS, false), { image: imageValues(image) }, observer)).content
}

interface Gaussian {
  mean: Float32Array
  covariance: Float32Array
}

/** One Gaussian per layer. A region that is too small here, or absent, gives way to the whole canvas. */
async function measure(
  { image, labels }: Canvas,
  region: number,
  layers: readonly Layer[],
  { runtime, observer }: Engine,
): Promise<Gaussian[]> {
  const taps = tapsOf(layers, Number(Boolean(labels)))
  const only = (wanted: (label: number) => boolean): RegionRows => {
    const map = labels ?? ONE_REGION
    return regionRows({ ...map, labels: map.labels.map((label) => (wanted(label) ? 0 : UNLABELLED)) }, taps)
  }
  let rows = only((label) => label === region)
  if (rows.shares[0] === 0) rows = only((label) => label !== UNLABELLED)
  const results = await runtime.run(
    measureProgram(layers, Boolean(labels)),
    { image: imageValues(image), ...rows.feeds },
    observer,
  )
  return taps.map((tap) => ({
    mean: results[nameOf(tap, 'mean')].data,
    covariance: results[nameOf(tap, 'covariance')].data,
  }))
}

/** The moments of all the parts' features together, each in proportion to its weight. */
function mixture(parts: readonly Gaussian[], weights: readonly number[]): Gaussian {
  if (parts.length === 1) return parts[0]
  const channels = parts[0].mean.length
  const mean = new Float32Array(channels)
  const covariance = new Float32Array(channels ** 2)
  parts.forEach((part, index) => combine(mean, mean, weights[index], part.mean))
  parts.forEach((part, index) => {
    const offset = combine(part.mean.slice(), part.mean, -1, mean)
    const about = part.covariance.map((entry, at) => entry + offset[at % channels] * offset[Math.floor(at / channels)])
    combine(covariance, covariance, weights[index], about)
  })
  return { mean, covariance }
}

/** Directions with less variance than this share of the mean are not whitened further. */
const RIDGE = 0.3

async function targetFeeds(tap: Tap, { mean, covariance }: Gaussian, { runtime, observer }: Engine): Promise<Feeds> {
  const channels = channelsOf(tap.layer)
  const square = (data: Float32Array): Values => ({ data, shape: [channels, channels] })
  const identity = new Float32Array(channels ** 2)
  let trace = 0
  for (let at = 0; at < identity.length; at += channels + 1) {
    identity[at] = 1
    trace += covariance[at]
  }
  const ridge = scalarValue((RIDGE * trace) / channels + 1e-3)
  const { root } = await runtime.run(
    INVERSE_ROOT,
    { covariance: square(covariance), identity: square(identity), ridge },
    observer,
  )
  return {
    [nameOf(tap, 'mean')]: { data: mean, shape: [1, channels] },
    [nameOf(tap, 'covariance')]: square(covariance),
    [nameOf(tap, 'whitening')]: root,
  }
}

/** The targets of `taps`, as feeds. `weights` sum to 1. */
export async function textureTargets(
  exemplars: readonly Canvas[],
  weights: readonly number[],
  taps: readonly Tap[],
  engine: Engine,
): Promise<Feeds> {
  const feeds: Feeds = {}
  for (const region of new Set(taps.map((tap) => tap.region))) {
    const own = taps.filter((tap) => tap.region === region)
    const layers = own.map(({ layer }) => layer)
    const measures: Gaussian[][] = []
    for (const exemplar of exemplars) measures.push(await measure(exemplar, region ?? 0, layers, engine))
    for (const [index, tap] of own.entries()) {
      const parts = measures.map((byLayer) => byLayer[index])
      Object.assign(feeds, await targetFeeds(tap, mixture(parts, weights), engine))
    }
  }
  return feeds
}
