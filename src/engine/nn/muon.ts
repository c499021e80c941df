/**
 * One step of Muon (Jordan et al. 2024), as part of a graph: Nesterov momentum with all its singular values brought near
 * 1, so that a layer learns as quickly in its faint directions as in its strong ones.
 */
import type { Tensor } from './graph'
import { add, div, matmul, mul, sqrt, square, sub, sum, transpose } from './ops'

const MOMENTUM = 0.9
/** Steps keep their length however small the gradient, so without decay a long run's weights would only grow. */
const DECAY = 0.05
/** The quintic that lifts small singular values most steeply. It leaves them between about 0.7 and 1.2. */
const [LINEAR, CUBIC, QUINTIC] = [3.4445, -4.775, 2.0315]
const ITERATIONS = 5

/** Quickest for a matrix with more rows than columns. */
export function orthogonalised(matrix: Tensor): Tensor {
  let x = div(matrix, add(sqrt(sum(square(matrix))), 1e-20))
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const gram = matmul(transpose(x), x)
    x = add(mul(x, LINEAR), matmul(x, add(mul(gram, CUBIC), mul(matmul(gram, gram), QUINTIC))))
  }
  return x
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
