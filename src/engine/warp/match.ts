/** The slow part: finds which parts of a photo answer to which of an exemplar's (Liu et al. 2021, section 3.1). */
import type { Observer } from '../../shared/job'
import type { Quality } from '../../shared/parameters'
import { distance, facing, inFrame, type WarpSettings } from '../../shared/warp'
import { mirror, wholeOf, withinSide, type Image, type Size } from '../imaging/image'
import { outpaint } from '../imaging/outpaint'
import { resize } from '../imaging/resample'
import type { Scalable } from '../media/pipeline'
import type { Runtime } from '../nn/runtime'
import type { Engine } from '../style/objective'
import { align, consensus, FROM_AFAR, FROM_NEARBY, LENIENT, likenessOf, evened, totalWeight } from './align'
import { candidatesOf, type Candidates } from './candidates'
import { edgesOf, matchEdges } from './edges'
import { featuresOf, flattened, lookingSize, type Features } from './features'
import { warpOf } from './field'
import { emptyMatching, type Match, type Matching } from './matching'
import { warpPicture } from './render'
import { sceneryOf, type Scenery } from './scenery'
import { bend, type Anchor } from './solve'
import { shownAt, stillSpline, type Spline } from './spline'

export type MatchSettings = Pick<WarpSettings, 'quality' | 'flip'> & Partial<Pick<WarpSettings, 'seed'>>

const EFFORTS: Record<Quality, Record<'passes' | 'edgeRounds', number>> = {
  draft: { passes: 1, edgeRounds: 0 },
  standard: { passes: 1, edgeRounds: 3 },
  fine: { passes: 4, edgeRounds: 3 },
}

const COPY_SIDE = 720
/** How far a later pass looks, in frames. */
const LATER_REACH = 0.2
/** A pass that moves the matches by less than this, in frames, is the last. */
const SETTLED = 0.002
/** The mirror image must gather this many times the support, and this much more, for a symmetric subject not to flip. */
const FLIP = { times: 1.5, more: 10 }
/** Like subjects' matches have a mean cosine from about 0.4 up, and unrelated ones' mostly under 0.3. */
const POOR = { likeness: 0.37, support: 15 }

/** The exemplar one way round, and how the photo first lies over it. */
interface Attempt {
  flipped: boolean
  image: Image
  features: Features
  candidates: Candidates
  spline: Spline
  support: number
}

const isPoor = ({ candidates, spline, support }: Attempt): boolean =>
  support < POOR.support && !(likenessOf(candidates, spline) >= POOR.likeness)

/** Anchors that were found on the warped photo, with places of the photo itself. What was inpainted counts for nothing. */
function unwarped<Found extends Anchor>(anchors: readonly Found[], spline: Spline): Found[] {
  return anchors.map((anchor) => {
    const shows = shownAt(spline, anchor.shows)
    return { ...anchor, shows, weight: inFrame(shows) ? anchor.weight : 0 }
  })
}

/** The earlier passes together count for twice as much as the latest, which sees a resampled photo. */
function joined(earlier: Candidates, latest: Candidates): Candidates {
  const scale = (2 * totalWeight(latest.flat())) / totalWeight(earlier.flat())
  return latest.map((own, cell) => [...own, ...earlier[cell].map((each) => ({ ...each, weight: scale * each.weight }))])
}

function movement(before: Spline, after: Spline, anchors: readonly Anchor[]): number {
  return evened(anchors).reduce(
    (sum, { at, weight }) => sum + weight * distance(shownAt(before, at), shownAt(after, at)),
    0,
  )
}

/** What the steps of a matching share. */
interface Sitting extends Engine {
  look(image: Image): Promise<Features>
  scenery: Scenery
  /** The photo through a spline. */
  warpedBy(spline: Spline, size: Size): Image
}

async function attempt(seen: Features, stored: Image, flipped: boolean, sitting: Sitting): Promise<Attempt> {
  const image = flipped ? mirror(stored) : stored
  const features = await sitting.look(image)
  const candidates = await candidatesOf(seen, features, Infinity, sitting.runtime, sitting.observer)
  const spline = align(candidates, stillSpline(), FROM_AFAR, sitting.scenery)
  const support = totalWeight(consensus(candidates, spline, LENIENT))
  return { flipped, image, features, candidates, spline, support }
}

const bestOf = ([first, mirrored = first]: readonly Attempt[]): Attempt =>
  !isPoor(mirrored) && mirrored.support > FLIP.times * first.support + FLIP.more ? mirrored : first

/** Eqs. 6 and 7: each further pass matches the photo as it is warped so far. */
async function afterPasses(first: Attempt, passes: number, sitting: Sitting): Promise<Attempt> {
  let { candidates, spline } = first
  for (let pass = 1; pass < passes; pass++) {
    const before = spline
    const warped = await sitting.look(sitting.warpedBy(before, first.image))
    const found = await candidatesOf(warped, first.features, LATER_REACH, sitting.runtime, sitting.observer)
    const latest = found.map((rivals) => unwarped(rivals, before))
    candidates = joined(candidates, latest)
    spline = align(candidates, before, FROM_NEARBY, sitting.scenery)
    if (movement(before, spline, consensus(candidates, spline)) < SETTLED) break
  }
  return { ...first, candidates, spline }
}

/** Draws like edges together, while the features keep their pull. */
function withEdges(
  { flipped, image, features, candidates, spline }: Attempt,
  rounds: number,
  sitting: Sitting,
): Pick<Matching, 'matches' | 'edgeMatches' | 'spline'> {
  const byFeatures = evened(consensus(candidates, spline))
  const edges = edgesOf(image, features)
  const bending = { scenery: sitting.scenery, rigidity: 1, calm: false, steps: 10 }
  let byEdges: Anchor[] = []
  for (let round = 0; round < rounds; round++) {
    byEdges = unwarped(matchEdges(edgesOf(sitting.warpedBy(spline, edges), features), edges), spline)
    spline = bend(spline, [...byFeatures, ...byEdges], bending)
  }
  const matchesOf = (anchors: readonly Anchor[]): Match[] =>
    anchors.map(({ at, shows, weight }) => ({ onPhoto: shows, onExemplar: facing(at, flipped), weight }))
  return { matches: matchesOf(byFeatures), edgeMatches: matchesOf(byEdges), spline }
}

export async function matchShapes(
  photo: Scalable,
  exemplar: Scalable,
  { quality, flip, seed }: MatchSettings,
  runtime: Runtime,
  observer: Observer = {},
): Promise<Matching> {
  const ways = { auto: [false, true], yes: [true], no: [false] }[flip]
  const { passes, edgeRounds } = EFFORTS[quality]
  let looks = 0
  const look = (image: Image): Promise<Features> => {
    observer.progress?.({ stage: 'Matching shapes', done: looks++ / (ways.length + passes) })
    return featuresOf(image, runtime, observer)
  }
  // Not enlarged by sharp, which would move them by a part of a pixel against the warped copies.
  const [source, model] = await Promise.all(
    [photo, exemplar].map((picture) => picture.at(withinSide(picture, COPY_SIDE))),
  )
  const [small, stored] = [source, model].map((copy) => resize(flattened(copy), lookingSize(copy)))
  const seen = await look(small)
  const scenery = sceneryOf(small, seen.saliency)
  const surround = outpaint(small, seen.saliency, seed)
  const warpedBy = (spline: Spline, size: Size): Image =>
    flattened(warpPicture(source, warpOf(spline, surround), wholeOf(size)))
  const sitting = { runtime, observer, look, scenery, warpedBy }

  const attempts: Attempt[] = []
  for (const flipped of ways) attempts.push(await attempt(seen, stored, flipped, sitting))
  const chosen = bestOf(attempts)
  const { flipped } = chosen
  if (isPoor(chosen)) return { ...emptyMatching(photo, flipped), poor: true, scenery, surround }
  const found = withEdges(await afterPasses(chosen, passes, sitting), edgeRounds, sitting)
  return { ...found, flipped, poor: false, scenery, surround }
}
