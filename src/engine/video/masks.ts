/** Painted masks that follow the motion. */
import { domainTransform } from '../imaging/domain-transform'
import { longSide, mapValues, type Image } from '../imaging/image'
import { follow } from './flow'
import { chained, trailAlong } from './trail'
import { K } from './tune'

/** The masks are resampled from a frame at most this far back. More often blurs them, and less often loses the way. */
const RENEWAL = K.ren ?? 8
/** Where the way is lost, a mask takes the value of what is near and of like colour: within this share of the frame. */
const SPREAD = { space: K.sp ?? 1 / 8, range: K.rg ?? 0.15 }

function followed(mask: Image, flow: Image, trust: Image, colours: Image): Image {
  const [{ data: moved }, { data: weights }] = [follow(mask, flow), trust]
  const spread = (image: Image): Float32Array =>
    domainTransform(image, colours, { spatial: SPREAD.space * longSide(colours), range: SPREAD.range }).data
  const [sums, totals] = [mapValues(trust, (weight, at) => weight * moved[at]), trust].map(spread)
  return mapValues(trust, (_, at) => {
    const near = (sums[at] + 1e-5 * moved[at]) / (totals[at] + 1e-5)
    return near + Math.min(1, (K.mt ?? 2) * weights[at]) * (moved[at] - near)
  })
}

/** Takes each further frame, and its flow to the one before. Gives the masks as they lie on it. */
export function maskFollower(masks: readonly Image[], colours: Image): (frame: Image, step: Image) => Image[] {
  let [anchor, flow, age] = [{ masks, colours }, undefined as Image | undefined, 0]
  return (frame, step) => {
    const trail = trailAlong((flow = flow ? chained(step, flow) : step), frame, anchor.colours)
    const moved = anchor.masks.map((mask) => followed(mask, trail.flow, trail.trust, frame))
    if (++age % RENEWAL === 0) [anchor, flow] = [{ masks: moved, colours: frame }, undefined]
    return moved
  }
}
