/**
 * Steadies frames that were stylised one by one. Carrying the last result forward (Wang 2020, eq. 5.1) blurs it without
 * end, so two pictures are carried: a young one fades in over an old one, then takes its place, and a new one is born.
 */
import { boxBlur } from '../imaging/guided-filter'
import { createImage, rowOf, scaled, type Image } from '../imaging/image'
import { placements, rowSampler } from '../imaging/resample'
import { carry, createPair, pairRow, type Pair } from './carry'
import { restoreDetail } from './detail'
import { glanceAt, motionBetween, type Glance } from './motion'

/** A picture is born at each multiple of this in the clip's frames. */
export const GENERATION = 8

/** No frame before this one bears on the result at `index`, or on any later. */
export const firstNeededFor = (index: number): number => GENERATION * Math.max(0, Math.floor(index / GENERATION) - 1)

/** Tone is compared over blocks of this many pixels, and their neighbours. */
const TONE_BLOCK = 6
/** A carried picture follows the new frame's tone by this share a frame, and at once past this much difference. */
const TONE = { pace: 0.1, tolerance: 0.04 }

/** What each picture of the pair must gain to follow the tone of `fresh`. */
function toneShifts(pair: Pair, fresh: Image): Image {
  const blocks = createImage(scaled(pair, 1 / TONE_BLOCK), 6)
  const [{ width, height }, sums] = [pair, blocks.data]
  for (let y = 0; y < height; y++) {
    const [row, colours, first] = [
      pairRow(pair, y),
      rowOf(fresh, y),
      Math.floor((y * blocks.height) / height) * blocks.width,
    ]
    for (let x = 0; x < width; x++) {
      const to = 6 * (first + (((x * blocks.width) / width) | 0))
      for (let c = 0; c < 3; c++) {
        sums[to + c] += colours[3 * x + c] - row[6 * x + c]
        sums[to + c + 3] += colours[3 * x + c] - row[6 * x + c + 3]
      }
    }
  }
  const [shifts, scale] = [boxBlur(blocks, 1), (blocks.width * blocks.height) / (width * height)]
  const { data } = shifts
  for (let at = 0; at < data.length; at += 3) {
    const size =
      scale * Math.sqrt((data[at] * data[at] + data[at + 1] * data[at + 1] + data[at + 2] * data[at + 2]) / 3)
    for (let c = 0; c < 3; c++) data[at + c] *= scale * Math.max(TONE.pace, 1 - TONE.tolerance / size)
  }
  return shifts
}

/** Shifts the pair's tone, and gives its blend, in which the young picture has the share `young`. */
function blend(pair: Pair, shifts: Image, young: number): Image {
  const [result, shiftRow, { cell, fraction }] = [
    createImage(pair),
    rowSampler(shifts, pair.height),
    placements(shifts.width, pair.width),
  ]
  for (let y = 0; y < pair.height; y++) {
    const [row, shift, colours] = [pairRow(pair, y), shiftRow(y), rowOf(result, y)]
    for (let x = 0; x < cell.length; x++) {
      const t = fraction[x]
      for (let c = 0, at = 6 * x, from = 6 * cell[x]; c < 3; c++, at++, from++) {
        const old = (row[at] += shift[from] + t * (shift[from + 6] - shift[from]))
        const own = (row[at + 3] += shift[from + 3] + t * (shift[from + 9] - shift[from + 3]))
        colours[3 * x + c] = old + young * (own - old)
      }
    }
  }
  return result
}

/** The young picture becomes the old, and `fresh` the young. */
function renew(pair: Pair, fresh: Image): void {
  for (let y = 0; y < pair.height; y++) {
    const [row, colours] = [pairRow(pair, y), rowOf(fresh, y)]
    for (let x = 0; x < pair.width; x++) {
      for (let c = 0; c < 3; c++) {
        row[6 * x + c] = row[6 * x + c + 3]
        row[6 * x + c + 3] = colours[3 * x + c]
      }
    }
  }
}

/** Takes a frame's number in its clip, the frame, and its stylised picture. Frames must come in order, with none left out. */
export type Stabiliser = (index: number, frame: Image, stylised: Image) => Image

export function stabiliser(): Stabiliser {
  let state: { glance: Glance; pair: Pair; spare: Pair } | undefined
  return (index, frame, stylised) => {
    const [glance, last, age] = [glanceAt(frame), state, index % GENERATION]
    const pair = last?.spare ?? createPair(frame)
    state = { glance, pair, spare: last?.pair ?? createPair(frame) }
    if (!last) {
      for (let both = 0; both < 2; both++) renew(pair, stylised)
      return stylised
    }
    carry(last.pair, motionBetween(glance, last.glance), stylised, pair)
    const result = blend(pair, toneShifts(pair, stylised), age / GENERATION || 1)
    if (age === 0) renew(pair, stylised)
    // Only the result is sharpened. Fed back, the gain would turn strokes into grain.
    return restoreDetail(result, stylised)
  }
}
