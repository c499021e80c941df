/** Features place a part to within a cell. Edges that then lie close, and run the same way, place it to the pixel. */
import { boxBlur } from '../imaging/guided-filter'
import { areaOf, createImage, mapValues, scaled, type Image, type Size } from '../imaging/image'
import { resize } from '../imaging/resample'
import type { Anchor } from './solve'
import { centreOf } from './volume'

/** In pixels of the copies that are compared: a cell's side, and how far an edge is sought. */
const [CELL, REACH] = [6, 6]
/** Fainter edges than this, as a squared change of colour, count for little. */
const FAINT = 1e-3
/** How much more say a shift has for correlating better. */
const SHARPNESS = 25
/** What a picture's edges would weigh if all agreed perfectly, against 1 for its features. */
const FULL_WEIGHT = 20

/** Each pixel's edge as a vector at twice its angle, so that which side is the darker does not matter. */
export function edgesOf(picture: Image, grid: Size): Image {
  const { width, height, data } = resize(picture, scaled(grid, CELL), 'linear')
  const [edges, energy] = [2, 1].map((channels) => createImage({ width, height }, channels))
  for (let y = 1; y < height - 1; y++) {
    for (let pixel = y * width + 1; pixel < (y + 1) * width - 1; pixel++) {
      for (let at = 3 * pixel; at < 3 * pixel + 3; at++) {
        const across = data[at + 3] - data[at - 3]
        const down = data[at + 3 * width] - data[at - 3 * width]
        edges.data[2 * pixel] += across * across - down * down
        edges.data[2 * pixel + 1] += 2 * across * down
        energy.data[pixel] += across * across + down * down
      }
    }
  }
  const around = boxBlur(energy, CELL).data
  const evened = mapValues(edges, (value, at) => value / (energy.data[at >> 1] + around[at >> 1] + FAINT))
  return boxBlur(evened, 1)
}

/** Per cell, the mean product of `a` with `b` shifted, over that cell and those around it. */
function overlap(a: Image, b: Image, across: number, down: number): Float32Array {
  const { width, height } = a
  const sums = createImage(scaled(a, 1 / CELL), 1)
  const own = a.data
  const other = b.data
  const shift = 2 * (down * width + across)
  for (let y = Math.max(0, -down); y < Math.min(height, height - down); y++) {
    const row = Math.floor(y / CELL) * sums.width
    for (let x = Math.max(0, -across) + (y & 1), end = Math.min(width, width - across); x < end; x += 2) {
      const at = 2 * (y * width + x)
      sums.data[row + ((x / CELL) | 0)] += own[at] * other[at + shift] + own[at + 1] * other[at + shift + 1]
    }
  }
  return boxBlur(sums, 2).data
}

/**
 * For each of the exemplar's cells, the place of the warped photo whose edges are most like its own. Every good shift has
 * a say, so along a straight edge nothing slides. The weight rises steeply with the correlation.
 */
export function matchEdges(warped: Image, exemplar: Image): Anchor[] {
  const grid = scaled(exemplar, 1 / CELL)
  const [ours, theirs] = [warped, exemplar].map((edges) => overlap(edges, edges, 0, 0))
  const [best, totals, xs, ys] = [0, 0, 0, 0].map(() => new Float64Array(areaOf(grid)))
  for (let down = -REACH; down <= REACH; down++) {
    for (let across = -REACH; across <= REACH; across++) {
      const remoteness = (across * across + down * down) / REACH ** 2
      if (remoteness > 1) continue
      // Seen from both sides, so that like pictures give no shift at all.
      const [products, back] = [overlap(exemplar, warped, across, down), overlap(warped, exemplar, -across, -down)]
      for (let cell = 0; cell < products.length; cell++) {
        const correlation = Math.min(
          1,
          (products[cell] + back[cell]) / 2 / (Math.sqrt(Math.abs(ours[cell] * theirs[cell])) + 0.02),
        )
        const say = Math.exp(SHARPNESS * correlation - remoteness)
        best[cell] = Math.max(best[cell], correlation)
        totals[cell] += say
        xs[cell] += say * across
        ys[cell] += say * down
      }
    }
  }
  return Array.from(best, (correlation, cell) => {
    const at = centreOf(grid, cell)
    const shows = {
      x: at.x + xs[cell] / totals[cell] / exemplar.width,
      y: at.y + ys[cell] / totals[cell] / exemplar.height,
    }
    return { at, shows, weight: (FULL_WEIGHT * correlation ** 4) / best.length }
  })
}
