/** Painted masks that follow the motion. */
import { domainTransform } from '../imaging/domain-transform'
import { clamp, createImage, longSide, mapValues, type Image } from '../imaging/image'
import { follow } from './flow'
import { motionBetween, type Glance, type Motion } from './motion'
import { chained, stillness, trailAlong } from './trail'

/** The masks are resampled from a frame at most this far back. More often blurs them, and less often loses the way. */
const RENEWAL = 8
/** Where the way is lost, a mask takes the value of what is within this share of the frame, and looks and moves alike. */
const SPREAD = { space: 1 / 4, range: 1.5, perPixelMoved: 0.3 }

/** With this much trust, a mask is simply carried. */
const ENOUGH = 0.75

/** Stricter than for marks: where a thing uncovers its ground, a stretched mask would trail behind it. */
const TOLERANCE = { colour: 0.12, stretch: 0.3 }

function guideOf(colours: Image, flow: Image): Image {
  return mapValues(createImage(colours, 5), (_, at) => {
    const pixel = Math.floor(at / 5)
    return at % 5 < 3 ? colours.data[3 * pixel + (at % 5)] : SPREAD.perPixelMoved * flow.data[2 * pixel + (at % 5) - 3]
  })
}

/** Of each channel, in a histogram of colours. */
const LEVELS = 10

function binOf({ data }: Image, pixel: number): number {
  const level = (c: number): number => clamp(Math.floor(LEVELS * data[3 * pixel + c]), 0, LEVELS - 1)
  return (level(0) * LEVELS + level(1)) * LEVELS + level(2)
}

/** For each colour, how many times commoner it is inside the mask than outside, as it was painted. */
function oddsOf({ data }: Image, colours: Image): Float32Array {
  const [inside, outside] = [0, 1].map(() => new Float32Array(LEVELS ** 3))
  data.forEach((value, pixel) => {
    inside[binOf(colours, pixel)] += value
    outside[binOf(colours, pixel)] += 1 - value
  })
  const area = inside.reduce((sum, count) => sum + count, 1)
  const share = (count: number, total: number): number => count / total + 2 / LEVELS ** 3
  return inside.map((count, bin) => share(count, area) / share(outside[bin], data.length + 2 - area))
}

function followed(mask: Image, { flow, trust }: Motion, guide: Image, oddsAt: (pixel: number) => number): Image {
  const { data: moved } = follow(mask, flow)
  const known = mapValues(createImage(trust, 2), (_, at) => trust.data[at >> 1] * (at % 2 ? 1 : moved[at >> 1]))
  const { data } = domainTransform(known, guide, { spatial: SPREAD.space * longSide(guide), range: SPREAD.range })
  return mapValues(trust, (sure, at) => {
    const near = clamp((data[2 * at] + 1e-6 * moved[at]) / (data[2 * at + 1] + 1e-6), 0, 1)
    const [pro, contra] = [near ** 2 * oddsAt(at), (1 - near) ** 2]
    const guess = pro / (pro + contra)
    return guess + Math.min(1, sure / ENOUGH) * (moved[at] - guess)
  })
}

/** Takes each further frame after `first`. Gives the masks as they lie on it. */
export function maskFollower(masks: readonly Image[], first: Glance): (now: Glance) => Image[] {
  let [anchor, last, way, age] = [{ masks, ...first }, first, stillness(first.colours), 0]
  const odds = masks.map((mask) => oddsOf(mask, first.colours))
  return (now) => {
    const step = motionBetween(now, last, { forMarks: false })
    const [flow, { data: kept }] = [chained(step.flow, way.flow), follow(way.trust, step.flow)]
    const { data: alike } = trailAlong(flow, now.colours, anchor.colours, TOLERANCE).trust
    ;[last, way] = [
      now,
      { flow, trust: mapValues(step.trust, (sure, at) => Math.min(sure, kept[at], alike[at] / ENOUGH)) },
    ]
    const guide = guideOf(now.colours, step.flow)
    const moved = anchor.masks.map((mask, place) =>
      followed(mask, way, guide, (pixel) => odds[place][binOf(now.colours, pixel)]),
    )
    if (++age % RENEWAL === 0) [anchor, way] = [{ masks: moved, ...now }, stillness(now.colours)]
    return moved
  }
}
