/** Joins clusters that should not be regions of their own. */
import { pixelsOf, resizeLabels, type LabelMap } from '../imaging/labels'
import { dot, largestOf } from '../imaging/vectors'
import { cellsOf } from './clusters'
import type { Survey } from './survey'

/**
 * A border parts nothing if it conducts this well on average, the features on its two sides are this alike, and it is
 * this much of the outline of either region.
 */
const SEAMLESS = { conduction: 0.1, cosine: 0.6, share: 0.1 }
/** A region to which the edges leave less of any picture is no match. */
const SMALLEST_SHARE = 0.01

/** By the two labels, the length of each border over all of `maps`, and the mean of `measure` across it. */
function bordersOf(
  maps: readonly LabelMap[],
  count: number,
  measure: (picture: number, pixel: number, next: number) => number,
): { length: number; mean: number }[][] {
  const borders = Array.from({ length: count }, () => Array.from({ length: count }, () => ({ length: 0, mean: 0 })))
  borders.forEach((row, a) => row.forEach((border, b) => (borders[b][a] = border)))
  maps.forEach(({ labels, width }, picture) => {
    const visit = (pixel: number, next: number): void => {
      if (labels[pixel] === labels[next]) return
      const border = borders[labels[pixel]][labels[next]]
      border.mean += (measure(picture, pixel, next) - border.mean) / ++border.length
    }
    for (let pixel = 0; pixel < labels.length; pixel++) {
      if ((pixel + 1) % width > 0) visit(pixel, pixel + 1)
      if (pixel + width < labels.length) visit(pixel, pixel + width)
    }
  })
  return borders
}

/** Two labels that should be one, if there are any. */
function twinsIn(pictures: readonly Survey[], maps: readonly LabelMap[], count: number): number[] | undefined {
  const edges = bordersOf(
    maps,
    count,
    (picture, pixel, next) => pictures[picture].conduction[next === pixel + 1 ? 'across' : 'down'][pixel],
  )
  const cells = pictures.map(({ description }) => cellsOf(description.blocks[1]))
  const features = bordersOf(
    maps.map((map, picture) => resizeLabels(map, pictures[picture].description)),
    count,
    (picture, cell, next) => dot(cells[picture][cell], cells[picture][next]),
  )
  // k-means will cut a plain sky in two, and the cut would show.
  const outlines = edges.map((row) => row.reduce((sum, { length }) => sum + length, 0))
  const seams = edges.flatMap((row, a) =>
    row.map(({ mean, length }, b) =>
      features[a][b].mean >= SEAMLESS.cosine && length >= SEAMLESS.share * outlines[a] ? mean : 0,
    ),
  )
  const plainest = largestOf(seams)
  if (seams[plainest] >= SEAMLESS.conduction) return [Math.floor(plainest / count), plainest % count]

  const scant = edges.findIndex((_, label) =>
    maps.some((map) => pixelsOf(map, label).length < SMALLEST_SHARE * map.labels.length),
  )
  return scant < 0
    ? undefined
    : [scant, largestOf(edges[scant].map(({ length }, other) => (other === scant ? -1 : length)))]
}

export function merged(
  pictures: readonly Survey[],
  maps: readonly LabelMap[],
  count: number,
): { maps: readonly LabelMap[]; count: number } {
  const twins = twinsIn(pictures, maps, count)
  if (!twins) return { maps, count }
  const [kept, gone] = twins.sort((a, b) => a - b)
  const renamed = (label: number): number => (label === gone ? kept : label > gone ? label - 1 : label)
  return merged(
    pictures,
    maps.map((map) => ({ ...map, labels: map.labels.map(renamed) })),
    count - 1,
  )
}
