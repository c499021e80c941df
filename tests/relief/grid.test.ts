import { expect, test } from 'vitest'
import { boundsOf, distanceInside } from '../../src/engine/imaging/distance'
import { solveGrid } from '../../src/engine/imaging/poisson'
import { uniform } from '../../src/engine/imaging/random'
import { cellAt, createGrid, link } from '../../src/engine/imaging/screened-grid'
import { at, field } from './support'

test.each([
  [1, 1],
  [1, 9],
  [37, 22],
])('multigrid recovers known values on a %i x %i grid with holes and uneven weights', (width, height) => {
  const [grid, random] = [createGrid({ width, height }), uniform(1)]
  const truth = field(width, height, (x, y) => (x + y > 0 && random() < 0.15 ? NaN : 1 + random()))
  const cells = Array.from(truth.data, (_, pixel) => [pixel % width, Math.floor(pixel / width)]).filter(
    ([x, y]) => at(truth, x, y) > 0,
  )
  for (const [x, y] of cells) {
    grid.pull[cellAt(grid, x, y)] = 0.01
    grid.load[cellAt(grid, x, y)] += 0.01 * at(truth, x, y)
    for (const [u, v] of [
      [x + 1, y],
      [x, y + 1],
    ]) {
      if (u < width && at(truth, u, v) > 0)
        link(grid, cellAt(grid, x, y), cellAt(grid, u, v), 0.1 + 5 * random(), at(truth, u, v) - at(truth, x, y))
    }
  }
  const solution = solveGrid(grid, 1e-6)
  for (const [x, y] of cells) expect(solution[cellAt(grid, x, y)]).toBeCloseTo(at(truth, x, y), 3)
})

test('distances inside a hard-edged disc are true to a fraction of a pixel, up to their reach', () => {
  const inset = (x, y) => 25.3 - Math.hypot(x - 31.2, y - 29.6)
  const disc = field(64, 60, (x, y) => inset(x, y) > 0)
  const wanted = field(64, 60, (x, y) => Math.min(Math.max(inset(x, y), 0), 12))
  const errors = distanceInside(disc, 12).data.map((distance, pixel) => Math.abs(distance - wanted.data[pixel]))
  expect(Math.max(...errors)).toBeLessThan(0.45)
  expect(boundsOf(disc)).toEqual({ left: 6, top: 5, width: 51, height: 50 })
})

test('distances stay true far from the edge, where the fronts of two shapes meet', () => {
  const outset = (x, y) => Math.min(Math.hypot(x - 30.4, y - 40.2) - 14, Math.hypot(x - 170.7, y - 110.1) - 22)
  const ground = field(200, 150, (x, y) => outset(x, y) > 0)
  const wanted = field(200, 150, (x, y) => Math.min(Math.max(outset(x, y), 0), 90))
  const errors = distanceInside(ground, 90).data.map((distance, pixel) => Math.abs(distance - wanted.data[pixel]))
  // A hard mask's stairs alone are worth half a pixel.
  expect(Math.max(...errors)).toBeLessThan(0.6)
})
