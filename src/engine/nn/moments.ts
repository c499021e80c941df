/** The mean and covariance of a matrix's rows: the statistics behind every style loss, and most of their cost. */
import { ANY, constant, differentiable, integers, node, scalar, type Tensor } from './graph'
import { add, div, matmul, mul, reshape, sub, sum, transpose } from './ops'
import { cast, countOf, filledLike, shapeOf } from './plumbing'
import { byte, GRADIENT_ZERO, largestWeightFor, sampleRows, stepFor, stepOf } from './quantised'

export interface Moments {
  /** 1 x channels */
  mean: Tensor
  /** channels x channels */
  covariance: Tensor
}

/** The gradient that reaches each row through the moments: `(row - centre) matrix + offset`, with `matrix` symmetric. */
export interface Pull {
  centre: Tensor
  matrix: Tensor
  offset: Tensor
}

/** From a loss's gradients in the moments of `count` rows. */
export function pullOf(centre: Tensor, gradient: Moments, count: Tensor): Pull {
  const { mean, covariance } = gradient
  return { centre, matrix: div(add(covariance, transpose(covariance)), count), offset: div(mean, count) }
}

export function pulled(rows: Tensor, { centre, matrix, offset }: Pull): Tensor {
  if (!rows.step) return add(matmul(rows, matrix), sub(offset, matmul(centre, matrix)))
  const [step, steps] = stepsOf(rows.step)
  return integerAffine(rows, div(centre, step), mul(matrix, steps), mul(offset, step))
}

/** What a unit of an 8-bit mean, and of an 8-bit covariance, stands for. */
function stepsOf(perChannel: Tensor): [Tensor, Tensor] {
  const step = reshape(perChannel, [1, perChannel.shape[0]])
  return [step, mul(transpose(step), step)]
}

/** `rows` is pixels x channels, float or 8-bit. Knowing a `multiple` of their count saves padding them. */
export function moments(rows: Tensor, multiple = 1): Moments {
  const count = countOf(rows, [0])
  const [sums, products] = (rows.step ? integerSums : floatSums)(inChunks(rows, multiple))
  const mean = div(sums, count)
  const covariance = sub(div(products, count), mul(transpose(mean), mean))

  // Both gradients must reach the rows in one pass. The covariance comes later in the graph, and so hands its own on.
  let toCovariance: Tensor = constant(new Float32Array(rows.shape[1] ** 2), covariance.shape)
  const joint = differentiable(mean, [rows], (toMean) => [
    pulled(rows, pullOf(mean, { mean: toMean, covariance: toCovariance }, count)),
  ])
  const spread = differentiable(covariance, [joint], (gradient) => {
    toCovariance = gradient
    return [filledLike(mean, scalar(0))]
  })
  return { mean: joint, covariance: spread }
}

/** Splits rows into equal chunks, padded with zeros. One long product would leave most cores idle. */
function inChunks(rows: Tensor, multiple: number): Tensor {
  const chunks = Math.min(64, Math.ceil(2 ** 18 / rows.shape[1] ** 2))
  const shape = [chunks, ANY, rows.shape[1]]
  if (multiple % chunks === 0) return reshape(rows, shape)
  const missing = node('Mod', [node('Neg', [shapeOf(rows, 0)]), integers([chunks])])
  const margins = node('Concat', [integers([0, 0]), missing, integers([0])], { shape: [4] }, { axis: 0 })
  return reshape({ ...node('Pad', [rows, margins]), step: rows.step }, shape)
}

const overChunks = (x: Tensor): Tensor => reshape(x.shape[0] === 1 ? x : sum(x, [0]), x.shape.slice(1))

function floatSums(chunks: Tensor): [Tensor, Tensor] {
  return [overChunks(sum(chunks, [1])), overChunks(matmul(transpose(chunks), chunks))]
}

/** The quick integer kernels multiply unsigned by signed bytes, but narrow ones would overflow. A chunk's sums fit 32 bits up to 33,000 rows. */
function integerSums(chunks: Tensor): [Tensor, Tensor] {
  const columns = transpose(chunks)
  const times = (right: Tensor, zero: Tensor): Tensor => {
    const shape = [chunks.shape[0], chunks.shape[2], right.shape[right.shape.length - 1]]
    return overChunks(cast(node('MatMulInteger', [columns, right, byte(0), zero], { type: 'int32', shape }), 'float32'))
  }
  const length = node('Concat', [shapeOf(chunks, 1), integers([1])], { shape: [2] }, { axis: 0 })
  const ones = node('Expand', [constant(Int8Array.of(1)), length], { shape: [ANY, 1] })
  const signedByte = (value: number): Tensor => constant(Int8Array.of(value), [])
  const products = stepOf(chunks).narrow
    ? times(chunks, byte(0))
    : times(cast(node('Add', [chunks, byte(128)]), 'int8'), signedByte(-128))
  const [step, steps] = stepsOf(stepOf(chunks))
  return [mul(transpose(times(ones, signedByte(0))), step), mul(products, steps)]
}

/** `(rows - mean) matrix + offset` as an 8-bit gradient, by a 1x1 convolution. `matrix` is symmetric. */
function integerAffine(rows: Tensor, mean: Tensor, matrix: Tensor, offset: Tensor): Tensor {
  const channels = rows.shape[1]
  const step = stepFor(add(matmul(sub(sampleRows(rows), mean), matrix), offset))
  const largest = node('ReduceMax', [node('Abs', [matrix]), integers([1])], { shape: [channels, 1] })
  // The floor keeps the bias within 32 bits where a row of the matrix vanishes.
  const rowSteps = node('Max', [div(largest, largestWeightFor(rows)), mul(step, 1e-6)])
  const weights = node('Round', [div(matrix, rowSteps)])
  const bias = sub(div(transpose(offset), rowSteps), matmul(weights, transpose(mean)))
  const convolved = node(
    'com.microsoft.QLinearConv',
    [
      ...([reshape(rows, [1, 1, ANY, channels]), scalar(1), byte(0)] as const),
      reshape(cast(weights, 'int8'), [channels, channels, 1, 1]),
      reshape(rowSteps, [channels]),
      constant(Int8Array.of(0), []),
      step,
      byte(GRADIENT_ZERO),
      reshape(cast(bias, 'int32'), [channels]),
    ],
    {},
    { channels_last: 1 },
  )
  return reshape({ ...convolved, step }, [ANY, channels])
}
