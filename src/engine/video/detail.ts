/** Gives a picture back the contrast that resampling and blending took from its strokes. */
import { boxBlur } from '../imaging/guided-filter'
import { clamp, createImage, mapValues, rowOf, scaled, type Image, type Size } from '../imaging/image'
import { placements, resize, rowSampler } from '../imaging/resample'
import { combine } from '../imaging/vectors'

const BANDS = 3
/** Energy is compared over three blocks of this many pixels each way. */
const BLOCK = 8
const GAIN = { least: 1, most: 1.5 }
/** Energy that counts as none. */
const FAINT = 1e-6

/** For each band from the finest, its local mean square. */
export type Energies = Image[]

const addTo = (image: Image, { data }: Image): Image => ({ ...image, data: combine(image.data, image.data, 1, data) })

/** The finest bands of a Laplacian pyramid. */
function bandsOf(image: Image, count = BANDS): Image[] {
  const half = resize(image, scaled(image, 0.5), 'linear')
  const smooth = resize(half, image, 'linear')
  // The band takes the enlarged half's memory, unless a picture of one pixel is its own half.
  const { data } = smooth === half ? createImage(image) : smooth
  return [
    { ...image, data: combine(data, image.data, -1, smooth.data) },
    ...(count > 1 ? bandsOf(half, count - 1) : []),
  ]
}

function energyOf({ width, height, channels, data }: Image, blocks: Size): Image {
  const [energy, scale] = [createImage(blocks, 1), (blocks.width * blocks.height) / data.length]
  for (let y = 0, at = 0; y < height; y++) {
    const first = Math.floor((y * blocks.height) / height) * blocks.width
    for (let block = 0; block < blocks.width; block++) {
      let sum = 0
      for (const end = channels * (y * width + Math.round(((block + 1) * width) / blocks.width)); at < end; at++)
        sum += data[at] * data[at]
      energy.data[first + block] += scale * sum
    }
  }
  return boxBlur(energy, 1)
}

export const energiesOf = (image: Image): Energies =>
  bandsOf(image).map((band) => energyOf(band, scaled(image, 1 / BLOCK)))

/** What to add to a band for it to be as strong as `wanted`. It takes the band's memory. */
function boostFor(band: Image, wanted: Image): Image {
  const extra = mapValues(
    energyOf(band, wanted),
    (own, at) => clamp(Math.sqrt((Math.max(0, wanted.data[at]) + FAINT) / (own + FAINT)), GAIN.least, GAIN.most) - 1,
  )
  const [extraRow, { cell, fraction }] = [rowSampler(extra, band.height), placements(wanted.width, band.width)]
  for (let y = 0; y < band.height; y++) {
    const [row, gains] = [rowOf(band, y), extraRow(y)]
    for (let x = 0, at = 0; x < cell.length; x++) {
      const gain = gains[cell[x]] + fraction[x] * (gains[cell[x] + 1] - gains[cell[x]])
      for (let c = 0; c < 3; c++) row[at++] *= gain
    }
  }
  return band
}

/** Scales each band of `image` to the energy that is wanted of it. In place. */
export function restoreDetail(image: Image, wanted: Energies): Image {
  const boosts = bandsOf(image).map((band, index) => boostFor(band, wanted[index]))
  return addTo(
    image,
    boosts.reduceRight((coarser, boost) => addTo(boost, resize(coarser, boost, 'linear'))),
  )
}
