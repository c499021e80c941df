import { fileURLToPath } from 'node:url'
import { withLongSide } from '../../src/engine/imaging/image'
import { resizePicture } from '../../src/engine/media/pipeline'
import { readPicture } from '../../src/engine/media/read-picture'
import { shiftRows } from '../../src/engine/warp/field'
import { fitWarp } from '../../src/engine/warp/fit'
import { emptyMatching } from '../../src/engine/warp/matching'

export const pin = (x, y, toX, toY) => ({ onPhoto: { x, y }, onExemplar: { x: toX, y: toY } })

export const pinned = (pins, more = {}) =>
  fitWarp(emptyMatching({ width: 3, height: 2 }), { strength: 1, stiffness: 0.3, pins, ...more })

/** The place of the photo that a place of the result shows, read as the middle of a row one pixel long. */
export function sourceOf(warp, { x, y }) {
  const area = { left: x - 0.5, top: y - 0.5, width: 1, height: 1 }
  const [across, down] = shiftRows(warp, { size: { width: 1, height: 1 }, area })(0)
  return { x: x + across, y: y + down }
}

export async function sample(name, side) {
  const picture = await readPicture(fileURLToPath(new URL(`../../resources/samples/${name}.jpg`, import.meta.url)))
  return resizePicture(picture, withLongSide(picture, side))
}

/** The least area of the photo that any corner of any pixel shows, in pixels. `motions` are across and down in turn. */
export function leastArea(motions, width) {
  let least = Infinity
  for (let at = 0; at < motions.length - 2 * width; at += 2) {
    if ((at / 2) % width === width - 1) continue
    for (const row of [at, at + 2 * width]) {
      for (const column of [at, at + 2]) {
        const [xx, yx] = [1 + motions[row + 2] - motions[row], motions[row + 3] - motions[row + 1]]
        const xy = motions[column + 2 * width] - motions[column]
        least = Math.min(least, xx * (1 + motions[column + 2 * width + 1] - motions[column + 1]) - xy * yx)
      }
    }
  }
  return least
}
