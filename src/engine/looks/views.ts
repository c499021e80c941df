/** Makes many training pictures of a few photos. */
import { clamp, withLongSide } from '../imaging/image'
import { IDENTITY, transformColours } from '../imaging/matrix'
import { readRow, writeRow, type Picture } from '../media/picture'
import { resizePicture } from '../media/pipeline'

/** A view shows at least this share of the photo's short side. */
const CLOSEST = 0.5
const HUE_CHANGE = 0.7
const SKY_CHANCE = 0.25

/** A square of `side` from the photo, mirrored or not. A wide view is squeezed a little, and so takes in more. */
export async function viewOf(photo: Picture, side: number, random: () => number, closest = CLOSEST): Promise<Picture> {
  const short = Math.min(photo.width, photo.height) * (1 - (1 - closest) * random() ** 2)
  const [width, height] = [photo.width, photo.height].map((length) =>
    Math.max(side, Math.round((side * length) / Math.min(length, short * (1 + 0.4 * random())))),
  )
  const [left, top] = [width, height].map((length) => Math.floor(random() * (length - side + 1)))
  const cut = await resizePicture(photo, { width, height }, { left, top, width: side, height: side })
  const view: Picture = { ...withLongSide(cut), channels: 3, samples: new Uint8Array(3 * side * side) }
  const row = new Float32Array(3 * side)
  const mirrored = random() < 0.5
  for (let y = 0; y < side; y++) {
    readRow(cut, y, row)
    if (mirrored) transformColours(row.reverse(), [0, 0, 1, 0, 1, 0, 1, 0, 0])
    writeRow(view, y, row)
  }
  return view
}

/**
 * Gives a view other hues, and now and then a flat sky. A look must paint those too, whether or not the photos that it
 * learns from have any. In place.
 */
export function vary(view: Picture, random: () => number): void {
  // Each row sums to 1, so greys stay grey.
  const mixing = [0, 1, 2].flatMap((channel) => {
    const [a, b] = [random() - 0.5, random() - 0.5]
    return [a, b - a, -b].map((change, c) => IDENTITY[3 * channel + c] + HUE_CHANGE * change)
  })
  const horizon = random() < SKY_CHANCE ? 0.25 + 0.4 * random() : -1
  const slope = 0.6 * (random() - 0.5)
  const tone = 0.1 + 0.9 * Math.sqrt(random())
  const rise = 0.3 * random() ** 2
  const sky = [0, 1, 2].map((c) => tone + 0.25 * (c - 1) * (random() - 0.2))
  const row = new Float32Array(3 * view.width)
  for (let y = 0; y < view.height; y++) {
    readRow(view, y, row)
    transformColours(row, mixing)
    for (let x = 0; x < view.width; x++) {
      const height = horizon + slope * (x / view.width - 0.5) - y / view.height
      if (height > 0) for (let c = 0; c < 3; c++) row[3 * x + c] = clamp(sky[c] - rise * height, 0, 1)
    }
    writeRow(view, y, row)
  }
}
