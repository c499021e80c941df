/**
 * Neural normal transfer (Wang 2020, eqs. 6.1-6.4). It runs on the detail layer alone, so that the form cannot suffer,
 * and starts from the direct transfer, since from the bare target it gives mush.
 */
import type { Observer } from '../../shared/job'
import { boundsOf, INSIDE } from '../imaging/distance'
import {
  add,
  areaOf,
  clamp,
  createImage,
  crop,
  mapValues,
  mixInto,
  paste,
  scaled,
  subtract,
  type Image,
} from '../imaging/image'
import { UNLABELLED, type LabelMap } from '../imaging/labels'
import { resize } from '../imaging/resample'
import { dot } from '../imaging/vectors'
import { gradients } from '../nn/gradient'
import { constant, type Tensor } from '../nn/graph'
import { minimise, type Objective } from '../nn/lbfgs'
import * as ops from '../nn/ops'
import { toFloat } from '../nn/quantised'
import type { Program, Runtime } from '../nn/runtime'
import { scalarValue, type Feeds } from '../nn/session'
import { gramDistance, meanSquared, roughness, targetFor, total, weighted } from '../style/losses'
import { pixelObjective } from '../style/objective'
import { pacer } from '../style/pace'
import {
  imageInput,
  imageValues,
  measured,
  momentsAt,
  nameOf,
  regionRows,
  rowsAt,
  targetMoments,
  tapsOf,
} from '../style/statistics'
import { strideOf, vgg16, type Layer } from '../style/vgg'
import type { Layers } from './layers'
import { spanOf, type Shape } from './shape'
import type { Tilts } from './tilts'
import { amountsOf, layOut, transferDetail, type DetailLayer } from './transfer'

const TEXTURE_TAPS = tapsOf(['relu1_1', 'relu2_1', 'relu3_1', 'relu4_1', 'relu5_1'], 1)
const STRUCTURE_TAP = { layer: 'relu4_2', region: 0 } as const
const TAPS = [...TEXTURE_TAPS, STRUCTURE_TAP]
const VGG_LAYERS: Layer[] = TAPS.map(({ layer }) => layer)

/** alpha, beta and delta of eq. 6.1, for terms that are each relative to their target. */
const WEIGHTS = { structure: 0.6, texture: 1, smoothness: 1 }
/** The thesis works at 700 px. A larger relief takes the change that is found at that size. */
const WORKING_SPAN = 700
/** Steps times pixels. */
const EFFORT = { work: 1e7, mostSteps: 60 }
/** Whole marks move at half size, where steps are cheap; the full size restores their edges. */
const LEVELS = [
  { zoom: 0.5, effort: 0.45 },
  { zoom: 1, effort: 0.55 },
]
/** Tilts are shown to the network this much stronger, so that usual detail has a photo's contrast. */
const CONTRAST = 2

/** A normal map of the detail, on grey. Blue, which gentle tilts hardly move, is left level. */
const coloursOf = (tilts: Tensor): Tensor =>
  ops.add(ops.matmul(tilts, constant(Float32Array.of(CONTRAST, 0, 0, 0, -CONTRAST, 0), [2, 3])), 0.5)

const MEASURE: Program<string> = {
  key: 'normal transfer targets',
  async build(backbone, observer) {
    const features = await vgg16(coloursOf(imageInput('image', 2)), VGG_LAYERS, backbone, observer)
    return { ...measured(features, TEXTURE_TAPS), structure: toFloat(rowsAt(features, STRUCTURE_TAP)) }
  },
}

const LOSS: Program<'loss' | 'gradient'> = {
  key: 'normal transfer loss',
  async build(backbone, observer) {
    const tilts = imageInput('image', 2)
    const features = await vgg16(coloursOf(tilts), VGG_LAYERS, backbone, observer)
    const held = toFloat(rowsAt(features, STRUCTURE_TAP))
    const structure = targetFor('structure', held)
    const loss = total([
      weighted('structure weight', meanSquared(held, structure)),
      ...TEXTURE_TAPS.map((tap) =>
        weighted(nameOf(tap, 'weight'), ops.square(gramDistance(momentsAt(features, tap), targetMoments(tap)))),
      ),
      ops.mul(roughness(tilts), WEIGHTS.smoothness),
    ])
    return { loss, gradient: gradients(loss, [tilts])[0] }
  },
}

function labelsOf({ width, height, data }: Image): LabelMap {
  const most = data.reduce((a, b) => Math.max(a, b))
  return { width, height, labels: Uint8Array.from(data, (amount) => (amount >= INSIDE * most ? 0 : UNLABELLED)) }
}

/** The loss of the detail within `amounts`, which takes the texture of `exemplar` and a share `kept` of `own`. */
async function lossOf(
  { own, exemplar, amounts }: Record<'own' | 'exemplar' | 'amounts', Image>,
  kept: number,
  runtime: Runtime,
  observer: Observer,
): Promise<Objective> {
  const { feeds: rows, shares } = regionRows(labelsOf(amounts), TAPS)
  const measure = (tilts: Tilts): Promise<Feeds> =>
    runtime.run(MEASURE, { image: imageValues(tilts), ...rows }, observer)
  const texture = await measure(exemplar)
  const { structure } = await measure(own)
  const energy = (texture.structure.data as Float32Array).reduce((sum, value) => sum + value * value, 1e-6)
  const feeds = {
    ...texture,
    ...rows,
    ...Object.fromEntries(
      TEXTURE_TAPS.map((tap, index) => [
        nameOf(tap, 'weight'),
        scalarValue((WEIGHTS.texture * shares[index]) / TEXTURE_TAPS.length),
      ]),
    ),
    structure,
    'structure weight': scalarValue((kept * WEIGHTS.structure * structure.data.length) / energy),
  }
  const everywhere = pixelObjective(LOSS, feeds, own, { runtime, observer })
  return async (data) => {
    const { loss, gradient } = await everywhere(data)
    return { loss, gradient: gradient.map((value, at) => value * amounts.data[at >> 1]) }
  }
}

/** The target's lines must be about as bold as the texture for the network to see them in it. */
function emboldened(own: Tilts, exemplar: Tilts): Tilts {
  const gain = clamp(Math.sqrt(dot(exemplar.data, exemplar.data) / (dot(own.data, own.data) + 1e-12)), 1, 3)
  return mapValues(own, (tilt) => gain * tilt)
}

/** `transferDetail`, after which the pattern settles into the target's own lines, and its repeats differ. */
export async function refineDetail(
  shape: Shape,
  layers: Layers,
  layer: DetailLayer,
  runtime: Runtime,
  observer: Observer = {},
  amounts = amountsOf(shape, layer.mask),
): Promise<Layers> {
  const direct = transferDetail(shape, layers, layer, amounts)
  const area = boundsOf(amounts, Number.MIN_VALUE)
  if (!area || layer.settings.strength === 0) return direct
  const [detail, shares] = [crop(direct.detail, area), crop(amounts, area)]
  const exemplar = mixInto(createImage(area, 2), layOut(shape, layer, area), shares)
  const own = emboldened(mixInto(createImage(area, 2), crop(layers.detail, area), shares), exemplar)

  const reached = pacer('Transferring detail', 1, 0.05, observer)
  let spent = 0
  for (const { zoom, effort } of LEVELS) {
    const size = scaled(area, zoom * Math.min(1, WORKING_SPAN / spanOf(shape)), strideOf('relu5_1'))
    const images = { own: resize(own, size), exemplar: resize(exemplar, size), amounts: resize(shares, size, 'linear') }
    const loss = await lossOf(images, 1 - layer.settings.replace, runtime, observer)
    const steps = Math.min(Math.ceil((effort * EFFORT.work) / areaOf(size)), EFFORT.mostSteps)
    const onStep = (): void => reached((spent += effort / steps))
    const start = resize(detail, size)
    const data = await minimise(loss, start.data, { steps, firstStep: 0.005, history: 6, onStep })
    mixInto(detail, add(detail, resize(subtract({ ...start, data }, start), area)), shares)
  }
  paste(direct.detail, detail, area.left, area.top)
  return direct
}
