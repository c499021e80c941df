/**
 * Screened Poisson systems on any part of a pixel grid. They are solved by conjugate gradients, preconditioned by a
 * V-cycle that merges 2x2 cells and smooths red and black cells in turn.
 */
import type { Size } from './image'

/**
 * The system `pull x + sum over neighbours of weight (x - neighbour) = load`. The arrays have a border of unused cells,
 * so index them through `cellAt`. A cell with no weight and no pull is no part of the system.
 */
export interface Grid extends Size {
  stride: number
  /** The weights toward the next cell to the right, and the next cell down. */
  right: Float32Array
  down: Float32Array
  pull: Float32Array
  load: Float32Array
}

export function createGrid({ width, height }: Size): Grid {
  const cells = (): Float32Array => new Float32Array((width + 2) * (height + 2))
  return { width, height, stride: width + 2, right: cells(), down: cells(), pull: cells(), load: cells() }
}

export const cellAt = ({ stride }: Grid, x: number, y: number): number => (y + 1) * stride + x + 1

/** Adds the term `weight (x[to] - x[from] - rise)^2`. `to` is the cell to the right of `from`, or the one below. */
export function link(grid: Grid, from: number, to: number, weight: number, rise: number): void {
  if (to === from + 1) grid.right[from] = weight
  else grid.down[from] = weight
  grid.load[from] -= weight * rise
  grid.load[to] += weight * rise
}

interface Level extends Grid {
  /** Of the diagonal. */
  inverse: Float32Array
  /** For each row, the first column in use and the one after the last. */
  spans: Int32Array
  answer: Float32Array
  coarser?: Level
}

/** Summed weights would make a coarse cell twice as stiff as the smooth surface that it stands for. */
const COARSE_WEIGHT = 0.5

function levelOf(grid: Grid): Level {
  const { width, height, stride, right, down, pull } = grid
  const [inverse, answer] = [new Float32Array(pull.length), new Float32Array(pull.length)]
  const spans = new Int32Array(2 * height)
  const coarse = createGrid({ width: Math.ceil(width / 2), height: Math.ceil(height / 2) })
  const prepareRow = (y: number, row: number, merged: number): void => {
    let [first, end] = [0, 0]
    for (let x = 0, at = row; x < width; x++, at++) {
      const diagonal = pull[at] + right[at] + right[at - 1] + down[at] + down[at - stride]
      if (diagonal === 0) continue
      inverse[at] = 1 / diagonal
      if (end === 0) first = x
      end = x + 1
      coarse.pull[merged + (x >> 1)] += pull[at]
      if (x & 1) coarse.right[merged + (x >> 1)] += COARSE_WEIGHT * right[at]
      if (y & 1) coarse.down[merged + (x >> 1)] += COARSE_WEIGHT * down[at]
    }
    spans[2 * y] = first
    spans[2 * y + 1] = end
  }
  for (let y = 0; y < height; y++) prepareRow(y, cellAt(grid, 0, y), cellAt(coarse, 0, y >> 1))
  return { ...grid, inverse, spans, answer, coarser: width * height > 1 ? levelOf(coarse) : undefined }
}

const [RED, BLACK] = [0, 1]

const firstOf = ({ spans }: Level, y: number, colour: number): number =>
  spans[2 * y] + ((spans[2 * y] + y + colour) & 1)

/** Gauss-Seidel on the cells of one colour in one row. */
function relax(level: Level, y: number, colour: number): void {
  const { stride, right, down, load, inverse, answer, spans } = level
  const row = cellAt(level, 0, y)
  for (let at = row + firstOf(level, y, colour), end = row + spans[2 * y + 1]; at < end; at += 2) {
    const across = right[at] * answer[at + 1] + right[at - 1] * answer[at - 1]
    answer[at] =
      inverse[at] * (load[at] + across + down[at] * answer[at + stride] + down[at - stride] * answer[at - stride])
  }
}

/** `relax` for red cells whose neighbours are all zero. */
function begin(level: Level, y: number): void {
  const { load, inverse, answer, spans } = level
  const row = cellAt(level, 0, y)
  for (let at = row + firstOf(level, y, RED), end = row + spans[2 * y + 1]; at < end; at += 2)
    answer[at] = inverse[at] * load[at]
}

/** After one sweep from zero, only red cells have a residual, and it is what their neighbours have since become. */
function restrict(level: Level, coarser: Level, y: number): void {
  const { stride, right, down, answer, spans } = level
  const row = cellAt(level, 0, y)
  const first = firstOf(level, y, RED)
  const { load } = coarser
  for (
    let at = row + first, to = cellAt(coarser, first >> 1, y >> 1), end = row + spans[2 * y + 1];
    at < end;
    at += 2
  ) {
    const across = right[at] * answer[at + 1] + right[at - 1] * answer[at - 1]
    load[to++] += across + down[at] * answer[at + stride] + down[at - stride] * answer[at - stride]
  }
}

/** Black cells are left out, as the next sweep overwrites them. */
function prolong(level: Level, coarser: Level, y: number): void {
  const { answer, spans } = level
  const row = cellAt(level, 0, y)
  const first = firstOf(level, y, RED)
  const coarse = coarser.answer
  for (let at = row + first, to = cellAt(coarser, first >> 1, y >> 1), end = row + spans[2 * y + 1]; at < end; at += 2)
    answer[at] += coarse[to++]
}

/** Estimates `answer` from `load`. Each step trails the one before by a row, so that the rows are still in the cache. */
function cycle(level: Level): void {
  const { coarser, height } = level
  if (!coarser) return begin(level, 0)
  coarser.load.fill(0)
  for (let y = 0; y < height + 2; y++) {
    if (y < height) begin(level, y)
    if (y >= 1 && y <= height) relax(level, y - 1, BLACK)
    if (y >= 2) restrict(level, coarser, y - 2)
  }
  cycle(coarser)
  for (let y = 0; y < height + 2; y++) {
    if (y < height) prolong(level, coarser, y)
    if (y >= 1 && y <= height) relax(level, y - 1, BLACK)
    if (y >= 2) relax(level, y - 2, RED)
  }
}

/** Runs `work` over the cells in use, a row at a time, and sums what it returns. */
function overRows(level: Level, work: (start: number, end: number) => number): number {
  let sum = 0
  for (let y = 0; y < level.height; y++)
    sum += work(cellAt(level, level.spans[2 * y], y), cellAt(level, level.spans[2 * y + 1], y))
  return sum
}

const MOST_ITERATIONS = 100

/**
 * The solution, indexed as the grid is. It takes one more step once the error in its slopes is below `tolerance`, as a
 * share of them; a step leaves about a fifth of the error. Every connected part needs some pull. Overwrites the load.
 */
export function solveGrid(grid: Grid, tolerance = 0.01): Float32Array {
  const level = levelOf(grid)
  const { stride, right, down, pull, load: residual, answer } = level
  const [solution, direction] = [new Float32Array(pull.length), new Float32Array(pull.length)]
  const measure = (start: number, end: number): number => {
    let sum = 0
    for (let at = start; at < end; at++) sum += residual[at] * answer[at]
    return sum
  }
  const turn = (start: number, end: number, kept: number): number => {
    for (let at = start; at < end; at++) direction[at] = answer[at] + kept * direction[at]
    return 0
  }
  // In differences, since float32 would lose a small pull in the sum of a diagonal.
  const multiply = (start: number, end: number): number => {
    let sum = 0
    for (let at = start; at < end; at++) {
      const here = direction[at]
      const across = right[at] * (here - direction[at + 1]) + right[at - 1] * (here - direction[at - 1])
      const along = down[at] * (here - direction[at + stride]) + down[at - stride] * (here - direction[at - stride])
      sum += here * (answer[at] = pull[at] * here + across + along)
    }
    return sum
  }
  const advance = (start: number, end: number, step: number): number => {
    for (let at = start; at < end; at++) {
      solution[at] += step * direction[at]
      residual[at] -= step * answer[at]
    }
    return 0
  }

  for (let iteration = 0, first = 0, last = Infinity; iteration < MOST_ITERATIONS; iteration++) {
    cycle(level)
    const error = overRows(level, measure)
    first ||= error
    if (!(error > 0)) break
    overRows(level, (start, end) => turn(start, end, error / last))
    const step = error / overRows(level, multiply)
    overRows(level, (start, end) => advance(start, end, step))
    if (error < tolerance ** 2 * first) break
    last = error
  }
  return solution
}
