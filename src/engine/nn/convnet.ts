/** The layers of a fixed convolutional network, in float32. `convnet-int8.ts` offers the same in 8 bits. */
import { ANY, constant, differentiable, node, type Shape, type Tensor } from './graph'
import { mul, relu, reshape, transpose } from './ops'
import { cast } from './plumbing'

/** A 3x3 convolution. */
export interface Filter {
  inputs: number
  outputs: number
  /** outputs x inputs x 3 x 3 */
  weights: Float32Array
  bias: Float32Array
  /** Per output, the largest activation to expect. */
  ranges: readonly number[]
}

/** Each implementation keeps activations in the layout and type that it runs quickest. */
export interface Layers {
  /** From count x height x width x RGB, in 0..1. */
  enter(image: Tensor): Tensor
  /** With `padding` zeros on each side, then a ReLU. */
  convolve(x: Tensor, filter: Filter, padding: 0 | 1): Tensor
  /** The maximum of 2x2 blocks. Both sides must be even. Tied maxima each get the whole gradient. */
  pool(x: Tensor): Tensor
  /** To pixels x channels. */
  rows(x: Tensor): Tensor
}

export const POOL_WINDOW = { kernel_shape: [2, 2], strides: [2, 2] }
export const paddedBy = (padding: number): number[] => [padding, padding, padding, padding]

/** The weights that carry a gradient back through a convolution: turned half a circle, inputs and outputs swapped. */
export function reversed({ inputs, outputs, weights }: Pick<Filter, 'inputs' | 'outputs' | 'weights'>): Float32Array {
  const result = new Float32Array(weights.length)
  for (let from = 0; from < inputs; from++) {
    for (let to = 0; to < outputs; to++) {
      const source = (to * inputs + from) * 9
      const target = (from * outputs + to) * 9 + 8
      for (let tap = 0; tap < 9; tap++) result[target - tap] = weights[source + tap]
    }
  }
  return result
}

export const planes = (channels: number, count = 1): Shape => [count, channels, ANY, ANY]

export function doubled(x: Tensor): Tensor {
  const nearest = { mode: 'nearest', nearest_mode: 'floor', coordinate_transformation_mode: 'asymmetric' }
  return node('Resize', [x, undefined, constant(Float32Array.of(1, 1, 2, 2))], {}, nearest)
}

export const floatLayers: Layers = {
  enter: (image) => transpose(image, [0, 3, 1, 2]),

  convolve(x, filter, padding) {
    const { inputs, outputs } = filter
    const parameters = [constant(filter.weights, [outputs, inputs, 3, 3]), constant(filter.bias)]
    const y = node('Conv', [x, ...parameters], { shape: planes(outputs, x.shape[0]) }, { pads: paddedBy(padding) })
    return relu(
      differentiable(y, [x], (gradient) => {
        const weights = constant(reversed(filter), [inputs, outputs, 3, 3])
        return [node('Conv', [gradient, weights], { shape: x.shape }, { pads: paddedBy(2 - padding) })]
      }),
    )
  },

  pool(x) {
    const y = node('MaxPool', [x], { shape: planes(x.shape[1], x.shape[0]) }, POOL_WINDOW)
    return differentiable(y, [x], (gradient) => {
      const isMaximum = cast(node('Equal', [x, doubled(y)], { type: 'bool' }), 'float32')
      return [mul(doubled(gradient), isMaximum)]
    })
  },

  rows: (x) => reshape(transpose(x, [0, 2, 3, 1]), [ANY, x.shape[1]]),
}
