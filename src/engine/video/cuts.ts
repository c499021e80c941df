/** Tells where one shot ends and the next begins, from small copies of the frames. */
import { areaOf, createImage, type Image } from '../imaging/image'
import { colourMoments } from '../recolour/grade'
import { flowBetween } from './flow'
import { brightnessOf, pyramidOf } from './pyramid'
import { mismatch } from './trust'

/** The long side of the copies. */
export const CUT_SIDE = 64

/** A cut is a change of at least this much, and this many times that in any frame this near. A flash or a whip pan is none. */
const CUT = { least: 0.28, times: 2.2, within: 2 }
/** The contrast that a blank frame is taken to have. */
const BLANK = 0.04

function contrastOf({ data }: Image): number {
  const { covariance } = colourMoments(data)
  return Math.sqrt(Math.max(0, covariance[0] + covariance[4] + covariance[8]) / 3)
}

/** How much of the difference between two frames no motion explains, against their contrast. */
export function changeBetween(now: Image, before: Image): number {
  const scale = (contrastOf(now) + contrastOf(before)) / 2 + BLANK
  const along = (flow: Image): number =>
    mismatch(now, before, flow).data.reduce((sum, squared) => sum + Math.sqrt(squared), 0) / areaOf(now) / scale
  const plain = along(createImage(now, 2))
  // So small a change can neither be a cut nor hide one.
  if (plain < CUT.least / CUT.times) return plain
  return Math.min(plain, along(flowBetween(pyramidOf(brightnessOf(now)), pyramidOf(brightnessOf(before)))))
}

/** `changes` has each frame's from the one before. Gives the first frame of every shot but the first. */
export function cutsAmong(changes: readonly number[]): number[] {
  const standsOut = (change: number, index: number): boolean =>
    change > CUT.least &&
    changes.slice(Math.max(0, index - CUT.within), index + CUT.within + 1).filter((near) => CUT.times * near > change)
      .length === 1
  return changes.flatMap((change, index) => (standsOut(change, index) ? index : []))
}
