/** The inverse square root of a covariance, by Newton-Schulz iterations, which are all matrix products. */
import { ANY, input, type Tensor } from './graph'
import { add, div, matmul, mul, sqrt, square, sub, sum } from './ops'
import type { Program } from './runtime'

const ITERATIONS = 8
/** The root of the smallest eigenvalue, over the matrix's norm, for which the iterations are planned. */
const SMALLEST = 0.012

/** `(covariance + ridge identity)^(-1/2)` */
export function inverseRoot(covariance: Tensor, identity: Tensor, ridge: Tensor): Tensor {
  const matrix = add(covariance, mul(identity, ridge))
  const norm = mul(sqrt(sum(square(matrix))), 1.001)
  let root = div(matrix, norm)
  let inverse = identity
  // Chen and Chow's scaling (2014) lifts the small eigenvalues 2.6 times a step, where the plain iteration gives 1.5.
  for (let iteration = 0, low = SMALLEST; iteration < ITERATIONS; iteration++) {
    const scale = Math.sqrt(3 / (1 + low + low * low))
    const step = sub(mul(identity, 1.5 * scale), mul(matmul(inverse, root), 0.5 * scale ** 3))
    ;[root, inverse] = [matmul(root, step), matmul(step, inverse)]
    low = 0.5 * scale * low * (3 - (scale * low) ** 2)
  }
  return div(inverse, sqrt(norm))
}

export const INVERSE_ROOT: Program<'root'> = {
  key: 'inverse root',
  build: () =>
    Promise.resolve({
      root: inverseRoot(input('covariance', [ANY, ANY]), input('identity', [ANY, ANY]), input('ridge', [])),
    }),
}
