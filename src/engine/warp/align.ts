/** Chooses among candidate matches, by fitting a spline that trusts ever fewer of those that disagree with it. */
import type { Place } from '../../shared/warp'
import { clamp } from '../imaging/image'
import type { Candidates } from './candidates'
import type { Scenery } from './scenery'
import { bend, type Anchor } from './solve'
import { shownAt, type Spline } from './spline'

/** A tolerance is the distance, in frames, at which a match loses three quarters of its weight. */
export const LENIENT = 0.075
const STRICT = 0.05
/** Round by round, for pictures that are not yet laid over each other, and for those that are. */
export const FROM_AFAR = [0.5, 0.25, 0.15, 0.1, 0.1, LENIENT, LENIENT]
export const FROM_NEARBY = [0.1, LENIENT, STRICT, STRICT]

export const totalWeight = (anchors: readonly Anchor[]): number => anchors.reduce((sum, { weight }) => sum + weight, 0)

/** Geman and McClure's weight. */
const agreement = (a: Place, b: Place, tolerance: number): number =>
  1 / (1 + ((a.x - b.x) ** 2 + (a.y - b.y) ** 2) / tolerance ** 2) ** 2

/** One anchor a cell: the mean of its candidates, each weighed by its agreement with `spline`. */
export function consensus(candidates: Candidates, spline: Spline, tolerance = STRICT): Anchor[] {
  return candidates.flatMap((rivals) => {
    const [{ at }] = rivals
    const expected = shownAt(spline, at)
    let [x, y, total] = [0, 0, 0]
    for (const { shows, weight } of rivals) {
      const share = weight * agreement(shows, expected, tolerance)
      x += share * shows.x
      y += share * shows.y
      total += share
    }
    return total > 0 ? [{ at, shows: { x: x / total, y: y / total }, weight: total }] : []
  })
}

/** The mean cosine between the features of the candidates that agree with `spline`. */
export function likenessOf(candidates: Candidates, spline: Spline): number {
  let [sum, total] = [0, 0]
  for (const { at, shows, weight, cosine } of candidates.flat()) {
    const share = weight * agreement(shows, shownAt(spline, at), LENIENT)
    sum += share * cosine
    total += share
  }
  return sum / total
}

const BINS = 16

/**
 * Gives each part of the photo the root of its weight, so that eyes and wheels do not outvote all else. Anchors that claim
 * one part share that out, so a weak claim cannot smear the part over a second object. The weights then sum to 1.
 */
export function evened(anchors: readonly Anchor[]): Anchor[] {
  const along = (at: number): number => clamp(Math.floor(at * BINS), 0, BINS - 1)
  const bins = anchors.map(({ shows }) => along(shows.y) * BINS + along(shows.x))
  const claims = new Float64Array(BINS * BINS)
  anchors.forEach(({ weight }, index) => (claims[bins[index]] += weight))
  const total = claims.reduce((sum, claim) => sum + Math.sqrt(claim), 0)
  return anchors.map(({ at, shows, weight }, index) => ({
    at,
    shows,
    weight: weight / Math.sqrt(claims[bins[index]]) / total,
  }))
}

/** The spline is as stiff as it is tolerant, so the pictures are laid over each other before any part bends. */
export function align(candidates: Candidates, start: Spline, tolerances: readonly number[], scenery: Scenery): Spline {
  return tolerances.reduce((spline, tolerance) => {
    const bending = { scenery, rigidity: 1.5 * (tolerance / STRICT) ** 2, calm: false, steps: 8 }
    return bend(spline, evened(consensus(candidates, spline, tolerance)), bending)
  }, start)
}
