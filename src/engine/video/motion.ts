/** How each pixel of a frame came from the frame before, and how far that can be trusted (Wang 2020, 5.1.3). */
import { boxBlur } from '../imaging/guided-filter'
import { areaOf, clamp, createImage, mapValues, withinArea, type Image, type Size } from '../imaging/image'
import { resize } from '../imaging/resample'
import { flowsBetween, follow, resizeFlow, staysInFrame } from './flow'
import { mendByPlanes } from './mend'
import { brightnessOf, pyramidOf, type Pyramid } from './pyramid'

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
/** The two ways agree if the square of their sum is within this share of their squares, and this many square pixels. */
const AGREEMENT = { share: 0.08, slack: 1.5 }
/** The local difference from the frame before, in RGB, over which trust falls to nothing. */
const MISMATCH = { from: 0.06, to: 0.15 }
/** Of trust on average: with less than the first a frame begins a new shot, and with the second it needs no mending. */
const SHARES = { cut: 0.3, sound: 0.9 }

export const glanceSize = (frame: Size): Size =>
  withinArea(frame, clamp(PIXELS.share * areaOf(frame), PIXELS.least, PIXELS.most))

export function glanceAt(frame: Image, size = glanceSize(frame)): Glance {
  const colours = resize(frame, size, 'linear')
  return { colours, pyramid: pyramidOf(brightnessOf(colours)) }
}

/** 1 where going back and then forth leads home. */
function traceable(back: Image, forth: Image): Image {
  const [{ data: b, width, height }, { data: f }] = [back, follow(forth, back)]
  const result = createImage(back, 1)
  for (let y = 0, pixel = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++, at += 2) {
      const inFrame = staysInFrame(back, x, y)
      const across = b[at] + f[at]
      const down = b[at + 1] + f[at + 1]
      const lengths = b[at] * b[at] + b[at + 1] * b[at + 1] + f[at] * f[at] + f[at + 1] * f[at + 1]
      result.data[pixel] =
        inFrame && across * across + down * down < AGREEMENT.share * lengths + AGREEMENT.slack ? 1 : 0
    }
  }
  return result
}

/** The thesis's multi-scale mask: what is traceable at either size is traceable. Then its incremental one, a ramp inward. */
function traceability(backs: readonly Image[], forth: Image): Image {
  const back = backs[backs.length - 1]
  const fine = traceable(back, resizeFlow(forth, back))
  const coarse = resize(traceable(backs.at(-2) ?? back, forth), back, 'linear').data
  const fused = mapValues(fine, (value, pixel) => Math.max(value, coarse[pixel]))
  return mapValues(boxBlur(fused, 1), (share) => Math.max(0, 2 * share - 1))
}

/** Per pixel, the mean squared difference from the colour that `flow` leads to. */
export function mismatch(now: Image, before: Image, flow: Image): Image {
  const [{ data }, errors] = [follow(before, flow), createImage(now, 1)]
  for (let pixel = 0, at = 0; at < data.length; pixel++)
    for (let c = 0; c < 3; c++, at++) errors.data[pixel] += ((data[at] - now.data[at]) * (data[at] - now.data[at])) / 3
  return errors
}

/** Trusts a traceable motion as far as the frame before has the colours that it should. */
function checked({ flow, trust }: Motion, now: Glance, before: Glance): Motion {
  const likeness = (squared: number): number =>
    clamp((MISMATCH.to - Math.sqrt(Math.max(0, squared))) / (MISMATCH.to - MISMATCH.from), 0, 1)
  const errors = boxBlur(mismatch(now.colours, before.colours, flow), 1)
  return { flow, trust: mapValues(errors, (squared, pixel) => trust.data[pixel] * likeness(squared)) }
}

const shareOf = ({ trust: { data } }: Motion): number => data.reduce((sum, value) => sum + value, 0) / data.length

/** With `guesses`, where the way is lost it is taken from the scene's planes. That suits marks, but not the edge of a mask. */
export function motionBetween(now: Glance, before: Glance, { guesses = true } = {}): Motion {
  const backs = flowsBetween(now.pyramid, before.pyramid)
  // The way forth only checks the way back, so it stops a level sooner.
  const levels = Math.max(1, now.pyramid.length - 1)
  const forth = flowsBetween(before.pyramid.slice(0, levels), now.pyramid)[levels - 1]
  const traced = { flow: backs[backs.length - 1], trust: traceability(backs, forth) }
  const motion = checked(traced, now, before)
  const share = shareOf(motion)
  if (share < SHARES.cut) motion.trust.data.fill(0)
  else if (guesses && share < SHARES.sound)
    return checked(mendByPlanes(traced, now.colours, before.colours), now, before)
  return motion
}
