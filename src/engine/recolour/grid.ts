/**
 * A bilateral grid of colour corrections (Chen et al. 2016): an offset per cell of place and brightness, over one
 * matrix. It varies slowly across the frame, so it applies at any size and cannot invent an edge.
 */
import { luma } from '../imaging/colour'
import type { Size } from '../imaging/image'
import { colourMoments } from './grade'

export const BINS = 8
export const MATRIX_LENGTH = 9

export interface Grid {
  /** Nodes along each side of the frame. */
  side: number
  /** The matrix, then the offsets as rows x columns x brightness x RGB. */
  values: Float32Array
  /** The grid sees colours less `centre`, times `gain`, so that it suits a misty region as well as a bold one. */
  centre: Float64Array
  gain: number
}

/** A stretch of one row of a picture of `size`. */
export interface Run {
  size: Size
  y: number
  x: number
}

export const gridLength = (side: number): number => MATRIX_LENGTH + side * side * BINS * 3

/** The bins span this many standard deviations of brightness. */
const SPAN = 4.5

/** A grid that changes nothing, scaled to a sample of the colours that it will see. */
export function neutralGrid(side: number, colours: Float32Array): Grid {
  const { mean, covariance } = colourMoments(colours)
  const deviation = Math.sqrt(Math.max(0, covariance[0] + covariance[4] + covariance[8]) / 3)
  return {
    side,
    values: new Float32Array(gridLength(side)),
    centre: Float64Array.from(mean),
    gain: 1 / Math.max(deviation, 0.05),
  }
}

/** The two rows of nodes around a run, and how far it lies toward the second. */
function rowsAround({ side, values }: Grid, { y, size }: Run): [Float32Array, Float32Array, number] {
  const place = ((y + 0.5) / size.height) * (side - 1)
  const length = side * BINS * 3
  const start = MATRIX_LENGTH + Math.floor(place) * length
  return [values.subarray(start, start + length), values.subarray(start + length, start + 2 * length), place % 1]
}

const NEXT_COLUMN = BINS * 3
const row = new Float64Array(64 * NEXT_COLUMN)

/** A pixel's place among the bins, from its colour as the grid sees it. */
function depthOf(r: number, g: number, b: number): number {
  const level = luma(r, g, b) * ((BINS - 1) / SPAN) + (BINS - 1) / 2
  return level < 0 ? 0 : level > BINS - 1.001 ? BINS - 1.001 : level
}

/** A wide picture is cut into this many slices, each of which uses one column of the grid: it hardly changes there. */
const SLICES = 200
const column = new Float64Array(NEXT_COLUMN)

/** Corrects the RGB triples from `start` to `end` by `column`. This is the inner loop of a full-size picture. */
function applyColumn(colours: Float32Array, start: number, end: number, { centre, gain, values: m }: Grid): void {
  for (let at = start; at < end; at += 3) {
    const r = (colours[at] - centre[0]) * gain
    const g = (colours[at + 1] - centre[1]) * gain
    const b = (colours[at + 2] - centre[2]) * gain
    const depth = depthOf(r, g, b)
    const up = depth - (depth | 0)
    const i = 3 * (depth | 0)
    colours[at] += m[0] * r + m[1] * g + (m[2] * b + column[i]) + up * (column[i + 3] - column[i])
    colours[at + 1] += m[3] * r + m[4] * g + (m[5] * b + column[i + 1]) + up * (column[i + 4] - column[i + 1])
    colours[at + 2] += m[6] * r + m[7] * g + (m[8] * b + column[i + 2]) + up * (column[i + 5] - column[i + 2])
  }
}

/** In place. */
export function applyGrid(colours: Float32Array, grid: Grid, run: Run): void {
  const [above, below, t] = rowsAround(grid, run)
  for (let index = 0; index < above.length; index++) row[index] = above[index] + t * (below[index] - above[index])
  const slice = 3 * Math.max(1, Math.floor(run.size.width / SLICES))
  for (let start = 0; start < colours.length; start += slice) {
    const end = Math.min(colours.length, start + slice)
    const place = ((run.x + (start + end) / 6) * (grid.side - 1)) / run.size.width
    const right = place - (place | 0)
    for (let index = 0, i = (place | 0) * NEXT_COLUMN; index < NEXT_COLUMN; index++, i++)
      column[index] = row[i] + right * (row[i + NEXT_COLUMN] - row[i])
    applyColumn(colours, start, end, grid)
  }
}

/** The transpose of `applyGrid`: adds to the values of `sums` what a `gradient` in the corrected `colours` asks of them. */
export function splatGradient(sums: Grid, colours: Float32Array, gradient: Float32Array, run: Run): void {
  const [above, below, t] = rowsAround(sums, run)
  const { centre, gain, values } = sums
  const seen = new Float64Array(3)
  row.fill(0, 0, above.length)
  for (let at = 0, x = run.x + 0.5; at < colours.length; at += 3, x++) {
    for (let c = 0; c < 3; c++) seen[c] = (colours[at + c] - centre[c]) * gain
    const place = (x * (sums.side - 1)) / run.size.width
    const depth = depthOf(seen[0], seen[1], seen[2])
    const up = depth - (depth | 0)
    for (let c = 0, i = (place | 0) * NEXT_COLUMN + (depth | 0) * 3; c < 3; c++, i++) {
      const toRight = gradient[at + c] * (place - (place | 0))
      const toLeft = gradient[at + c] - toRight
      row[i] += toLeft * (1 - up)
      row[i + 3] += toLeft * up
      row[i + NEXT_COLUMN] += toRight * (1 - up)
      row[i + NEXT_COLUMN + 3] += toRight * up
      for (let from = 0; from < 3; from++) values[3 * c + from] += seen[from] * gradient[at + c]
    }
  }
  for (let index = 0; index < above.length; index++) {
    above[index] += (1 - t) * row[index]
    below[index] += t * row[index]
  }
}
