/** Operations on plain lists of numbers. Iterative solvers spend their time in the first two. */

export function dot(a: Float32Array, b: Float32Array): number {
  let even = 0
  let odd = a.length % 2 ? a[a.length - 1] * b[a.length - 1] : 0
  for (let index = 1; index < a.length; index += 2) {
    even += a[index - 1] * b[index - 1]
    odd += a[index] * b[index]
  }
  return even + odd
}

/** `target = a + weight * b` */
export function combine(target: Float32Array, a: Float32Array, weight: number, b: Float32Array): Float32Array {
  for (let index = 0; index < target.length; index++) target[index] = a[index] + weight * b[index]
  return target
}

/** The index of the first of the largest. */
export function largestOf(values: ArrayLike<number>): number {
  let best = 0
  for (let index = 1; index < values.length; index++) if (values[index] > values[best]) best = index
  return best
}
