/**
 * 8-bit tensors. An activation is `code * step`, with one fixed step per channel. A gradient is `(code - 128) * step`,
 * with one step per tensor, which the graph derives from the gradient before it: a run needs no history.
 */
import { ANY, constant, differentiable, node, scalar, type Tensor } from './graph'
import { add, mul, reshape, sqrt, sub } from './ops'
import { cast, countOf } from './plumbing'

export const byte = (value: number): Tensor => constant(Uint8Array.of(value), [])
export const GRADIENT_ZERO = 128

/** Gradients are heavy-tailed: clipping their rare extremes loses less than coarser steps would. */
const HEADROOM = 8
const SAMPLED_ROWS = 256

/** The largest weight by which the codes of `x` may be multiplied. */
export const largestWeightFor = (x: Tensor): number => (stepOf(x).narrow ? 64 : 127)

export function stepOf(x: Tensor): Tensor {
  if (!x.step) throw new Error('Expected an 8-bit tensor')
  return x.step
}

/** Rows spread over a matrix, as floats. Golden-ratio spacing cannot fall in step with a picture's width. */
export function sampleRows(x: Tensor): Tensor {
  const channels = x.shape[x.shape.length - 1]
  const rows = reshape(x, [ANY, channels])
  const spread = constant(Float32Array.from({ length: SAMPLED_ROWS }, (_, index) => (index * 0.6180339887) % 1))
  const places = cast(mul(spread, countOf(rows, [0])), 'int32')
  return cast(node('Gather', [rows, places], { shape: [SAMPLED_ROWS, channels] }), 'float32')
}

/** The step at which gradients like `sample` fill 8 bits. */
export function stepFor(sample: Tensor): Tensor {
  const largest = node('ReduceMax', [node('Abs', [sample])], { shape: [] }, { keepdims: 0 })
  const norm = node('ReduceL2', [sample], { shape: [] }, { keepdims: 0 })
  // The geometric mean of the sample's largest value and its root mean square.
  const entries = sample.shape[0] * sample.shape[1]
  return add(mul(sqrt(mul(largest, norm)), HEADROOM / 127 / entries ** 0.25), 1e-20)
}

/** The step that would suit an 8-bit gradient's present values. */
export function fittingStep(gradient: Tensor): Tensor {
  return mul(stepFor(add(sub(sampleRows(gradient), GRADIENT_ZERO), 0.1)), stepOf(gradient))
}

function elementwise(operator: string, a: Tensor, b: Tensor, bZero: number, step: Tensor): Tensor {
  const zero = byte(GRADIENT_ZERO)
  return {
    ...node(`com.microsoft.${operator}`, [a, stepOf(a), zero, b, b.step ?? scalar(1), byte(bZero), step, zero]),
    step,
  }
}

export function addGradients(a: Tensor, b: Tensor): Tensor {
  return elementwise('QLinearAdd', a, b, GRADIENT_ZERO, node('Max', [stepOf(a), stepOf(b)]))
}

/** Keeps a gradient where `mask`, of bytes 0 and 1, is set. */
export function maskGradient(gradient: Tensor, mask: Tensor): Tensor {
  return elementwise('QLinearMul', gradient, mask, 0, stepOf(gradient))
}

/** An activation's real values. Floats pass through. */
export function toFloat(x: Tensor): Tensor {
  if (!x.step) return x
  const codes = differentiable(node('DequantizeLinear', [x, scalar(1)], { type: 'float32' }), [x], (gradient) => {
    const step = stepFor(sampleRows(gradient))
    return [{ ...node('QuantizeLinear', [gradient, step, byte(GRADIENT_ZERO)], { type: 'uint8' }), step }]
  })
  return mul(codes, x.step)
}
