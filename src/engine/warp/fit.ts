/** The quick part: from matches, pins and held areas to a field, while the artist drags. */
import { distance, facing, inFrame, WARP, type Pin, type Place, type WarpSettings } from '../../shared/warp'
import { areaOf, clamp, type Image } from '../imaging/image'
import { resize } from '../imaging/resample'
import { warpOf, type Warp } from './field'
import { type Matching } from './matching'
import { valueAt } from './scenery'
import { bend, type Anchor } from './solve'
import { shownAt, SPANS, stillSpline } from './spline'
import { centreOf } from './volume'

export interface Shaping extends Pick<WarpSettings, 'strength' | 'stiffness'> {
  pins?: readonly Pin[]
  /** One channel over the photo's frame, 1 where it must hold still. */
  hold?: Image
}

/** Against 1 for all the matches together. */
const [PIN_WEIGHT, HELD_WEIGHT] = [10, 1]
const HELD_CELLS = { width: 3 * SPANS, height: 3 * SPANS }
/** Each round looks afresh at where the photo's background has gone. */
const [ROUNDS, STEPS] = [3, 20]

const rigidityOf = (stiffness: number): number => 10 ** (4.5 * (stiffness - WARP.stiffness.default))

/** A pin that corrects the matching by some distance overrules the matches within about that distance of it. */
function overruled(matches: readonly Anchor[], pins: readonly Anchor[], { spline }: Matching): Anchor[] {
  const reaches = pins.map(({ at, shows }) => 0.02 + 1.2 * distance(shownAt(spline, at), shows))
  return matches.map(({ at, shows, weight }) => {
    pins.forEach((pin, index) => {
      const nearness = Math.min(distance(pin.at, at), distance(pin.shows, shows)) / reaches[index]
      weight *= 1 - 1 / (1 + nearness ** 4)
    })
    return { at, shows, weight }
  })
}

function heldAnchors(held: Image): Anchor[] {
  return Array.from({ length: areaOf(held) }, (_, cell) => {
    const at = centreOf(held, cell)
    // Soft edges give way by degrees, though the full weight is far more than any match's.
    return { at, shows: at, weight: HELD_WEIGHT * held.data[cell] ** 6 }
  }).filter(({ weight }) => weight > 1e-6)
}

const between = (from: Place, to: Place, share: number): Place => ({
  x: from.x + share * (to.x - from.x),
  y: from.y + share * (to.y - from.y),
})

/** An anchor that exaggeration has carried out of the frame pulls on the nearest edge. */
function framed({ at, shows, weight }: Anchor): Anchor {
  const [x, y] = [clamp(at.x, 0, 1), clamp(at.y, 0, 1)]
  return { at: { x, y }, shows: { x: shows.x + x - at.x, y: shows.y + y - at.y }, weight }
}

/**
 * Strength moves each part along the line from its place in the photo to its place in the exemplar, or on past it. The
 * field is fitted to those places, and not scaled afterwards, so no strength can fold it.
 */
export function fitWarp(matching: Matching, { strength, stiffness, pins = [], hold }: Shaping): Warp {
  const { flipped, scenery, surround } = matching
  const rigidity = rigidityOf(stiffness)
  const anchorOf = ({ onPhoto, onExemplar }: Pin, weight: number): Anchor => ({
    at: facing(onExemplar, flipped),
    shows: onPhoto,
    weight,
  })
  const pinned = pins.map((pin) => anchorOf(pin, PIN_WEIGHT * Math.max(1, rigidity / 30)))
  const matched = [...matching.matches, ...matching.edgeMatches].map((match) => anchorOf(match, match.weight))
  const held = hold && resize(hold, HELD_CELLS, 'linear')
  const free = (place: Place): number => (held ? Math.max(0, 1 - valueAt(held, place)) : 1)
  const moved = (anchor: Anchor): Anchor => ({ ...anchor, at: between(anchor.shows, anchor.at, strength) })

  const anchors = [
    ...overruled(matched, pinned, matching)
      .map(moved)
      .map(({ at, shows, weight }) => ({ at, shows, weight: weight * free(at) * free(shows) })),
    ...pinned.map(moved).map(framed),
  ].filter(({ at }) => inFrame(at))
  if (strength === 0 || anchors.length === 0) return warpOf(stillSpline(), surround)
  if (held) anchors.push(...heldAnchors(held))

  let spline = stillSpline()
  for (let round = 0; round < ROUNDS; round++)
    spline = bend(spline, anchors, {
      scenery,
      rigidity,
      calm: round > 0,
      steps: STEPS,
    })
  return warpOf(spline, surround)
}
