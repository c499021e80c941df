/** How each pixel of a frame came from the frame before. */
import { boxBlur } from '../imaging/guided-filter'
import { areaOf, clamp, withinArea, type Image, type Size } from '../imaging/image'
import { resize } from '../imaging/resample'
import { flowsBetween } from './flow'
import { mendByPlanes } from './mend'
import { brightnessOf, pyramidOf, type Pyramid } from './pyramid'
import { checked, traceability } from './trust'

/** A frame, as far as finding motion needs it. */
export interface Glance {
  /** At the size at which motion is found. */
  colours: Image
  pyramid: Pyramid
}

export interface Motion {
  /** To each pixel's place in the frame before, at the glances' size. */
  flow: Image
  /** From 0 where that is unknown or wrong, to 1. It is all 0 at a cut. */
  trust: Image
}

/** Motion is found on this share of a frame's pixels, but on no fewer and no more than these. */
const PIXELS = { share: 1 / 4, least: 100_000, most: 200_000 }
/** A radius in pixels. A flow's finest wrinkles are noise, and frame by frame they would break strokes up. */
const SMOOTHING = 2
/** Of trust on average: with less than the first a frame begins a new shot, and with the second it needs no mending. */
const SHARES = { cut: 0.3, sound: 0.9 }

export const glanceSize = (frame: Size): Size =>
  withinArea(frame, clamp(PIXELS.share * areaOf(frame), PIXELS.least, PIXELS.most))

export function glanceAt(frame: Image, size = glanceSize(frame)): Glance {
  const colours = resize(frame, size, 'linear')
  return { colours, pyramid: pyramidOf(brightnessOf(colours)) }
}

const shareOf = ({ trust: { data } }: Motion): number => data.reduce((sum, value) => sum + value, 0) / data.length

const needsMending = (share: number): boolean => share >= SHARES.cut && share < SHARES.sound

/**
 * For marks, the flow is smoothed, and where it is lost it is taken from the scene's planes. Neither suits the edge of a
 * mask.
 */
export function motionBetween(now: Glance, before: Glance, { forMarks = true } = {}): Motion {
  const backs = flowsBetween(now.pyramid, before.pyramid)
  // The way forth only checks the way back, so it stops a level sooner.
  const levels = Math.max(1, now.pyramid.length - 1)
  const forth = flowsBetween(before.pyramid.slice(0, levels), now.pyramid)[levels - 1]
  const found = backs[backs.length - 1]
  const traced = { flow: forMarks ? boxBlur(found, SMOOTHING) : found, trust: traceability(backs, forth) }
  const motion = checked(traced, now, before)
  const share = shareOf(motion)
  if (share < SHARES.cut) motion.trust.data.fill(0)
  return forMarks && needsMending(share)
    ? checked(mendByPlanes(traced, now.colours, before.colours), now, before)
    : motion
}

/** The flow from each of two frames to the other, mended where it is lost. */
export function flowsBothWays(...pair: [Glance, Glance]): Image[] {
  const ways = pair.map((from, place) => flowsBetween(from.pyramid, pair[1 - place].pyramid))
  return ways.map((levels, place) => {
    const [from, to, returns] = [pair[place], pair[1 - place], ways[1 - place]]
    const traced = { flow: levels[levels.length - 1], trust: traceability(levels, returns.at(-2) ?? returns[0]) }
    return (needsMending(shareOf(traced)) ? mendByPlanes(traced, from.colours, to.colours) : traced).flow
  })
}
