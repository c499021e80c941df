/**
 * Steadies frames that were stylised one by one. Carrying the last result forward (Wang 2020, eq. 5.1) blurs it without
 * end, so two pictures are carried: a young one fades in over an old one, then takes its place, and a new one is born.
 */
import { boxBlur } from '../imaging/guided-filter'
import { areaOf, createImage, rowOf, scaled, type Image } from '../imaging/image'
import { enlarger } from '../imaging/resample'
import { carry } from './carry'
import { energiesOf, restoreDetail } from './detail'
import { motionBetween, type Glance } from './motion'

/** A picture is born at each multiple of this in the clip's frames. */
export const GENERATION = 8

/** No frame before this one bears on the result at `index`, or on any later. */
export const firstNeededFor = (index: number): number => GENERATION * Math.max(0, Math.floor(index / GENERATION) - 1)

/** Tone is compared over blocks of this many pixels, and their neighbours. */
const TONE_BLOCK = 6
/** A carried picture follows the new frame's tone by this share a frame, and at once past this much difference. */
const TONE = { pace: 0.1, tolerance: 0.04 }

/** What `carried` must gain to follow the tone of `fresh`. */
function toneShifts(carried: Image, fresh: Image): Image {
  const blocks = createImage(scaled(fresh, 1 / TONE_BLOCK))
  const [{ width, height }, sums] = [fresh, blocks.data]
  for (let y = 0; y < height; y++) {
    const [row, colours] = [rowOf(carried, y), rowOf(fresh, y)]
    const first = Math.floor((y * blocks.height) / height) * blocks.width
    for (let block = 0, at = 0, to = 3 * first; block < blocks.width; block++) {
      let red = 0
      let green = 0
      let blue = 0
      for (const end = 3 * Math.ceil(((block + 1) * width) / blocks.width); at < end; at += 3) {
        red += colours[at] - row[at]
        green += colours[at + 1] - row[at + 1]
        blue += colours[at + 2] - row[at + 2]
      }
      sums[to++] += red
      sums[to++] += green
      sums[to++] += blue
    }
  }
  const [shifts, scale] = [boxBlur(blocks, 1), areaOf(blocks) / areaOf(fresh)]
  const { data } = shifts
  for (let at = 0; at < data.length; at += 3) {
    const size =
      scale * Math.sqrt((data[at] * data[at] + data[at + 1] * data[at + 1] + data[at + 2] * data[at + 2]) / 3)
    for (let c = 0; c < 3; c++) data[at + c] *= scale * Math.max(TONE.pace, 1 - TONE.tolerance / size)
  }
  return shifts
}

/** Shifts `carried` toward the tone of `fresh`, in place, and adds a `share` of it to `blend`. */
function settle(carried: Image, fresh: Image, share: number, blend: Image): void {
  const shiftRow = enlarger(toneShifts(carried, fresh), fresh)
  for (let y = 0; y < fresh.height; y++) {
    const [row, shift, sums] = [rowOf(carried, y), shiftRow(y), rowOf(blend, y)]
    for (let at = 0; at < row.length; at++) sums[at] += share * (row[at] += shift[at])
  }
}

/** Takes a frame's number in its clip, a glance at it, and its stylised picture. Frames must come in order, with none left out. */
export type Stabiliser = (index: number, glance: Glance, stylised: Image) => Image

export function stabiliser(): Stabiliser {
  let last: Glance | undefined
  /** The old and the young picture, and room for a third. */
  let pictures: Image[] = []
  return (index, glance, stylised) => {
    const [motion, age] = [last && motionBetween(glance, last), index % GENERATION]
    last = glance
    if (!motion) {
      pictures = [0, 1, 2].map(() => structuredClone(stylised))
      return stylised
    }
    const [young, blend] = [age / GENERATION || 1, createImage(stylised)]
    for (const [place, share] of [1 - young, young].entries()) {
      if (share === 0) continue
      pictures[2].data.set(stylised.data)
      ;[pictures[place], pictures[2]] = [carry(pictures[place], motion, pictures[2]), pictures[place]]
      settle(pictures[place], stylised, share, blend)
    }
    if (age === 0) {
      pictures = [pictures[1], pictures[0], pictures[2]]
      pictures[1].data.set(stylised.data)
    }
    // Only the result is sharpened. Fed back, the gain would turn strokes into grain.
    return restoreDetail(blend, energiesOf(stylised))
  }
}
