/** Symmetric matrices whose entries all lie near the diagonal. */

export interface Banded {
  size: number
  /** How far from the diagonal an entry may lie. */
  reach: number
  /** The lower half. Index it through `entryAt`. */
  entries: Float64Array
}

export const createBanded = (size: number, reach: number): Banded => ({
  size,
  reach,
  entries: new Float64Array(size * (reach + 1)),
})

/** `column` is at most `row`. */
export const entryAt = ({ reach }: Banded, row: number, column: number): number => (row + 1) * reach + column

/** Adds `weight` times the outer product of a sparse vector with itself. `indices` rise, and count from `first`. */
export function addSquare(
  matrix: Banded,
  first: number,
  indices: readonly number[],
  values: ArrayLike<number>,
  weight: number,
): void {
  const { entries } = matrix
  for (let i = 0; i < indices.length; i++) {
    const row = entryAt(matrix, first + indices[i], first)
    const scaled = weight * values[i]
    for (let j = 0; j <= i; j++) entries[row + indices[j]] += scaled * values[j]
  }
}

export function multiply(matrix: Banded, x: Float32Array): Float64Array {
  const { size, reach, entries } = matrix
  const product = new Float64Array(size)
  for (let row = 0; row < size; row++) {
    const at = entryAt(matrix, row, 0)
    const own = x[row]
    let sum = entries[at + row] * own
    for (let column = Math.max(0, row - reach); column < row; column++) {
      sum += entries[at + column] * x[column]
      product[column] += entries[at + column] * own
    }
    product[row] += sum
  }
  return product
}

/** Overwrites a positive definite matrix with its Cholesky factor. */
export function factorise(matrix: Banded): void {
  const { size, reach, entries } = matrix
  for (let row = 0; row < size; row++) {
    const at = entryAt(matrix, row, 0)
    const first = Math.max(0, row - reach)
    for (let column = first; column <= row; column++) {
      const other = entryAt(matrix, column, 0)
      let rest = entries[at + column]
      for (let k = first; k < column; k++) rest -= entries[at + k] * entries[other + k]
      entries[at + column] = column < row ? rest / entries[other + column] : Math.sqrt(rest)
    }
  }
}

/** Overwrites `x` with the solution of the system that has this `factor`. */
export function solveInPlace(factor: Banded, x: Float32Array): void {
  const { size, reach, entries } = factor
  const work = new Float64Array(x)
  for (let row = 0; row < size; row++) {
    const at = entryAt(factor, row, 0)
    let rest = work[row]
    for (let column = Math.max(0, row - reach); column < row; column++) rest -= entries[at + column] * work[column]
    work[row] = rest / entries[at + row]
  }
  for (let row = size - 1; row >= 0; row--) {
    const at = entryAt(factor, row, 0)
    const value = (x[row] = work[row] / entries[at + row])
    for (let column = Math.max(0, row - reach); column < row; column++) work[column] -= entries[at + column] * value
  }
}
