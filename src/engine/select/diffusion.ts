/**
 * DINOv2's features, diffused over a graph of like cells so that one thing has one feature, and centred so that they
 * tell a picture's things apart.
 */
import type { Observer } from '../../shared/job'
import { areaOf, createImage, mapValues, type Image } from '../imaging/image'
import { resize } from '../imaging/resample'
import { ANY, input, integers, node, type Tensor } from '../nn/graph'
import { add, div, matmul, mean, mul, relu, sqrt, square, sub, sum, transpose, unitRows } from '../nn/ops'
import { cast, largestInRows } from '../nn/plumbing'
import type { Program, Runtime } from '../nn/runtime'
import { scalarValue, type Values } from '../nn/session'
import type { Survey } from './survey'

/** Each cell is linked to this many that are most like it, anywhere in the picture. */
const NEIGHBOURS = 20
/** A link weakens by a factor of e over this much cosine, and over this distance in RGB. */
const FALLOFF = { cosine: 0.07, colour: 1 / 6 }
/** How much stronger the links between cells that touch are. */
const TOUCHING = 10
/** The walk's first 2^DOUBLINGS steps are summed. */
const DOUBLINGS = 7
const TINY = 1e-12

function distances(points: Tensor): Tensor {
  const lengths = sum(square(points), [1])
  return sqrt(relu(sub(add(lengths, transpose(lengths)), mul(matmul(points, transpose(points)), 2))))
}

/** 1 where `a` is at least `b`, and 0 elsewhere. */
const reaches = (a: Tensor, b: Tensor): Tensor => cast(node('GreaterOrEqual', [a, b], { type: 'bool' }), 'float32')

function linksOf(features: Tensor, colours: Tensor, places: Tensor): Tensor {
  const unlike = div(sub(1, matmul(features, transpose(features))), FALLOFF.cosine)
  const affinity = node('Exp', [sub(0, add(unlike, div(distances(colours), FALLOFF.colour)))])
  const strongest = largestInRows(affinity, NEIGHBOURS)
  const chosen = reaches(affinity, node('ReduceMin', [strongest, integers([1])], { shape: [ANY, 1] }))
  const touching = node('Sign', [relu(sub(1.5, distances(places)))])
  const links = mul(affinity, add(node('Max', [chosen, transpose(chosen)]), mul(touching, TOUCHING)))
  return mul(links, sub(1, node('EyeLike', [links])))
}

const DIFFUSE: Program<'diffused'> = {
  key: 'diffuse features',
  build() {
    const [features, colours, places] = ['features', 'colours', 'places'].map((name) => input(name, [ANY, ANY]))
    const links = linksOf(features, colours, places)
    let spread = features
    let walk = mul(div(links, add(sum(links, [1]), TINY)), input('reach', []))
    for (let doubling = 0; doubling < DOUBLINGS; doubling++)
      [spread, walk] = [add(spread, matmul(walk, spread)), matmul(walk, walk)]
    return Promise.resolve({ diffused: unitRows(sub(spread, mean(spread, [0])), TINY) })
  },
}

/** For each cell, a feature of length 1. The nearer `reach` is to 1, the larger the things that count as one. */
export async function diffuse(
  { description, guide }: Survey,
  reach: number,
  runtime: Runtime,
  observer?: Observer,
): Promise<Image> {
  const features = description.blocks[1]
  const { width } = description
  const places = mapValues(createImage(description, 2), (_, at) =>
    at % 2 ? Math.floor(at / 2 / width) : (at / 2) % width,
  )
  const rows = ({ data, channels }: Image): Values => ({ data, shape: [areaOf(description), channels] })
  const feeds = {
    features: rows(features),
    colours: rows(resize(guide, description, 'linear')),
    places: rows(places),
    reach: scalarValue(reach),
  }
  return { ...features, data: (await runtime.run(DIFFUSE, feeds, observer)).diffused.data }
}
