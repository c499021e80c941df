/** Chooses among candidate matches, by fitting a spline that trusts ever fewer of those that disagree with it. */
import type { Place } from '../../shared/warp'
import type { Candidates } from './candidates'
import type { Scenery } from './scenery'
import { bend, type Anchor } from './solve'
import { shownAt, type Spline } from './spline'
import { T } from './tune'

/** Round by round, the distance in frames at which a match loses three quarters of its weight. */
export const FROM_AFAR = [0.5, 0.25, 0.15, 0.1, 0.075, 0.05, 0.05, 0.035].map((t) => Math.max(t, T.last ?? 0))
export const FROM_NEARBY = FROM_AFAR.slice(T.near ?? 3)
const LAST = FROM_AFAR[FROM_AFAR.length - 1]

export const totalWeight = (anchors: readonly Anchor[]): number => anchors.reduce((sum, { weight }) => sum + weight, 0)

/** Geman and McClure's weight. */
const agreement = (a: Place, b: Place, tolerance: number): number =>
  1 / (1 + ((a.x - b.x) ** 2 + (a.y - b.y) ** 2) / tolerance ** 2) ** 2

/** One anchor a cell: the mean of its candidates, each weighed by its agreement with `spline`. */
export function consensus(candidates: Candidates, spline: Spline, tolerance = LAST): Anchor[] {
  return candidates.flatMap((own) => {
    const expected = shownAt(spline, own[0].at)
    let [x, y, total] = [0, 0, 0]
    for (const { shows, weight } of own) {
      const share = weight * agreement(shows, expected, tolerance)
      x += share * shows.x
      y += share * shows.y
      total += share
    }
    return total > 0 ? [{ at: own[0].at, shows: { x: x / total, y: y / total }, weight: total }] : []
  })
}

/** The mean cosine between the features of the candidates that agree with `spline`. */
export function likenessOf(candidates: Candidates, spline: Spline): number {
  let [sum, total] = [0, 0]
  for (const { at, shows, weight, cosine } of candidates.flat()) {
    const share = weight * agreement(shows, shownAt(spline, at), 0.075)
    sum += share * cosine
    total += share
  }
  return sum / total
}

export function normalised(anchors: readonly Anchor[]): Anchor[] {
  const total = totalWeight(anchors)
  return anchors.map((anchor) => ({ ...anchor, weight: anchor.weight / total }))
}

/** The spline is as stiff as it is tolerant, so the pictures are laid over each other before any part bends. */
export function align(candidates: Candidates, start: Spline, tolerances: readonly number[], scenery: Scenery): Spline {
  return tolerances.reduce((spline, tolerance) => {
    const bending = { scenery, rigidity: (T.rig ?? 1) * (tolerance / LAST) ** 2, calm: T.acalm ?? 0, steps: 8 }
    return bend(spline, normalised(consensus(candidates, spline, tolerance)), bending)
  }, start)
}
