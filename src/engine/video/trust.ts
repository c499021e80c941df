/** How far a flow can be trusted, pixel by pixel (Wang 2020, 5.1.3). */
import { boxBlur } from '../imaging/guided-filter'
import { clamp, createImage, mapValues, type Image } from '../imaging/image'
import { resize } from '../imaging/resample'
import { follow, resizeFlow, staysInFrame } from './flow'
import type { Glance, Motion } from './motion'
import { placeIn, type Level } from './pyramid'

/** The two ways agree if the square of their sum is within this share of their squares, and this many square pixels. */
const AGREEMENT = { share: 0.08, slack: 1.5 }
/** The local difference from the frame before, in RGB, over which trust falls to nothing. */
const MISMATCH = { from: 0.06, to: 0.15 }
/** The share by which a step draws marks out, over which it does too. Behind a slow thing, nothing else tells of uncovered ground. */
const STRETCH = { from: 0.06, to: 0.4 }
/** A stretch is measured this many pixels each way, and counts half where the frame's slope is this many 255ths. */
const [SPAN, BLANK] = [2, 6]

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
export function traceability(backs: readonly Image[], forth: Image): Image {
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

/**
 * How much a flow draws out what it carries, in the direction in which that is most. Where the frame is blank, the flow's
 * wrinkles are noise and count for little.
 */
function stretchOf({ data, width, height }: Image, level: Level): Image {
  const result = createImage(level, 1)
  const [east, south] = [2 * SPAN, 2 * SPAN * width]
  for (let y = SPAN; y < height - SPAN; y++) {
    for (let x = SPAN, place = placeIn(level, x, y); x < width - SPAN; x++, place++) {
      const at = 2 * (y * width + x)
      const across = data[at - east] - data[at + east]
      const down = data[at + 1 - south] - data[at + 1 + south]
      const shear = data[at - south] - data[at + south] + data[at + 1 - east] - data[at + 1 + east]
      const slope = level.across[place] * level.across[place] + level.down[place] * level.down[place]
      const most = (across + down + Math.sqrt((across - down) * (across - down) + shear * shear)) / (4 * SPAN)
      result.data[at >> 1] = (most * slope) / (slope + BLANK * BLANK)
    }
  }
  return result
}

/** Trusts a traceable motion as far as the frame before has the colours that it should, and is not smeared by it. */
export function checked({ flow, trust }: Motion, now: Glance, before: Glance): Motion {
  const likeness = (squared: number): number =>
    clamp((MISMATCH.to - Math.sqrt(Math.max(0, squared))) / (MISMATCH.to - MISMATCH.from), 0, 1)
  const errors = boxBlur(mismatch(now.colours, before.colours, flow), 1)
  const { data: stretches } = boxBlur(stretchOf(flow, now.pyramid[now.pyramid.length - 1]), 2)
  const unsmeared = (stretch: number): number => clamp((STRETCH.to - stretch) / (STRETCH.to - STRETCH.from), 0, 1)
  return {
    flow,
    trust: mapValues(errors, (squared, pixel) => trust.data[pixel] * likeness(squared) * unsmeared(stretches[pixel])),
  }
}
