/**
 * What of a painting follows from its frame: each pixel's paint as a function of the colours around it. It is a ridge
 * regression on fixed random ReLUs (Rahimi and Recht 2008), so two manners blend as their weights do.
 */
import { createBanded, entryAt, factorise, solveInPlace } from '../imaging/banded'
import { luma } from '../imaging/colour'
import { areaOf, clamp, createImage, pixelsAt, rowOf, subtract, type Image } from '../imaging/image'
import { uniform } from '../imaging/random'
import { planes } from '../nn/convnet'
import { ANY, constant, input, node, type Tensor } from '../nn/graph'
import { add, div, gatherRows, matmul, mean, relu, reshape, square, sub, transpose } from '../nn/ops'
import { concatenate } from '../nn/plumbing'
import type { Program, Runtime } from '../nn/runtime'
import { scalarValue, type Feeds, type Values } from '../nn/session'
import { rowsInput } from '../style/losses'
import type { Engine } from '../style/objective'
import { imageInput, imageValues, vector } from '../style/statistics'

/** The weights of the features in the change of red, green and blue, feature by feature. */
export type Manner = Float32Array

const REACH = 6
const FEATURES = 192
/** The more of a painting is marks, the plainer its manner must be, or colours that the key lacks would run wild. */
const RIDGE = { least: 1e-5, perError: 0.2 }
const ROUNDS = 4
/** An error of this many times the usual one counts half. */
const OUTLIER = 3
const LEAST_ERROR = 0.004
const SAMPLES = 50_000
/** Frames are taken in strips of about this many pixels: on the CPU, so few that their features stay in its cache. */
const STRIP = { cpu: 5000, gpu: 130_000 }

const unit = (c: number): number[] => [0, 1, 2].map((other) => Number(other === c))
const LUMA = [luma(1, 0, 0), luma(0, 1, 0), luma(0, 0, 1)]

/** Each is a mix of red, green and blue, blurred by a Gaussian. */
const BLURS = [
  ...[0.01, 1].flatMap((sigma) => [0, 1, 2].map((c) => ({ mix: unit(c), sigma }))),
  ...[2, 4].map((sigma) => ({ mix: LUMA, sigma })),
]

function gaussian(sigma: number): number[] {
  const taps = Array.from({ length: 2 * REACH + 1 }, (_, tap) => Math.exp(-(((tap - REACH) / sigma) ** 2) / 2))
  return taps.map((weight) => weight / taps.reduce((sum, each) => sum + each))
}

/** Pixels x `BLURS`, for all but the margin of a strip. */
function blursOf(strip: Tensor): Tensor {
  const [count, taps] = [BLURS.length, 2 * REACH + 1]
  const down = BLURS.flatMap(({ mix, sigma }) => mix.flatMap((share) => gaussian(sigma).map((tap) => share * tap)))
  const across = BLURS.flatMap(({ sigma }) => gaussian(sigma))
  const shape = planes(count)
  const columns = node(
    'Conv',
    [transpose(strip, [0, 3, 1, 2]), constant(Float32Array.from(down), [count, 3, taps, 1])],
    { shape },
  )
  const blurs = node('Conv', [columns, constant(Float32Array.from(across), [count, 1, 1, taps])], {}, { group: count })
  return reshape(transpose(blurs, [0, 2, 3, 1]), [ANY, count])
}

/** Detail is about this much fainter than the range of tones. */
const DETAIL_GAIN = 11

/** One feature's weights on `BLURS`, and its bias. It bends at a random colour, and may heed the detail around it. */
function randomFeature(random: () => number, index: number): number[] {
  const signed = (gain: number): number => gain * (2 * random() - 1)
  const heed = index % 2 ? DETAIL_GAIN : 0
  const [tone, fine, middle, broad] = [signed(2), signed(heed / 10), signed(heed), signed(heed / 4)]
  const colour = LUMA.map((share) => tone * share + signed(0.35))
  const [grey, sharp] = [random(), Number(index % 4 === 0)]
  const bias = -colour.reduce((sum, weight) => sum + weight * (grey + signed(0.1)), 0)
  return [
    ...colour.map((weight, c) => sharp * weight + fine * LUMA[c]),
    ...colour.map((weight, c) => (1 - sharp) * weight + (middle - fine) * LUMA[c]),
    broad - middle,
    -broad,
    bias,
  ]
}

function featuresOf(blurs: Tensor): Tensor {
  const random = uniform(0)
  // The first pass each blur on as it is, and one is constant.
  const features = Array.from({ length: FEATURES }, (_, index) =>
    index <= BLURS.length
      ? Array.from({ length: BLURS.length + 1 }, (_, at) => Number(at === index))
      : randomFeature(random, index),
  )
  const column = (at: number): number[] => features.map((feature) => feature[at])
  const weights = constant(Float32Array.from(BLURS.flatMap((_, at) => column(at))), [BLURS.length, FEATURES])
  return relu(
    node('Gemm', [blurs, weights, constant(Float32Array.from(column(BLURS.length)))], { shape: [ANY, FEATURES] }),
  )
}

const mannerInput = (): Tensor => input('manner', [FEATURES, 3])
const mannerValues = (data: Manner): Values => ({ data, shape: [FEATURES, 3] })

const PAINTING: Program<'change'> = {
  key: 'manner',
  rewrite: true,
  build: () => Promise.resolve({ change: matmul(featuresOf(blursOf(imageInput())), mannerInput()) }),
}

const SAMPLING: Program<'blurs'> = {
  key: 'manner samples',
  rewrite: true,
  build: () => Promise.resolve({ blurs: gatherRows(blursOf(imageInput()), rowsInput('rows')) }),
}

/** The samples' squared errors under a manner, and their normal equations under Cauchy's weights for those. */
const FITTING: Program<'products' | 'squares'> = {
  key: 'manner fit',
  build() {
    const [features, change] = [featuresOf(input('blurs', [ANY, BLURS.length])), input('change', [ANY, 3])]
    const squares = mean(square(sub(change, matmul(features, mannerInput()))), [1])
    const weighed = div(features, add(div(squares, input('tolerance', [])), 1))
    return Promise.resolve({ squares, products: matmul(transpose(concatenate([features, change], 1)), weighed) })
  },
}

/** Each strip with its margin, in which the frame's edge is repeated, and the part of `other` that it stands for. */
async function* stripsOf(frame: Image, other: Image, runtime: Runtime): AsyncGenerator<[Values, Float32Array]> {
  const pixels = STRIP[(await runtime.device()).provider === 'cpu' ? 'cpu' : 'gpu']
  const [{ width, height }, most] = [frame, Math.max(4, Math.floor(pixels / frame.width))]
  for (let top = 0; top < height; top += most) {
    const rows = Math.min(most, height - top)
    const strip = createImage({ width: width + 2 * REACH, height: rows + 2 * REACH })
    for (let y = 0; y < strip.height; y++) {
      const [from, to] = [rowOf(frame, clamp(top + y - REACH, 0, height - 1)), rowOf(strip, y)]
      to.set(from, 3 * REACH)
      for (let at = 0; at < 3 * REACH; at++)
        [to[at], to[to.length - 1 - at]] = [from[at % 3], from[from.length - 1 - (at % 3)]]
    }
    yield [imageValues(strip), other.data.subarray(3 * top * width, 3 * (top + rows) * width)]
  }
}

/** Solves the normal equations, whose last three rows are their right sides. */
function solved(sums: Float64Array, ridge: number): Manner {
  const matrix = createBanded(FEATURES, FEATURES - 1)
  for (let row = 0; row < FEATURES; row++) {
    for (let column = 0; column <= row; column++)
      matrix.entries[entryAt(matrix, row, column)] = sums[row * FEATURES + column] + (row === column ? ridge : 0)
  }
  factorise(matrix)
  const channels = [0, 1, 2].map((c) =>
    Float32Array.from(sums.subarray((FEATURES + c) * FEATURES).subarray(0, FEATURES)),
  )
  for (const weights of channels) solveInPlace(matrix, weights)
  return new Float32Array(3 * FEATURES).map((_, at) => channels[at % 3][Math.floor(at / 3)])
}

/** Each round heeds less what the last could not explain, such as a hat that the artist added. */
export async function fitManner(frame: Image, painting: Image, { runtime, observer }: Engine): Promise<Manner> {
  const [spacing, samples] = [Math.max(1, areaOf(frame) / SAMPLES), [] as Feeds[]]
  for await (const [image, data] of stripsOf(frame, subtract(painting, frame), runtime)) {
    const rows = new Int32Array(Math.ceil(data.length / 3 / spacing)).map((_, index) => index * spacing)
    const { blurs } = await runtime.run(SAMPLING, { image, rows: vector(rows) }, observer)
    samples.push({ blurs, change: { data: pixelsAt({ ...frame, data }, rows).data, shape: [rows.length, 3] } })
  }
  let [manner, usual]: [Manner, number] = [new Float32Array(3 * FEATURES), 1]
  for (let round = 0; round < ROUNDS; round++) {
    const [sums, errors] = [new Float64Array((FEATURES + 3) * FEATURES), [] as number[]]
    for (const strip of samples) {
      const feeds = { ...strip, manner: mannerValues(manner), tolerance: scalarValue(OUTLIER ** 2 * usual) }
      const { products, squares } = await runtime.run(FITTING, feeds, observer)
      products.data.forEach((product, at) => (sums[at] += (product * spacing) / areaOf(frame)))
      squares.data.forEach((squared) => errors.push(squared))
    }
    // The next round's errors are smaller, so this tolerance is on the safe side.
    usual = Float32Array.from(errors).sort()[Math.floor(0.75 * errors.length)] + LEAST_ERROR ** 2
    manner = solved(sums, RIDGE.least + (round > 0 ? RIDGE.perError * usual : 0))
  }
  return manner
}

export async function inManner(frame: Image, manner: Manner, { runtime, observer }: Engine): Promise<Image> {
  const result = structuredClone(frame)
  for await (const [image, data] of stripsOf(frame, result, runtime)) {
    const { change } = await runtime.run(PAINTING, { image, manner: mannerValues(manner) }, observer)
    for (let at = 0; at < data.length; at++) data[at] = clamp(data[at] + change.data[at], 0, 1)
  }
  return result
}
