/** The photographic loss (Wang 2020, eq. 3.6), with terms for colour and against halos, as a function of the pixels. */
import type { Observer } from '../../shared/job'
import { busyness } from '../imaging/edges'
import { mirror, pixelsAt, scaled, withinArea, type Image, type Size } from '../imaging/image'
import { mirrorLabels, pixelsOf, resizeLabels, type LabelMap } from '../imaging/labels'
import { stratified, uniform } from '../imaging/random'
import { resize } from '../imaging/resample'
import { gradients } from '../nn/gradient'
import { ANY, constant, input, type Tensor } from '../nn/graph'
import type { Objective } from '../nn/lbfgs'
import { add, div, gatherRows, matmul, mean, mul, reshape, square } from '../nn/ops'
import { toFloat } from '../nn/quantised'
import type { Program, Runtime } from '../nn/runtime'
import { scalarValue, type Feeds, type Values } from '../nn/session'
import * as losses from '../style/losses'
import { visibleLabels, type Regions, type Subject } from '../style/regions'
import {
  imageInput,
  imageValues,
  measured,
  momentsAt,
  nameOf,
  regionRows,
  SIDE_MULTIPLE,
  sizeAt,
  tapsOf,
  targetMoments,
  vector,
} from '../style/statistics'
import { vgg16, type Features, type Layer } from '../style/vgg'

const { rowsInput, targetFor, total, weighted } = losses

export interface Weights {
  content: number
  similarity: number
  style: number
  colour: number
  /** Toward the plain grade. */
  anchor: number
  /** Against reversed edges. */
  edges: number
  /** Against blotches where the photo is smooth. */
  calm: number
}

export interface Problem {
  photo: Subject
  reference: Subject
  regions: Regions
  seed: number
  runtime: Runtime
  observer: Observer
}

const SIMILARITY_LAYERS: Layer[] = ['relu1_2', 'relu2_2', 'relu3_3']
const CONTENT_LAYER: Layer = 'relu3_3'
/** The content and similarity terms are means, which this many cells of a layer estimate well. */
const SAMPLED_CELLS = 1536
const SAMPLED_COLOURS = 768

/** Spread evenly over half the sphere: a direction and its opposite slice alike. */
const DIRECTIONS = Array.from({ length: 16 }, (_, index) => {
  const [z, angle] = [(index + 0.5) / 16, 2.39996 * index]
  return [Math.sqrt(1 - z * z) * Math.cos(angle), Math.sqrt(1 - z * z) * Math.sin(angle), z]
})

const sampled = (features: Features, layer: Layer): Tensor =>
  toFloat(gatherRows(features[layer], rowsInput(`${layer}/cells`)))

function targetsProgram(styleLayers: readonly Layer[], regions: number): Program<string> {
  return {
    key: `photographic targets ${styleLayers.join()} ${regions}`,
    async build(layers, observer) {
      const features = await vgg16(imageInput(), styleLayers, layers, observer)
      const samples = SIMILARITY_LAYERS.map((layer) => [layer, sampled(features, layer)] as const)
      return { ...measured(features, tapsOf(styleLayers, regions)), ...Object.fromEntries(samples) }
    },
  }
}

function lossProgram(styleLayers: readonly Layer[], regions: number): Program<'loss' | 'gradient'> {
  return {
    key: `photographic loss ${styleLayers.join()} ${regions}`,
    async build(layers, observer) {
      const image = imageInput()
      const features = await vgg16(image, styleLayers, layers, observer)
      const style = tapsOf(styleLayers, regions).map((tap) => {
        const target = targetMoments(tap)
        // The reference differs this much from its own mirror image: that is composition, which no colour can match.
        const composition = losses.gramDistance(targetMoments(tap, 'mirrored '), target)
        const distance = losses.gramDistance(momentsAt(features, tap), target)
        return weighted(nameOf(tap, 'weight'), losses.beyond(distance, composition, 0.05))
      })
      const likeness = SIMILARITY_LAYERS.flatMap((layer) => {
        const ours = sampled(features, layer)
        const target = targetFor(layer, ours)
        const similarity = weighted(
          `${layer}/similarity`,
          div(losses.meanAbsolute(ours, target), add(mean(target), 0.01)),
        )
        if (layer !== CONTENT_LAYER) return [similarity]
        return [similarity, weighted('content', div(losses.meanSquared(ours, target), add(mean(square(target)), 0.01)))]
      })

      const [pixels, directions] = [
        reshape(image, [ANY, 3]),
        constant(Float32Array.from(DIRECTIONS.flat()), [DIRECTIONS.length, 3]),
      ]
      const colour = Array.from({ length: regions }, (_, region) => {
        const ours = gatherRows(pixels, rowsInput(`colour/${region}/rows`))
        return weighted(
          `colour/${region}/weight`,
          losses.beyond(losses.colourDistance(ours, input(`colour/${region}`, [ANY, 3]), directions), 0.006, 0.003),
        )
      })
      const brightness = (of: Tensor): Tensor => matmul(of, constant(new Float32Array(3).fill(1 / 3), [3, 1]))
      const photo = imageInput('photo')
      const loss = total([
        mul(mean(losses.overflow(image, photo)), 2),
        ...style,
        ...likeness,
        ...colour,
        losses.roughness(image, imageInput('calm', 1)),
        weighted('anchor', losses.meanSoftAbsolute(image, imageInput('start'), 0.01)),
        weighted('edges', losses.edgeReversal(brightness(image), brightness(photo), 0.3)),
      ])
      return { loss, gradient: gradients(loss, [image])[0] }
    },
  }
}

/** A size of about `pixels` pixels that VGG-16 takes. Small pictures are not enlarged. */
export const workingSize = (size: Size, pixels: number): Size => scaled(withinArea(size, pixels), 1, SIDE_MULTIPLE)

function colourFeeds(ours: LabelMap, theirs: LabelMap, reference: Image, problem: Problem, weight: number): Feeds {
  const [feeds, random] = [{} as Record<string, Values>, uniform(problem.seed)]
  for (let region = 0; region < problem.regions.matched; region++) {
    const sides = [pixelsOf(ours, region), pixelsOf(theirs, region)]
    const count = Math.min(SAMPLED_COLOURS, ...sides.map(({ length }) => length))
    const [rows, referenceRows] = sides.map((pixels) =>
      count > 0 ? stratified(pixels, count, random) : Int32Array.of(0),
    )
    feeds[`colour/${region}/rows`] = vector(rows)
    feeds[`colour/${region}`] = { data: pixelsAt(reference, referenceRows).data, shape: [rows.length, 3] }
    feeds[`colour/${region}/weight`] = scalarValue(count > 0 ? (weight * sides[0].length) / pixelsOf(ours).length : 0)
  }
  return feeds
}

/** `weight` where the photo is smooth, falling to 0 where it has edges or texture. */
function calmAreas(photo: Image, weight: number): Image {
  const busy = busyness(photo, 1)
  const limit = 0.008
  return { ...busy, data: busy.data.map((change) => weight / (1 + (change / limit) ** 4)) }
}

/** The loss of an image the size of `photo` and `start`, which are the photo and its plain grade at a working size. */
export async function photographicLoss(
  problem: Problem,
  photo: Image,
  start: Image,
  styleLayers: readonly Layer[],
  weights: Weights,
): Promise<Objective> {
  const { regions, runtime, observer } = problem
  const taps = tapsOf(styleLayers, regions.matched)
  const reference = resize(problem.reference.image, workingSize(problem.reference.image, photo.width * photo.height))
  const sides = [
    visibleLabels(regions.photo, problem.photo, photo),
    visibleLabels(regions.reference, problem.reference, reference),
  ]
  const [ours, theirs] = sides.map((map) => regionRows(map, taps))

  const cellsOf = (map: LabelMap): Feeds => {
    const random = uniform(problem.seed)
    const cells = SIMILARITY_LAYERS.map((layer) => {
      const visible = pixelsOf(resizeLabels(map, sizeAt(map, layer)))
      return [
        `${layer}/cells`,
        vector(visible.length > 0 ? stratified(visible, SAMPLED_CELLS, random) : Int32Array.of(0)),
      ] as const
    })
    return Object.fromEntries(cells)
  }
  const [cells, targets] = [cellsOf(sides[0]), targetsProgram(styleLayers, regions.matched)]
  const style = await runtime.run(
    targets,
    { image: imageValues(reference), ...theirs.feeds, ...cellsOf(sides[1]) },
    observer,
  )
  const mirrored = await runtime.run(
    targets,
    { image: imageValues(mirror(reference)), ...regionRows(mirrorLabels(sides[1]), taps).feeds, ...cellsOf(sides[1]) },
    observer,
  )
  const content = await runtime.run(targets, { image: imageValues(start), ...ours.feeds, ...cells }, observer)

  const feeds: Record<string, Values> = {
    ...style,
    ...Object.fromEntries(Object.entries(mirrored).map(([name, values]) => [`mirrored ${name}`, values])),
    ...ours.feeds,
    ...cells,
    ...colourFeeds(sides[0], sides[1], reference, problem, weights.colour),
    photo: imageValues(photo),
    start: imageValues(start),
    calm: imageValues(calmAreas(photo, weights.calm)),
    content: scalarValue(weights.content),
    anchor: scalarValue(weights.anchor),
    edges: scalarValue(weights.edges),
  }
  for (const layer of SIMILARITY_LAYERS) {
    feeds[layer] = content[layer]
    feeds[`${layer}/similarity`] = scalarValue(weights.similarity / SIMILARITY_LAYERS.length)
  }
  taps.forEach((tap, index) => {
    const share = theirs.shares[index] > 0 ? ours.shares[index] : 0
    feeds[nameOf(tap, 'weight')] = scalarValue((weights.style * share) / styleLayers.length)
  })

  const program = lossProgram(styleLayers, regions.matched)
  return async (data) => {
    const { loss, gradient } = await runtime.run(
      program,
      { ...feeds, image: imageValues({ ...photo, data }) },
      observer,
    )
    return { loss: loss.data[0], gradient: gradient.data }
  }
}
