/** A screened Poisson system on any part of a pixel grid. `poisson.ts` solves it. */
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

/** Calls `visit` with each pixel and its neighbour to the right (axis 0) or below (axis 1), and then with their cells. */
export function overNeighbours(
  grid: Grid,
  visit: (pixel: number, other: number, cell: number, next: number, axis: 0 | 1) => void,
): void {
  const { width, height, stride } = grid
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0, cell = cellAt(grid, 0, y); x < width; x++, pixel++, cell++) {
      if (x < width - 1) visit(pixel, pixel + 1, cell, cell + 1, 0)
      if (y < height - 1) visit(pixel, pixel + width, cell, cell + stride, 1)
    }
  }
}

/** The part of one of a grid's arrays that lies on row `y`. */
export const cellsOfRow = (grid: Grid, values: Float32Array, y: number): Float32Array =>
  values.subarray(cellAt(grid, 0, y), cellAt(grid, grid.width, y))
