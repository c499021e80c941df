/**
 * A steep grade stretches noise, JPEG blocks and 8-bit steps along with the picture. This shrinks those faint
 * variations beforehand, only where they would be stretched, and by as much.
 */
import { domainTransform } from '../imaging/domain-transform'
import { boxBlur } from '../imaging/guided-filter'
import { createImage, longSide, scaled, subtract, type Cutout, type Image } from '../imaging/image'
import { placements, pointSample, rowSampler } from '../imaging/resample'

export interface Calm {
  smooth: Image
  /** How far to move toward `smooth`, from 0 to 1. */
  amounts: Image
}

/** Variations much larger than this are the picture. */
const FAINT = 0.035
/** Noise may grow this much. */
const TOLERATED_GAIN = 1.5

/** Undefined if `recolour` stretches nothing that much. */
export function fitCalm(photo: Image, recolour: (image: Image) => Image): Calm | undefined {
  const radius = Math.ceil(longSide(photo) / 140)
  const smooth = domainTransform(photo, boxBlur(photo, 1), { spatial: radius * 1.5, range: 0.08 })
  // The stretch varies slowly, so every third pixel each way is enough to measure it.
  const coarse = scaled(photo, 1 / 3)
  const [rough, even] = [photo, smooth].map((image) => pointSample(image, coarse))
  const changes = createImage(coarse, 2)
  for (const [side, { data }] of [subtract(rough, even), subtract(recolour(rough), recolour(even))].entries()) {
    for (let at = 0; at < data.length; at++) changes.data[2 * ((at / 3) | 0) + side] += Math.abs(data[at])
  }
  const { data } = boxBlur(changes, radius)
  const amounts = createImage(coarse, 1)
  for (let pixel = 0; pixel < amounts.data.length; pixel++) {
    amounts.data[pixel] = Math.max(0, 1 - (TOLERATED_GAIN * data[2 * pixel] + 1e-4) / (data[2 * pixel + 1] + 1e-4))
  }
  return amounts.data.some((amount) => amount > 0.1) ? { smooth, amounts } : undefined
}

/** Calms row `y` of a photo, within the columns of a cutout. In place. */
export function rowCalmer({ smooth, amounts }: Calm, { size, area }: Cutout): (row: Float32Array, y: number) => void {
  const [smoothRow, amountRow] = [smooth, amounts].map((image) => rowSampler(image, size.height))
  const [{ cell, fraction }, { cell: amountCell }] = [smooth, amounts].map(({ width }) =>
    placements(width, size.width, area.left, area.width),
  )
  return (row, y) => {
    const k = smoothRow(y)
    const amount = amountRow(y)
    for (let x = 0, at = 0; at < row.length; x++, at += 3) {
      if (amount[amountCell[x]] === 0) continue
      const i = 3 * cell[x]
      const r = k[i] + fraction[x] * (k[i + 3] - k[i]) - row[at]
      const g = k[i + 1] + fraction[x] * (k[i + 4] - k[i + 1]) - row[at + 1]
      const b = k[i + 2] + fraction[x] * (k[i + 5] - k[i + 2]) - row[at + 2]
      const size = (r * r + g * g + b * b) * (1 / (FAINT * FAINT))
      const share = amount[amountCell[x]] / (1 + size * size)
      row[at] += share * r
      row[at + 1] += share * g
      row[at + 2] += share * b
    }
  }
}
