/** The way from a frame to a key some frames off: flows are chained, so that the key itself is resampled only once. */
import { boxBlur } from '../imaging/guided-filter'
import { add, createImage, mapValues, type Image, type Size } from '../imaging/image'
import { follow, staysInFrame } from './flow'
import type { Motion } from './motion'
import { mismatch } from './trust'

/** Trust falls to 1/e at this local difference from the key's frame in RGB, or where the way stretches the key this much. */
const TOLERANCE = { colour: 0.12, stretch: 2 }

/** No pixel's doubt counts for more than this among its neighbours. */
const LOST = 8

export const stillness = (size: Size): Motion => ({
  flow: createImage(size, 2),
  trust: mapValues(createImage(size, 1), () => 1),
})

/** One `step` to a neighbouring frame, and then the `rest` of the way from there. */
export const chained = (step: Image, rest: Image): Image => add(step, follow(rest, step))

/** `flow` leads from the colours of `frame` to those of `key`. */
export function trailAlong(flow: Image, frame: Image, key: Image, tolerance = TOLERANCE): Motion {
  const [{ width, height, data }, doubts] = [flow, mismatch(frame, key, flow)]
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const east = x + 1 < width ? 2 : 0
      const south = y + 1 < height ? 2 * width : 0
      let stretch = 0
      for (let at = 2 * pixel; at < 2 * pixel + 2; at++)
        stretch += (data[at + east] - data[at]) ** 2 + (data[at + south] - data[at]) ** 2
      const doubt = doubts.data[pixel] / tolerance.colour ** 2 + stretch / tolerance.stretch ** 2
      doubts.data[pixel] = staysInFrame(flow, x, y) ? Math.min(doubt, LOST) : LOST
    }
  }
  return { flow, trust: mapValues(boxBlur(doubts, 2), (doubt) => Math.exp(-Math.max(0, doubt))) }
}
