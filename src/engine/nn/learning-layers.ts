/**
 * Layers whose weights are learnt, on batches of square crops as count x side x side x channels.
 *
 * A convolution gathers each pixel's neighbours into a row and multiplies once. The weights' gradient is then one more
 * product with the same rows; `bench/weight-gradient.ts` times the other formulations. Neighbours wrap around, so that
 * no place in a crop is special, and a network cannot learn to lean on a border.
 */
import { constant, differentiable, node, type Tensor } from './graph'
import { matmul, reshape, sum, transpose, trim } from './ops'
import { concatenate } from './plumbing'
import type { Kernel, UnetLayers } from './unet'

const asRows = (x: Tensor): Tensor => reshape(x, [x.shape[0] * x.shape[1] * x.shape[2], x.shape[3]])

const tables = new Map<string, Tensor>()

/** For each pixel, the indices of its 3x3 neighbours in reading order, or with a `direction` of -1 in reverse. */
function neighbourTable(count: number, side: number, direction: 1 | -1): Tensor {
  const key = [count, side, direction].join()
  const wrap = (at: number, tap: number): number => (at + direction * (tap - 1) + side) % side
  const neighbour = (_: number, at: number): number => {
    const [pixel, tap] = [Math.floor(at / 9), at % 9]
    const crop = Math.floor(pixel / side ** 2)
    const y = Math.floor(pixel / side) % side
    const x = pixel % side
    return (crop * side + wrap(y, Math.floor(tap / 3))) * side + wrap(x, tap % 3)
  }
  return tables.getOrInsertComputed(key, () => constant(new Int32Array(9 * count * side ** 2).map(neighbour)))
}

/** Pixels x (9 x channels). */
export function neighbourhoods(x: Tensor, direction: 1 | -1 = 1): Tensor {
  const [count, side, , channels] = x.shape
  const gathered = node('Gather', [asRows(x), neighbourTable(count, side, direction)])
  return reshape(gathered, [count * side ** 2, 9 * channels])
}

/** Each 2x2 block becomes one pixel with four times the channels. */
function fold(x: Tensor): Tensor {
  const [count, side, , channels] = x.shape
  const blocks = transpose(reshape(x, [(count * side) / 2, 2, side / 2, 2 * channels]), [0, 2, 1, 3])
  return reshape(blocks, [count, side / 2, side / 2, 4 * channels])
}

export function unfold(x: Tensor): Tensor {
  const [count, side, , channels] = x.shape
  const rows = transpose(reshape(x, [count * side, side, 2, channels / 2]), [0, 2, 1, 3])
  return reshape(rows, [count, 2 * side, 2 * side, channels / 4])
}

/** A 3x3 or 1x1 convolution, differentiable in both. `weights` are laid out as `Kernel` says. */
export function convolution(x: Tensor, weights: Tensor): Tensor {
  const [inputs, outputs] = [x.shape[3], weights.shape[1]]
  const taps = (weights.shape[0] - 1) / inputs
  const around = (of: Tensor, direction: 1 | -1): Tensor => (taps === 1 ? asRows(of) : neighbourhoods(of, direction))
  const rows = around(x, 1)
  const matrix = trim(weights, 0, 0, 1)
  const bias = trim(weights, 0, taps * inputs, 0)
  const y = reshape(node('Gemm', [rows, matrix, bias]), x.shape.with(3, outputs))
  return differentiable(y, [x, weights], (gradient) => {
    const backward = reshape(transpose(reshape(matrix, [taps, inputs, outputs])), [taps * outputs, inputs])
    const toMatrix = node('Gemm', [rows, asRows(gradient)], { shape: matrix.shape }, { transA: 1 })
    return [
      reshape(matmul(around(gradient, -1), backward), x.shape),
      concatenate([toMatrix, sum(asRows(gradient), [0])], 0),
    ]
  })
}

export function learningLayers(kernels: readonly Kernel[], weights: readonly Tensor[]): UnetLayers {
  return {
    convolve: (x, index) => convolution(kernels[index].side === 2 ? fold(x) : x, weights[index]),
    // As a product, since the runtime's sums over inner axes, which a broadcast's gradient needs, are slower.
    enlarge(x) {
      const channels = x.shape[3]
      const copies = new Float32Array(4 * channels ** 2).map((_, at) =>
        Number(at % channels === Math.floor(at / (4 * channels))),
      )
      return unfold(
        reshape(matmul(asRows(x), constant(copies, [channels, 4 * channels])), x.shape.with(3, 4 * channels)),
      )
    },
  }
}
