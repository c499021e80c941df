/** Gives a picture back the contrast that resampling and blending took from its strokes. */
import { boxBlur } from '../imaging/guided-filter'
import { clamp, createImage, mapValues, rowOf, scaled, type Image, type Size } from '../imaging/image'
import { enlarger, placements, resize, rowSampler } from '../imaging/resample'

const BANDS = 3
/** Energy is compared over three blocks of this many pixels each way. */
const BLOCK = 8
/** A band is weakened only past this much excess, as when the camera draws back and marks shrink to grain. */
const GAIN = { least: 0.5, most: 1.5, excess: 1.15 }
/** Energy that counts as none. */
const FAINT = 1e-6

/** For each band of a Laplacian pyramid from the finest, its local mean square. */
export type Energies = Image[]

/** A band is what a level has beyond the next. It is never stored, since it is quicker to find again than to fetch. */
function levelsOf(image: Image): Image[] {
  const levels = [image]
  for (let band = 0; band < BANDS; band++) levels.push(resize(levels[band], scaled(levels[band], 0.5), 'linear'))
  return levels
}

function energyOf(level: Image, half: Image, blocks: Size): Image {
  const [{ width, height }, smoothRow] = [level, enlarger(half, level)]
  // Half of a block's rows tell its energy well enough, if it has many.
  const step = height > 6 * blocks.height ? 2 : 1
  const [energy, scale] = [createImage(blocks, 1), (step * blocks.width * blocks.height) / level.data.length]
  for (let y = 0; y < height; y += step) {
    const [row, smooth, first] = [
      rowOf(level, y),
      smoothRow(y),
      Math.floor((y * blocks.height) / height) * blocks.width,
    ]
    for (let block = 0, at = 0; block < blocks.width; block++) {
      let sum = 0
      for (const end = 3 * Math.round(((block + 1) * width) / blocks.width); at < end; at++)
        sum += (row[at] - smooth[at]) * (row[at] - smooth[at])
      energy.data[first + block] += scale * sum
    }
  }
  return boxBlur(energy, 1)
}

export function energiesOf(image: Image): Energies {
  const levels = levelsOf(image)
  return levels.slice(1).map((half, band) => energyOf(levels[band], half, scaled(image, 1 / BLOCK)))
}

/** Makes the band of `level` above `half` as strong as `wanted`, and lays it on `restored`, which was that half. In place. */
function rebuild(level: Image, half: Image, restored: Image, wanted: Image): void {
  const gains = mapValues(energyOf(level, half, wanted), (own, at) => {
    const gain = Math.sqrt((Math.max(0, wanted.data[at]) + FAINT) / (own + FAINT))
    return clamp(Math.max(gain, Math.min(1, GAIN.excess * gain)), GAIN.least, GAIN.most)
  })
  const [smoothRow, groundRow] = [half, restored].map((image) => enlarger(image, level))
  const [gainRow, { cell, fraction }] = [rowSampler(gains, level.height), placements(gains.width, level.width)]
  for (let y = 0; y < level.height; y++) {
    const [row, smooth, ground, coarse] = [rowOf(level, y), smoothRow(y), groundRow(y), gainRow(y)]
    for (let x = 0, at = 0; x < cell.length; x++, at += 3) {
      const gain = coarse[cell[x]] + fraction[x] * (coarse[cell[x] + 1] - coarse[cell[x]])
      row[at] = ground[at] + gain * (row[at] - smooth[at])
      row[at + 1] = ground[at + 1] + gain * (row[at + 1] - smooth[at + 1])
      row[at + 2] = ground[at + 2] + gain * (row[at + 2] - smooth[at + 2])
    }
  }
}

/** Scales each band of `image` to the energy that is wanted of it. In place. */
export function restoreDetail(image: Image, wanted: Energies): Image {
  const levels = levelsOf(image)
  let restored = levels[BANDS]
  for (let band = BANDS - 1; band >= 0; band--) {
    const level = band > 0 ? structuredClone(levels[band]) : image
    rebuild(level, levels[band + 1], restored, wanted[band])
    restored = level
  }
  return image
}
