/**
 * One step of Muon (Jordan et al. 2024), as part of a graph: Nesterov momentum with all its singular values brought near
 * 1, so that a layer learns as quickly in its faint directions as in its strong ones.
 */
import { constant, node, type Tensor } from './graph'
import { add, div, matmul, mul, sqrt, square, sub, sum } from './ops'

const MOMENTUM = 0.9
/** Steps keep their length however small the gradient, so without decay a long run's weights would only grow. */
const DECAY = 0.05
/** The quintic that lifts small singular values most steeply. It leaves them between about 0.7 and 1.2. */
const [LINEAR, CUBIC, QUINTIC] = [3.4445, -4.775, 2.0315]
const ITERATIONS = 5

/**
 * Each iteration multiplies the matrix by a polynomial of its Gram matrix. That is far smaller, where there are more rows
 * than columns, so the iterations are made on it alone.
 */
export function orthogonalised(matrix: Tensor): Tensor {
  const side = matrix.shape[1]
  const linear = constant(
    new Float32Array(side ** 2).map((_, at) => (at % (side + 1) === 0 ? LINEAR : 0)),
    [side, side],
  )
  const x = div(matrix, add(sqrt(sum(square(matrix))), 1e-20))
  let gram = node('Gemm', [x, x], { shape: [side, side] }, { transA: 1 })
  const factors = Array.from({ length: ITERATIONS }, () => {
    const factor = node('Gemm', [gram, gram, add(linear, mul(gram, CUBIC))], {}, { alpha: { float: QUINTIC } })
    gram = matmul(factor, matmul(gram, factor))
    return factor
  })
  return matmul(
    x,
    factors.reduce((product, factor) => matmul(product, factor)),
  )
}

export function muon(
  weights: Tensor,
  gradient: Tensor,
  momentum: Tensor,
  rate: Tensor,
): Record<'weights' | 'momentum', Tensor> {
  const next = add(mul(momentum, MOMENTUM), gradient)
  const direction = orthogonalised(add(gradient, mul(next, MOMENTUM)))
  return { weights: sub(weights, mul(add(direction, mul(weights, DECAY)), rate)), momentum: next }
}
