/** Spherical k-means over the cells of several pictures at once, so that a cluster is one kind of thing in them all. */
import { areaOf, createImage, mapValues, type Image } from '../imaging/image'
import { combine, dot, largestOf } from '../imaging/vectors'

const ROUNDS = 8

export const cellsOf = (features: Image): Float32Array[] =>
  Array.from({ length: areaOf(features) }, (_, cell) =>
    features.data.subarray(cell * features.channels, (cell + 1) * features.channels),
  )

export const nearest = (cell: Float32Array, centres: readonly Float32Array[]): number =>
  largestOf(centres.map((centre) => dot(cell, centre)))

/** Their sum, at length 1. */
export function directionOf(cells: readonly Float32Array[]): Float32Array {
  const total = new Float32Array(cells[0].length)
  for (const cell of cells) combine(total, total, 1, cell)
  const length = Math.sqrt(dot(total, total)) || 1
  return total.map((value) => value / length)
}

/** The centres of at most `most` clusters. */
export function clustersOf(cells: readonly Float32Array[], most: number): Float32Array[] {
  let centres = greedyCentres(cells, most)
  for (let round = 0; round < ROUNDS; round++) {
    const groups = centres.map((): Float32Array[] => [])
    for (const cell of cells) groups[nearest(cell, centres)].push(cell)
    centres = groups.filter((group) => group.length > 0).map((group) => directionOf(group))
  }
  return centres
}

/** Each next centre is the candidate that brings the most cells nearer to one. It needs no seed. */
function greedyCentres(cells: readonly Float32Array[], count: number): Float32Array[] {
  const sample = cells.filter((_, index) => index % 5 === 0)
  const candidates = sample.filter((_, index) => index % 4 === 0)
  const cosines = candidates.map((candidate) => sample.map((cell) => dot(cell, candidate)))
  let best = sample.map(() => -1)
  return Array.from({ length: count }, () => {
    const chosen = largestOf(cosines.map((row) => row.reduce((sum, cosine, at) => sum + Math.max(cosine, best[at]), 0)))
    best = best.map((cosine, at) => Math.max(cosine, cosines[chosen][at]))
    return candidates[chosen]
  })
}

/** For every cell, its cosine with each centre. */
export function scoresFor(features: Image, centres: readonly Float32Array[]): Image {
  const cells = cellsOf(features)
  return mapValues(createImage(features, centres.length), (_, at) =>
    dot(cells[Math.floor(at / centres.length)], centres[at % centres.length]),
  )
}

/** The centres of at most `most` clusters, each of which has at least `share` of every picture. */
export function sharedClusters(pictures: readonly Image[], most: number, share: number): Float32Array[] {
  const centres = clustersOf(pictures.flatMap(cellsOf), most)
  const scores = pictures.map((features) => cellsOf(scoresFor(features, centres)))
  for (let kept = [...centres.keys()]; ;) {
    const winners = scores.map((cells) => cells.map((cell) => largestOf(kept.map((cluster) => cell[cluster]))))
    const least = kept.map((_, index) =>
      Math.min(...winners.map((own) => own.filter((winner) => winner === index).length / own.length)),
    )
    const weakest = least.indexOf(Math.min(...least))
    if (least[weakest] >= share) return kept.map((cluster) => centres[cluster])
    kept = kept.toSpliced(weakest, 1)
  }
}
