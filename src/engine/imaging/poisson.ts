/** Solves a screened Poisson system by conjugate gradients, preconditioned by a multigrid cycle. */
import { cycle, levelOf, type Level } from './multigrid'
import { cellAt, type Grid } from './screened-grid'

/** Calls `visit` with the ends of the cells in use on each row. */
function overRows(level: Level, visit: (start: number, end: number) => void): void {
  const { height, spans } = level
  for (let y = 0; y < height; y++) visit(cellAt(level, spans[2 * y], y), cellAt(level, spans[2 * y + 1], y))
}

function sumOverRows(level: Level, term: (start: number, end: number) => number): number {
  let sum = 0
  overRows(level, (start, end) => (sum += term(start, end)))
  return sum
}

function inner(level: Level, a: Float32Array, b: Float32Array): number {
  return sumOverRows(level, (start, end) => {
    let sum = 0
    for (let at = start; at < end; at++) sum += a[at] * b[at]
    return sum
  })
}

/** `target = a + weight * b` */
function combine(level: Level, target: Float32Array, a: Float32Array, weight: number, b: Float32Array): void {
  overRows(level, (start, end) => {
    for (let at = start; at < end; at++) target[at] = a[at] + weight * b[at]
  })
}

/**
 * Stores the system's matrix times `x` in `product`, and returns that times `x` again. It works in differences, since
 * float32 would lose a small pull in the sum of a diagonal.
 */
function multiply(level: Level, x: Float32Array, product: Float32Array): number {
  const { stride, right, down, pull } = level
  return sumOverRows(level, (start, end) => {
    let sum = 0
    for (let at = start; at < end; at++) {
      const here = x[at]
      const across = right[at] * (here - x[at + 1]) + right[at - 1] * (here - x[at - 1])
      const along = down[at] * (here - x[at + stride]) + down[at - stride] * (here - x[at - stride])
      sum += here * (product[at] = pull[at] * here + across + along)
    }
    return sum
  })
}

const MOST_ITERATIONS = 100

/**
 * The solution, indexed as the grid is. It takes one more step once the error in its slopes is below `tolerance`, as a
 * share of them; a step leaves about a fifth of the error. Every connected part needs some pull. Overwrites the load.
 */
export function solveGrid(grid: Grid, tolerance = 0.01): Float32Array {
  const level = levelOf(grid)
  // A cycle turns the load, which serves as the residual, into the answer. Once used, the answer's room holds the product.
  const { load: residual, answer } = level
  const solution = new Float32Array(residual.length)
  const direction = new Float32Array(residual.length)
  for (let iteration = 0, first = 0, last = Infinity; iteration < MOST_ITERATIONS; iteration++) {
    cycle(level)
    const error = inner(level, residual, answer)
    first ||= error
    if (!(error > 0)) break
    combine(level, direction, answer, error / last, direction)
    const step = error / multiply(level, direction, answer)
    combine(level, solution, solution, step, direction)
    if (error < tolerance ** 2 * first) break
    combine(level, residual, residual, -step, answer)
    last = error
  }
  return solution
}
