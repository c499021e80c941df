/** What is known of how a photo's parts answer to an exemplar's. It is plain data, and depends on no setting of the fit. */
import { distance, type Pin } from '../../shared/warp'
import type { Size } from '../imaging/image'
import { plainSurround, type Surround } from '../imaging/surround'
import { plainScenery, type Scenery } from './scenery'
import { stillSpline, type Spline } from './spline'

export interface Match extends Pin {
  weight: number
}

export interface Matching {
  /** Whether the photo takes the shapes of the exemplar's mirror image. */
  flipped: boolean
  /** Whether the pictures have too little in common. There are then no matches, and only pins move the photo. */
  poor: boolean
  /** Of like parts. Their weights sum to 1. */
  matches: Match[]
  /** Of edges that lie close once those parts are in place. */
  edgeMatches: Match[]
  /** The fit on which the matches agreed. */
  spline: Spline
  scenery: Scenery
  surround: Surround
}

/** For a warp by pins alone, of a photo that has not been looked at. */
export const emptyMatching = (photo: Size, flipped = false): Matching => ({
  flipped,
  poor: false,
  matches: [],
  edgeMatches: [],
  spline: stillSpline(),
  scenery: plainScenery(photo),
  surround: plainSurround(),
})

/** In frames, on both pictures. */
const SPACING = 0.07
/** Of the best match's weight. */
const WEAKEST = 0.03

/** The most trusted matches that are not crowded together, best first. */
export function keyMatches({ matches }: Matching, count = 36): Pin[] {
  const chosen: Pin[] = []
  const sorted = matches.toSorted((a, b) => b.weight - a.weight)
  for (const { onPhoto, onExemplar, weight } of sorted) {
    if (chosen.length === count || weight < WEAKEST * sorted[0].weight) break
    const crowded = chosen.some(
      (other) => distance(other.onExemplar, onExemplar) < SPACING || distance(other.onPhoto, onPhoto) < SPACING / 2,
    )
    if (!crowded) chosen.push({ onPhoto, onExemplar })
  }
  return chosen
}
