/** One V-cycle on a screened Poisson system. It merges 2x2 cells, and smooths red and black cells in turn. */
import { cellAt, createGrid, type Grid } from './screened-grid'

/** A grid with what a cycle needs of it, and the ever coarser grids below it. */
export interface Level extends Grid {
  /** Of the diagonal. */
  inverse: Float32Array
  /** For each row, the first column in use and the one after the last. */
  spans: Int32Array
  /** What a cycle leaves. */
  answer: Float32Array
  coarser?: Level
}

/** Summed weights would make a coarse cell twice as stiff as the smooth surface that it stands for. */
const COARSE_WEIGHT = 0.5

export function levelOf(grid: Grid): Level {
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

/** The first column in use on row `y` that has this colour. */
const firstOf = ({ spans }: Level, y: number, colour: number): number =>
  spans[2 * y] + ((spans[2 * y] + y + colour) & 1)

const startOf = (level: Level, y: number, colour: number): number => cellAt(level, firstOf(level, y, colour), y)
const endOf = (level: Level, y: number): number => cellAt(level, level.spans[2 * y + 1], y)

/** The cell of `coarser` that the first red cell of row `y` is part of. The next red cell is part of the next. */
const mergedOf = (level: Level, coarser: Level, y: number): number =>
  cellAt(coarser, firstOf(level, y, RED) >> 1, y >> 1)

/** Gauss-Seidel on the cells of one colour in one row. */
function relax(level: Level, y: number, colour: number): void {
  const { stride, right, down, load, inverse, answer } = level
  for (let at = startOf(level, y, colour), end = endOf(level, y); at < end; at += 2) {
    const across = right[at] * answer[at + 1] + right[at - 1] * answer[at - 1]
    answer[at] =
      inverse[at] * (load[at] + across + down[at] * answer[at + stride] + down[at - stride] * answer[at - stride])
  }
}

/** `relax` for red cells whose neighbours are all zero. */
function begin(level: Level, y: number): void {
  const { load, inverse, answer } = level
  for (let at = startOf(level, y, RED), end = endOf(level, y); at < end; at += 2) answer[at] = inverse[at] * load[at]
}

/** After one sweep from zero, only red cells have a residual, and it is what their neighbours have since become. */
function restrict(level: Level, coarser: Level, y: number): void {
  const { stride, right, down, answer } = level
  const { load } = coarser
  let to = mergedOf(level, coarser, y)
  for (let at = startOf(level, y, RED), end = endOf(level, y); at < end; at += 2) {
    const across = right[at] * answer[at + 1] + right[at - 1] * answer[at - 1]
    load[to++] += across + down[at] * answer[at + stride] + down[at - stride] * answer[at - stride]
  }
}

/** Black cells are left out, as the next sweep overwrites them. */
function prolong(level: Level, coarser: Level, y: number): void {
  const [fine, coarse] = [level.answer, coarser.answer]
  let from = mergedOf(level, coarser, y)
  for (let at = startOf(level, y, RED), end = endOf(level, y); at < end; at += 2) fine[at] += coarse[from++]
}

/** Estimates `answer` from `load`. Each step trails the one before by a row, so that the rows are still in the cache. */
export function cycle(level: Level): void {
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
