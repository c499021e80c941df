/** A square sheet of detail from a region of any shape, by Efros and Freeman's quilting (2001) with blended seams. */
import { InputError } from '../../shared/errors'
import { smoothstep } from '../imaging/distance'
import { boxBlur } from '../imaging/guided-filter'
import { createImage, longSide, type Image } from '../imaging/image'
import { oneOf, stratified, uniform } from '../imaging/random'
import type { Tilts } from './tilts'

const PATCHES = 6
const CANDIDATES = 400
/** Chance may pass over a better fit by this much, so that one run of patches does not recur. */
const VARIETY = 0.6
/** Patches are as large as they can be while this share of the region can be a patch's centre. */
const CHOICE = 0.15

/** The side of the patches, and the top left pixels of all that lie wholly in the region. */
function patchesIn(region: Image): { side: number; corners: Int32Array } {
  const { width, height, data } = region
  const area = data.reduce((sum, value) => sum + value, 0)
  for (let radius = Math.floor(longSide(region) / 6); radius >= 2; radius = Math.floor(0.8 * radius)) {
    const cover = boxBlur(region, radius).data
    const corners: number[] = []
    for (let y = radius; y < height - radius; y++) {
      for (let x = radius; x < width - radius; x++)
        if (cover[y * width + x] > 0.9999) corners.push((y - radius) * width + x - radius)
    }
    if (corners.length > CHOICE * area) return { side: 2 * radius + 1, corners: Int32Array.from(corners) }
  }
  throw new InputError("The source's region is too thin to take detail from. Paint a broader one.")
}

/** `region` is 1 where `detail` may be used, and 0 elsewhere. */
export function quilt(detail: Tilts, region: Image, seed: number): Tilts {
  const { side, corners } = patchesIn(region)
  const random = uniform(seed)
  const overlap = Math.ceil(side / 4)
  const length = PATCHES * (side - overlap) + overlap
  const sheet = createImage({ width: length, height: length }, 2)
  const from = detail.data
  const to = sheet.data
  const step = Math.ceil(side / 28)

  const mismatch = (corner: number, left: number, top: number, limit: number): number => {
    let sum = 0
    for (let y = 0; y < side && sum < limit; y += step) {
      const end = top > 0 && y < overlap ? side : left > 0 ? overlap : 0
      for (let x = 0; x < end; x += step) {
        const source = 2 * (corner + y * detail.width + x)
        const target = 2 * ((top + y) * length + left + x)
        sum += (from[source] - to[target]) ** 2 + (from[source + 1] - to[target + 1]) ** 2
      }
    }
    return sum
  }
  const lay = (corner: number, left: number, top: number): void => {
    const fade = (at: number, start: number): number => (start > 0 ? smoothstep((at + 0.5) / overlap) : 1)
    for (let y = 0; y < side; y++) {
      for (let at = 0; at < 2 * side; at++) {
        const target = 2 * ((top + y) * length + left) + at
        to[target] += fade(at >> 1, left) * fade(y, top) * (from[2 * (corner + y * detail.width) + at] - to[target])
      }
    }
  }

  for (let top = 0; top + side <= length; top += side - overlap) {
    for (let left = 0; left + side <= length; left += side - overlap) {
      let best = oneOf(corners, random)
      let least = left + top > 0 ? Infinity : 0
      for (const corner of stratified(corners, CANDIDATES, random)) {
        const error = mismatch(corner, left, top, least) * (1 + VARIETY * random())
        if (error < least) [best, least] = [corner, error]
      }
      lay(best, left, top)
    }
  }
  return sheet
}
