/** 3x3 matrices, row by row. */

export type Matrix = readonly number[]

export const IDENTITY: Matrix = [1, 0, 0, 0, 1, 0, 0, 0, 1]
const build = (entry: (row: number, column: number) => number): number[] =>
  IDENTITY.map((_, index) => entry(Math.floor(index / 3), index % 3))

export const transposed = (m: Matrix): Matrix => build((row, column) => m[3 * column + row])

export function product(...factors: Matrix[]): Matrix {
  return factors.reduce((a, b) => build((i, j) => a[3 * i] * b[j] + a[3 * i + 1] * b[3 + j] + a[3 * i + 2] * b[6 + j]))
}

export function transform(m: Matrix, [x, y, z]: readonly number[]): number[] {
  return [0, 3, 6].map((row) => m[row] * x + m[row + 1] * y + m[row + 2] * z)
}

export function inverse([a, b, c, d, e, f, g, h, i]: Matrix): Matrix {
  const [p, q, r] = [e * i - f * h, f * g - d * i, d * h - e * g]
  const k = 1 / (a * p + b * q + c * r)
  // prettier-ignore
  return [
    k * p, k * (c * h - b * i), k * (b * f - c * e),
    k * q, k * (a * i - c * g), k * (c * d - a * f),
    k * r, k * (b * g - a * h), k * (a * e - b * d),
  ]
}

/** Applies `change` to the eigenvalues of a symmetric matrix, found by Jacobi rotations. */
export function mapEigenvalues(symmetric: Matrix, change: (value: number) => number): Matrix {
  let [diagonal, vectors] = [symmetric, IDENTITY]
  for (let turn = 0; turn < 18; turn++) {
    const [p, q] = [turn % 3, (turn + 1) % 3]
    const angle = Math.atan((2 * diagonal[3 * p + q]) / (diagonal[4 * p] - diagonal[4 * q])) / 2 || 0
    const rotation = [...IDENTITY]
    rotation[4 * p] = rotation[4 * q] = Math.cos(angle)
    rotation[3 * p + q] = -(rotation[3 * q + p] = Math.sin(angle))
    diagonal = product(transposed(rotation), diagonal, rotation)
    vectors = product(vectors, rotation)
  }
  const changed = build((row, column) => (row === column ? change(diagonal[4 * row]) : 0))
  return product(vectors, changed, transposed(vectors))
}

/** Replaces each RGB triple by `matrix * triple + offset`. */
export function transformColours(colours: Float32Array, matrix: Matrix, offset: readonly number[] = [0, 0, 0]): void {
  const [a, b, c, d, e, f, g, h, i] = matrix
  const [u, v, w] = offset
  for (let at = 0; at < colours.length; at += 3) {
    const red = colours[at]
    const green = colours[at + 1]
    const blue = colours[at + 2]
    colours[at] = a * red + b * green + c * blue + u
    colours[at + 1] = d * red + e * green + f * blue + v
    colours[at + 2] = g * red + h * green + i * blue + w
  }
}
