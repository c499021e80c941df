/** Lays a form out flat, so that detail drawn on the flat wraps around it. */
import { INSIDE } from '../imaging/distance'
import { createImage, longSide, withinArea, type Image } from '../imaging/image'
import { solveGrid } from '../imaging/poisson'
import { pointSample } from '../imaging/resample'
import { cellAt, cellsOfRow, createGrid, link, overNeighbours } from '../imaging/screened-grid'
import { slopeFactor, type Tilts } from './tilts'

const PIXELS = 128 ** 2
/** Outside the figure the shifts only carry on smoothly. */
const OUTSIDE_WEIGHT = 0.01

/**
 * How far each point of a small grid over the frame shifts, in shares of the frame's long side. Where the slope is g,
 * lengths on the surface are those in the picture times sqrt(I + g g'). The shifts' gradients are fitted to that, less I.
 */
export function unroll(structure: Tilts, outline: Image): Image {
  const size = withinArea(structure, PIXELS)
  const { width, height } = size
  const side = longSide(size)
  const [tilts, inside] = [pointSample(structure, size).data, pointSample(outline, size).data]
  const stretch = (pixel: number, i: number, j: number): number => {
    const factor = slopeFactor(tilts[2 * pixel], tilts[2 * pixel + 1]) ** 2
    const steepness = factor * (tilts[2 * pixel] ** 2 + tilts[2 * pixel + 1] ** 2)
    return (factor * tilts[2 * pixel + i] * tilts[2 * pixel + j]) / (1 + Math.sqrt(1 + steepness))
  }
  const shifts = createImage(size, 2)
  for (const axis of [0, 1]) {
    const grid = createGrid(size)
    for (let y = 0, pixel = 0; y < height; y++) {
      const pull = cellsOfRow(grid, grid.pull, y)
      for (let x = 0; x < width; x++, pixel++) pull[x] = Math.max(inside[pixel], OUTSIDE_WEIGHT) / side ** 2
    }
    overNeighbours(grid, (from, to, cell, next, along) => {
      const weight = Math.min(inside[from], inside[to]) >= INSIDE ? 1 : OUTSIDE_WEIGHT
      link(grid, cell, next, weight, (stretch(from, axis, along) + stretch(to, axis, along)) / (2 * side))
    })
    const solution = solveGrid(grid, 0.05)
    for (let y = 0, at = axis; y < height; y++)
      for (let x = 0; x < width; x++, at += 2) shifts.data[at] = solution[cellAt(grid, x, y)]
  }
  return shifts
}
