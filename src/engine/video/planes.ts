/** The flat parts of a scene, such as the ground or a far view, each of which moves by one homography. */
import { createImage, type Image, type Size } from '../imaging/image'
import { IDENTITY, inverse, product, transform, type Matrix } from '../imaging/matrix'

/** A place and its motion, in pixels. */
export interface Match {
  x: number
  y: number
  u: number
  v: number
}

export interface Plane {
  homography: Matrix
  /** The matches that it explains. */
  members: Match[]
}

const MOST_PLANES = 4
/** A plane holds at least this share of the matches. */
const LEAST_SHARE = 0.05
/** Each plane is the best of this many, which are grown from the matches within this share of the frame from a seed. */
const SEEDS = { count: 32, reach: 1 / 8 }
/** A match is explained within this many pixels, and this share of its length. */
const TOLERANCE = { slack: 0.4, share: 0.07 }
/**
 * A plane is refitted to the matches within these multiples of the tolerance in turn. The best one then reaches for its
 * parts beyond whatever hides it, and settles on its most exact matches.
 */
const LEEWAYS = {
  growing: [3, 3, 3, 2, 2, 1.4, 1],
  reaching: [8, 6, 4, 3, 2, 1.4, 1, 1],
  settling: [0.7, 0.7, 0.7, 1],
}
/** In square pixels: keeps a plane of few matches from leaning. */
const RIDGE = 3

/** The direct linear transform. The numerators are eliminated first, which leaves two unknowns. */
function fit(matches: readonly Match[], span: number): Matrix {
  const [plain, across, down, both] = [0, 1, 2, 3].map(() => IDENTITY.map(() => 0))
  for (const { x, y, u, v } of matches) {
    const [place, toX, toY] = [[x / span, y / span, 1], (x + u) / span, (y + v) / span]
    for (let at = 0; at < 9; at++) {
      const moment = place[(at / 3) | 0] * place[at % 3]
      plain[at] += moment
      across[at] += toX * moment
      down[at] += toY * moment
      both[at] += (toX * toX + toY * toY) * moment
    }
  }
  const [first, second] = [across, down].map((moments) => product(inverse(plain), moments))
  const [ofFirst, ofSecond] = [product(across, first), product(down, second)]
  const [a, b, p, , c, q] = both.map((sum, at) => sum - ofFirst[at] - ofSecond[at] + (IDENTITY[at] * RIDGE) / span ** 2)
  const third = [(b * q - c * p) / (a * c - b * b), (b * p - a * q) / (a * c - b * b), 1]
  const unit = [...transform(first, third), ...transform(second, third), ...third]
  return product([span, 0, 0, 0, span, 0, 0, 0, 1], unit, [1 / span, 0, 0, 0, 1 / span, 0, 0, 0, 1])
}

function explained(matches: readonly Match[], h: Matrix, leeway: number): Match[] {
  return matches.filter(({ x, y, u, v }) => {
    const depth = h[6] * x + h[7] * y + h[8]
    const across = (h[0] * x + h[1] * y + h[2]) / depth - x - u
    const down = (h[3] * x + h[4] * y + h[5]) / depth - y - v
    return across ** 2 + down ** 2 < leeway ** 2 * (TOLERANCE.slack ** 2 + TOLERANCE.share ** 2 * (u * u + v * v))
  })
}

function refitted(plane: Plane, matches: readonly Match[], leeways: readonly number[], span: number): Plane {
  let { homography, members } = plane
  for (const leeway of leeways) {
    if (members.length < 6) return { homography, members: [] }
    homography = fit(members, span)
    members = explained(matches, homography, leeway)
  }
  return { homography, members }
}

function grownFrom(seed: Match, matches: readonly Match[], span: number): Plane {
  const members = matches.filter(({ x, y, u, v }) => {
    const distance = Math.hypot(x - seed.x, y - seed.y)
    return distance < SEEDS.reach * span && Math.hypot(u - seed.u, v - seed.v) < 0.5 + 0.3 * distance
  })
  return refitted({ homography: IDENTITY, members }, matches, LEEWAYS.growing, span)
}

const larger = (a: Plane, b: Plane): Plane => (b.members.length >= a.members.length ? b : a)

function largestAmong(matches: readonly Match[], span: number): Plane {
  const seedAt = (place: number): Match => matches[Math.floor(((place + 0.5) * matches.length) / SEEDS.count)]
  let best = Array.from({ length: SEEDS.count }, (_, place) => grownFrom(seedAt(place), matches, span)).reduce(larger)
  for (const skipped of [0, 1, 2]) best = larger(best, refitted(best, matches, LEEWAYS.reaching.slice(skipped), span))
  return refitted(best, matches, LEEWAYS.settling, span)
}

/** The largest first. `span` is the frame's long side. */
export function planesAmong(matches: readonly Match[], span: number): Plane[] {
  const least = Math.max(12, LEAST_SHARE * matches.length)
  const planes: Plane[] = []
  for (let rest = matches; planes.length < MOST_PLANES && rest.length >= least;) {
    const plane = largestAmong(rest, span)
    if (plane.members.length < least) break
    planes.push(plane)
    const taken = new Set(explained(rest, plane.homography, Math.SQRT2))
    rest = rest.filter((match) => !taken.has(match))
  }
  return planes
}

/** The plane's motion all over a frame of `size`, which has `scale` pixels to each of the plane's. */
export function flowOf({ homography: h }: Plane, size: Size, scale = 1): Image {
  const flow = createImage(size, 2)
  for (let row = 0, at = 0; row < size.height; row++) {
    const y = (row + 0.5) / scale - 0.5
    for (let column = 0; column < size.width; column++) {
      const x = (column + 0.5) / scale - 0.5
      // Past its horizon a plane leads far out of the frame.
      const depth = Math.max(1e-3, h[6] * x + h[7] * y + h[8])
      flow.data[at++] = scale * ((h[0] * x + h[1] * y + h[2]) / depth - x)
      flow.data[at++] = scale * ((h[3] * x + h[4] * y + h[5]) / depth - y)
    }
  }
  return flow
}
