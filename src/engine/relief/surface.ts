/**
 * The relief's surface (Wang 2020, eq. 6.6). Local shaping gives each pair of neighbouring pixels the rise that their
 * normals ask for. Global blending finds the heights nearest to all those rises, and to one level.
 */
import type { SurfaceSettings } from '../../shared/relief'
import { INSIDE, rampInside } from '../imaging/distance'
import { createImage, type Image } from '../imaging/image'
import { solveGrid } from '../imaging/poisson'
import { cellAt, createGrid, link, type Grid } from '../imaging/screened-grid'
import { fillsFrame, overFigure, spanOf, type Shape } from './shape'
import { slopeFactor, type Tilts } from './tilts'

export interface Relief {
  /** From 0 on the plate to 1 at the highest point. */
  heights: Image
  /** From 0 on the plate to 1 inside the figure's bevel. */
  figure: Image
  outline: Image
}

/** At the thesis's lambda_b of 0.05, forms wider than 0.3 of the figure are levelled. */
const USUAL = { flatness: 0.05, reach: 0.3 }
/** The outline is drawn to one level as if by a skirt this share of the figure wide. Pinning it would raise lips. */
const SKIRT = 0.05
/** How much stiffer a plane face is. */
const PLANE_WEIGHT = 60

function systemOf(shape: Shape, { data: normals }: Tilts, { flatness, structureGain }: SurfaceSettings): Grid {
  const { width, height, bounds } = shape
  const [inside, steps, planes] = [shape.outline.data, shape.steps?.data, shape.planes?.data]
  const grid = createGrid(bounds)
  const span = spanOf(shape)
  const flat = Math.max(flatness / USUAL.flatness, 1e-3)
  const pull = flat / (USUAL.reach * span) ** 2
  const edgePull = Math.min(flat, 1) / (1 + SKIRT * span)
  const join = (from: number, to: number, axis: number, cell: number, next: number, rise: number): void => {
    const weight = planes ? 1 + PLANE_WEIGHT * Math.min(planes[from], planes[to]) : 1
    link(grid, cell, next, weight, steps ? rise + structureGain * steps[2 * from + axis] : rise)
  }
  const slopesAbove = new Float32Array(width)
  overFigure(shape, (start, end, y) => {
    let slopeBefore = 0
    let x = start - y * width
    for (let pixel = start, cell = cellAt(grid, x - bounds.left, y - bounds.top); pixel < end; pixel++, cell++, x++) {
      const factor = slopeFactor(normals[2 * pixel], normals[2 * pixel + 1])
      const across = factor * normals[2 * pixel]
      const down = factor * normals[2 * pixel + 1]
      let edges = 0
      if (pixel > start) join(pixel - 1, pixel, 0, cell - 1, cell, (slopeBefore + across) / 2)
      else if (x > 0) edges++
      if (y > 0 && inside[pixel - width] >= INSIDE)
        join(pixel - width, pixel, 1, cell - grid.stride, cell, (slopesAbove[x] + down) / 2)
      else if (y > 0) edges++
      if (pixel === end - 1 && x < width - 1) edges++
      if (y < height - 1 && inside[pixel + width] < INSIDE) edges++
      grid.pull[cell] = pull + edges * edgePull
      slopeBefore = across
      slopesAbove[x] = down
    }
  })
  return grid
}

/** Heights in pixels, about 0, inside the outline. */
function blend(shape: Shape, normals: Tilts, settings: SurfaceSettings): Image {
  const { width, bounds } = shape
  const grid = systemOf(shape, normals, settings)
  const solution = solveGrid(grid)
  const heights = createImage(shape, 1)
  overFigure(shape, (start, end, y) => {
    const cell = cellAt(grid, start - y * width - bounds.left, y - bounds.top)
    heights.data.set(solution.subarray(cell, cell + end - start), start)
  })
  return heights
}

/** The lowest height, the highest, and the one that a two-hundredth of the figure lies below. */
function levelsOf(shape: Shape, { data }: Image): { lowest: number; low: number; highest: number } {
  const step = Math.ceil(spanOf(shape) ** 2 / 40_000)
  const some: number[] = []
  const range = Float64Array.of(Infinity, -Infinity)
  let skipped = 0
  overFigure(shape, (start, end) => {
    for (let at = start; at < end; at++) {
      if (data[at] < range[0]) range[0] = data[at]
      if (data[at] > range[1]) range[1] = data[at]
    }
    for (skipped += start; skipped < end; skipped += step) some.push(data[skipped])
    skipped -= end
  })
  return { lowest: range[0], low: Float32Array.from(some).sort()[Math.floor(some.length / 200)], highest: range[1] }
}

/** Heights that differ by less than this share of the figure are a plane, and their noise is not magnified. */
const LEVEL = 1e-5
const NARROWEST_BEVEL = 2

export function surfaceOf(shape: Shape, normals: Tilts, settings: SurfaceSettings): Relief {
  const { outline } = shape
  const span = spanOf(shape)
  const heights = blend(shape, normals, settings)
  const figure = rampInside(outline, Math.max(NARROWEST_BEVEL, (settings.bevel / 100) * span))
  const { lowest, low, highest } = levelsOf(shape, heights)
  const [floor, lift] = fillsFrame(outline) ? [lowest, 0] : [low, settings.lift]
  const { data } = heights
  const level = highest - floor < LEVEL * span
  const scale = (1 - lift) / (highest - floor)
  const peak = Float64Array.of(0)
  overFigure(shape, (start, end) => {
    for (let at = start; at < end; at++) {
      const rise = level ? 1 - lift : (data[at] - floor) * scale
      // The few points below the floor near the plate but never reach it.
      data[at] = figure.data[at] * (rise >= 0 ? lift + rise : (lift * lift) / (lift - rise))
      if (data[at] > peak[0]) peak[0] = data[at]
    }
  })
  // The highest point may have lain in the bevel.
  if (peak[0] > 0 && peak[0] !== 1) for (let at = 0; at < data.length; at++) data[at] /= peak[0]
  return { heights, figure, outline }
}
