/** Tells what a picture holds, from a sample of its pixels. */
import type { PictureSettings } from '../../shared/relief'
import { areaOf } from '../imaging/image'
import { isDeep, whiteOf, type Picture } from '../media/picture'
import { backdropOf } from './backdrop'

export type PictureKind = Exclude<PictureSettings['as'], 'auto'>

const SAMPLES = 12_000

/** Calls `visit` with the first sample of opaque pixels spread over the picture, at least `margin` from its frame. */
function sample(picture: Picture, margin: number, visit: (at: number) => void): void {
  const { width, height, channels, samples } = picture
  const step = Math.max(1, Math.round(Math.sqrt(areaOf(picture) / SAMPLES)))
  for (let y = margin, row = 0; y < height - margin; y += step, row++) {
    // Staggered, so as not to fall in step with a pattern.
    for (let x = margin + (row % step); x < width - margin; x += step) {
      const at = (y * width + x) * channels
      if (channels === 3 || samples[at + 3] > whiteOf(picture) / 2) visit(at)
    }
  }
}

/** Black, grey and white backgrounds are not normals. Shrinking and JPEG shorten those that are. */
export function isNormal(x: number, y: number, z: number): boolean {
  const squared = x * x + y * y + z * z
  return squared > 0.25 && squared < 1.8 && z > -0.8
}

export function kindOf(picture: Picture): PictureKind {
  const { samples, channels } = picture
  const white = whiteOf(picture)
  const backdrop = backdropOf(picture, 0.02, 0.4) ?? [NaN, NaN, NaN]
  const tally = { figure: 0, unit: 0, grey: 0, rough: 0, sloping: 0, x: 0, y: 0 }
  const normalColours = new Set<number>()
  sample(picture, 1, (at) => {
    const red = samples[at] / white
    const green = samples[at + 1] / white
    const blue = samples[at + 2] / white
    if (Math.abs(red - backdrop[0]) + Math.abs(green - backdrop[1]) + Math.abs(blue - backdrop[2]) < 0.02) return
    const [x, y, z] = [2 * red - 1, 2 * green - 1, 2 * blue - 1]
    tally.figure++
    if (Math.abs(Math.sqrt(x * x + y * y + z * z) - 0.95) < 0.25 && z > -0.1) {
      tally.unit++
      tally.x += x
      tally.y += y
      normalColours.add(Math.round(red * 31) + 32 * Math.round(green * 31))
    }
    if (Math.abs(red - green) + Math.abs(blue - green) < 0.03) tally.grey++
    const [before, after] = [samples[at - channels] / white, samples[at + channels] / white]
    if (Math.abs(before + after - 2 * red) > 2.5 / 255) tally.rough++
    else if (before !== after) tally.sloping++
  })
  const { figure, unit, grey, rough, sloping } = tally
  // A blank picture is a plane, whichever way it is read.
  if (figure === 0) return 'photo'
  // A blue sky or logo may have unit length too, but its "normals" all lean one way.
  if (unit > 0.85 * figure && Math.hypot(tally.x, tally.y) < (normalColours.size > 150 ? 0.6 : 0.3) * unit)
    return 'normals'
  if (grey < 0.98 * figure) return 'photo'
  // A photo has grain, and a drawing has flat tones; a height map has smooth slopes.
  return (isDeep(picture) ? rough + sloping > 0.3 * figure : rough < 0.2 * figure && sloping > 0.2 * figure)
    ? 'height'
    : 'photo'
}

/**
 * The slopes of a real surface have no curl, so the reading of green that leaves less curl is the true one. Roots keep
 * the few large values at overlaps from deciding. A tie means up, which is the commoner.
 */
export function isGreenDown(picture: Picture): boolean {
  const { samples, channels, width } = picture
  const scale = 2 / whiteOf(picture)
  const reach = Math.max(1, Math.round(Math.sqrt(areaOf(picture)) / 700))
  let [up, down] = [0, 0]
  sample(picture, reach, (centre) => {
    let [xDown, yAcross] = [0, 0]
    for (let j = -1; j <= 1; j++) {
      for (let i = -1; i <= 1; i++) {
        const at = centre + (j * width + i) * reach * channels
        const x = samples[at] * scale - 1
        const y = samples[at + 1] * scale - 1
        const z = samples[at + 2] * scale - 1
        if (!isNormal(x, y, z)) return
        const weight = (i && j ? 1 : 2) / Math.max(z, 0.2)
        xDown += j * weight * x
        yAcross += i * weight * y
      }
    }
    up += Math.sqrt(Math.abs(xDown + yAcross))
    down += Math.sqrt(Math.abs(xDown - yAcross))
  })
  return down < 0.99 * up
}
