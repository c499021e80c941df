/**
 * A small U-Net from pictures to a change of colour. It has no normalisation layers, so a pixel's result depends on its
 * surroundings alone, and tiles and frames agree. It is written once, over `learning-layers.ts` and `fixed-layers.ts`.
 */
import type { Tensor } from './graph'
import { add, relu } from './ops'

/** A convolution. Its weights are a matrix with a row per tap and input, a last row of biases, and a column per output. */
export interface Kernel {
  /** 1 and 3 keep the size. 2 halves it. */
  side: 1 | 2 | 3
  inputs: number
  outputs: number
}

export const rowsOf = ({ side, inputs }: Kernel): number => side * side * inputs + 1

/** Each implementation keeps activations in the layout that it runs quickest. */
export interface UnetLayers {
  /** By the network's kernel of that index. */
  convolve(x: Tensor, index: number): Tensor
  /** Repeats each pixel over a 2x2 block. */
  enlarge(x: Tensor): Tensor
}

/** The network sees and makes 2x2 blocks of pixels: two pictures and two noises in, one picture out. */
export const INPUT_CHANNELS = 4 * 8
const OUTPUT_CHANNELS = 4 * 3

/** The kernels in the order of their use. `widths` are the channels at half size, at a quarter, and so on. */
export function kernelsOf(widths: readonly number[]): Kernel[] {
  const kernel = (side: Kernel['side'], inputs: number, outputs = inputs): Kernel => ({ side, inputs, outputs })
  const below = (depth: number): Kernel[] => {
    if (depth === widths.length) return []
    const [outer, width] = widths.slice(depth - 1)
    const block = [kernel(3, width), kernel(3, width)]
    const deeper = depth + 1 < widths.length ? [...below(depth + 1), ...block] : []
    return [kernel(2, outer, width), ...block, ...deeper, kernel(1, width, outer)]
  }
  return [
    kernel(3, INPUT_CHANNELS, widths[0]),
    ...below(1),
    kernel(3, widths[0]),
    kernel(3, widths[0], OUTPUT_CHANNELS),
  ]
}

export function unet(blocks: Tensor, widths: readonly number[], layers: UnetLayers): Tensor {
  let index = 0
  const convolve = (x: Tensor): Tensor => layers.convolve(x, index++)
  const residual = (x: Tensor): Tensor => add(x, convolve(relu(convolve(x))))
  const withContext = (x: Tensor, depth: number): Tensor => {
    if (depth === widths.length) return x
    const own = residual(relu(convolve(x)))
    const informed = depth + 1 < widths.length ? residual(withContext(own, depth + 1)) : own
    return add(x, layers.enlarge(convolve(informed)))
  }
  return convolve(relu(convolve(withContext(relu(convolve(blocks)), 1))))
}

/** The sides of what the network is given are multiples of this. */
export const GRID = 8

/** How many pixels away an input can still bear on a result. */
export function unetReach(widths: readonly number[]): number {
  const levels = widths.map((_, depth) => (depth === 0 ? 3 : depth + 1 < widths.length ? 4 : 2) * 2 ** (depth + 1))
  return levels.reduce((sum, reach) => sum + reach, GRID)
}

/** Random weights that keep the scale of activations (He et al. 2015). The last are zero, so that nothing changes yet. */
export function initialWeights(widths: readonly number[], random: () => number): Float32Array[] {
  return kernelsOf(widths).map((kernel, index, all) => {
    const weights = new Float32Array(rowsOf(kernel) * kernel.outputs)
    const bound = index === all.length - 1 ? 0 : Math.sqrt(3 / rowsOf(kernel))
    for (let at = 0; at < weights.length - kernel.outputs; at++) weights[at] = bound * (2 * random() - 1)
    return weights
  })
}
