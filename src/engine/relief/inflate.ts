/** Gives an outline a body. */
import { INSIDE } from '../imaging/distance'
import { boxBlur } from '../imaging/guided-filter'
import { createImage, mapValues, rowOf, type Image } from '../imaging/image'
import { solveGrid } from '../imaging/poisson'
import { cellsOfRow, createGrid, link, overNeighbours } from '../imaging/screened-grid'
import { extremesOf } from './shape'

/** A membrane under even pressure, held at an outline but not at the frame, which it must not fill: -laplacian(u) = 4. */
export function membraneOf({ width, height, data }: Image): Image {
  const grid = createGrid({ width, height })
  for (let y = 0, pixel = 0; y < height; y++) {
    const load = cellsOfRow(grid, grid.load, y)
    for (let x = 0; x < width; x++, pixel++) if (data[pixel] >= INSIDE) load[x] = 4
  }
  overNeighbours(grid, (pixel, other, cell, next) => {
    const inside = data[pixel] >= INSIDE
    if (inside && data[other] >= INSIDE) link(grid, cell, next, 1, 0)
    else if (inside) grid.pull[cell] += 2
    else if (data[other] >= INSIDE) grid.pull[next] += 2
  })
  const solution = solveGrid(grid, 1e-3)
  const result = createImage(grid, 1)
  for (let y = 0; y < height; y++) rowOf(result, y).set(cellsOfRow(grid, solution, y))
  // A root would turn each stair of the outline into a ridge.
  return boxBlur(boxBlur(result, 1), 1)
}

/**
 * Heights in pixels. The membrane's root makes a disc a dome and a limb a bolster. Less `roundness` levels the
 * thickest parts first, so that thin ones are not dwarfed.
 */
export function inflate(membrane: Image, roundness: number): Image {
  const ceiling = roundness * Math.sqrt(extremesOf(membrane)[1]) + 1e-6
  return mapValues(membrane, (u) => ceiling * Math.tanh(Math.sqrt(Math.max(u, 0) + 1) / ceiling / 2))
}
