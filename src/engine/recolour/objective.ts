/** Binds the photographic loss to one photo and its reference, as a function of the pixels alone. */
import { busyness } from '../imaging/edges'
import { areaOf, mirror, pixelsAt, scaled, withinArea, type Image, type Size } from '../imaging/image'
import { mirrorLabels, pixelsOf, resizeLabels, type LabelMap } from '../imaging/labels'
import { stratified, uniform } from '../imaging/random'
import { resize } from '../imaging/resample'
import type { Objective } from '../nn/lbfgs'
import { scalarValue, type Feeds, type Values } from '../nn/session'
import { pixelObjective, type Engine } from '../style/objective'
import { visibleLabels, type Regions, type Subject } from '../style/regions'
import {
  imageValues,
  nameOf,
  regionRows,
  SIDE_MULTIPLE,
  sizeAt,
  tapsOf,
  vector,
  type RegionRows,
} from '../style/statistics'
import type { Layer } from '../style/vgg'
import { lossProgram, SIMILARITY_LAYERS, targetsProgram } from './programs'

export interface Weights {
  content: number
  /** For each of its layers. */
  similarity: number
  style: number
  colour: number
  /** Toward the start. */
  anchor: number
  /** Against clipping. */
  range: number
  /** Against reversed edges. */
  edges: number
  /** Against blotches where the photo is smooth. */
  calm: number
}

export interface Problem extends Engine {
  photo: Subject
  reference: Subject
  regions: Regions
  seed: number
}

/** The content, similarity and colour terms are means, which samples of these sizes estimate well. */
const SAMPLED_CELLS = 768
const SAMPLED_COLOURS = 768
/** With less change than this from pixel to pixel, the photo is smooth. */
const SMOOTH = 0.008

/** A size of about `pixels` pixels that VGG-16 takes. Small pictures are not enlarged. */
export const workingSize = (size: Size, pixels: number): Size => scaled(withinArea(size, pixels), 1, SIDE_MULTIPLE)

/** A graph cannot take an empty list, so a term with nothing to measure is fed one row and no weight. */
const sampleOf = (rows: Int32Array, count: number, random: () => number): Int32Array =>
  Math.min(rows.length, count) > 0 ? stratified(rows, count, random) : Int32Array.of(0)

function cellFeeds(map: LabelMap, seed: number): Feeds {
  const cellsAt = (layer: Layer): Values =>
    vector(sampleOf(pixelsOf(resizeLabels(map, sizeAt(map, layer))), SAMPLED_CELLS, uniform(seed)))
  return Object.fromEntries(SIMILARITY_LAYERS.map((layer) => [`${layer}/cells`, cellsAt(layer)]))
}

function colourFeeds(ours: LabelMap, theirs: LabelMap, reference: Image, problem: Problem, weight: number): Feeds {
  const feeds: Record<string, Values> = {}
  for (let region = 0; region < problem.regions.matched; region++) {
    const sides = [pixelsOf(ours, region), pixelsOf(theirs, region)]
    const count = Math.min(SAMPLED_COLOURS, ...sides.map(({ length }) => length))
    const [rows, referenceRows] = sides.map((pixels) => sampleOf(pixels, count, uniform(problem.seed)))
    feeds[`colour/${region}/rows`] = vector(rows)
    feeds[`colour/${region}`] = { data: pixelsAt(reference, referenceRows).data, shape: [rows.length, 3] }
    feeds[`colour/${region}/weight`] = scalarValue(count > 0 ? (weight * sides[0].length) / pixelsOf(ours).length : 0)
  }
  return feeds
}

/** `weight` where the photo is smooth, falling to 0 at edges and texture. Per channel, as broadcasting is slow. */
function calmAreas(photo: Image, weight: number): Image {
  const weights = busyness(photo, 1).data.map((change) => weight / (1 + (change / SMOOTH) ** 4))
  return { ...photo, data: photo.data.map((_, at) => weights[Math.floor(at / 3)]) }
}

/** All that the loss is fed but the image. `photo` and `start` are the photo and its result so far at a working size. */
export async function photographicFeeds(
  problem: Problem,
  photo: Image,
  start: Image,
  styleLayers: readonly Layer[],
  weights: Weights,
): Promise<Feeds> {
  const { regions, seed, runtime, observer } = problem
  const taps = tapsOf(styleLayers, regions.matched)
  const reference = resize(problem.reference.image, workingSize(problem.reference.image, areaOf(photo)))
  const ours = visibleLabels(regions.photo, problem.photo, photo)
  const theirs = visibleLabels(regions.reference, problem.reference, reference)

  const rowsOf = (map: LabelMap): RegionRows => {
    const { feeds, shares } = regionRows(map, taps)
    return { feeds: { ...feeds, ...cellFeeds(map, seed) }, shares }
  }
  const measure = (image: Image, { feeds }: RegionRows): Promise<Feeds> =>
    runtime.run(targetsProgram(styleLayers, regions.matched), { image: imageValues(image), ...feeds }, observer)
  const [ourRows, theirRows] = [rowsOf(ours), rowsOf(theirs)]
  const style = await measure(reference, theirRows)
  const mirrored = await measure(mirror(reference), rowsOf(mirrorLabels(theirs)))
  const content = await measure(start, ourRows)

  const feeds: Record<string, Values> = {
    ...Object.fromEntries(Object.entries<number>({ ...weights }).map(([name, weight]) => [name, scalarValue(weight)])),
    ...style,
    ...Object.fromEntries(Object.entries(mirrored).map(([name, values]) => [`mirrored ${name}`, values])),
    ...Object.fromEntries(SIMILARITY_LAYERS.map((layer) => [layer, content[layer]])),
    ...ourRows.feeds,
    ...colourFeeds(ours, theirs, reference, problem, weights.colour),
    photo: imageValues(photo),
    start: imageValues(start),
    calm: imageValues(calmAreas(photo, weights.calm)),
  }
  taps.forEach((tap, index) => {
    const share = theirRows.shares[index] > 0 ? ourRows.shares[index] : 0
    feeds[nameOf(tap, 'weight')] = scalarValue((weights.style * share) / styleLayers.length)
  })
  return feeds
}

/** The loss of an image the size of `photo` and `start`. */
export async function photographicLoss(...given: Parameters<typeof photographicFeeds>): Promise<Objective> {
  const [problem, photo, , styleLayers] = given
  const program = lossProgram(styleLayers, problem.regions.matched)
  return pixelObjective(program, await photographicFeeds(...given), photo, problem)
}
