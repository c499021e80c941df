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

const addTo = (image: Image, { data }: Image): Image => ({ ...image, data: combine(image.data, image.data, 1, data) })

const halved = (image: Image): Image => resize(image, scaled(image, 0.5), 'linear')

/** What `image` has that its half does not, and the mean square of that around each of `blocks`. */
function bandOf(image: Image, half: Image, blocks: Size): { band: Image; energy: Image } {
  const { width, height, channels, data } = image
  const smooth = resize(half, image, 'linear')
  // The band takes the enlarged half's memory, unless a picture of one pixel is its own half.
  const [band, energy] = [smooth === half ? structuredClone(half) : smooth, createImage(blocks, 1)]
  const scale = (blocks.width * blocks.height) / data.length
  for (let y = 0, at = 0; y < height; y++) {
    const first = Math.floor((y * blocks.height) / height) * blocks.width
    for (let block = 0; block < blocks.width; block++) {
      let sum = 0
      for (const end = channels * (y * width + Math.round(((block + 1) * width) / blocks.width)); at < end; at++) {
        const value = (band.data[at] = data[at] - band.data[at])
        sum += value * value
      }
      energy.data[first + block] += scale * sum
    }
  }
  return { band, energy: boxBlur(energy, 1) }
}

/** What to add to `image` for its band above `half` to be as strong as the model's. */
function boostFor(image: Image, half: Image, model: Image, modelHalf: Image, blocks: Size): Image {
  const [{ band, energy }, wanted] = [bandOf(image, half, blocks), bandOf(model, modelHalf, blocks).energy.data]
  const extra = mapValues(
    energy,
    (own, at) => clamp(Math.sqrt((wanted[at] + FAINT) / (own + FAINT)), GAIN.least, GAIN.most) - 1,
  )
  const [extraRow, { cell, fraction }, { channels }] = [
    rowSampler(extra, band.height),
    placements(blocks.width, band.width),
    band,
  ]
  for (let y = 0; y < band.height; y++) {
    const [row, gains] = [rowOf(band, y), extraRow(y)]
    for (let x = 0, at = 0; x < cell.length; x++) {
      const gain = gains[cell[x]] + fraction[x] * (gains[cell[x] + 1] - gains[cell[x]])
      for (let c = 0; c < channels; c++) row[at++] *= gain
    }
  }
  return band
}

function boost(image: Image, model: Image, blocks: Size, bands: number): Image {
  const [half, modelHalf] = [image, model].map(halved)
  const own = boostFor(image, half, model, modelHalf, blocks)
  return bands === 1 ? own : addTo(own, resize(boost(half, modelHalf, blocks, bands - 1), image, 'linear'))
}

/** Scales three Laplacian bands of `image` to the local energy of `model`'s. In place. */
export const restoreDetail = (image: Image, model: Image): Image =>
  addTo(image, boost(image, model, scaled(image, 1 / BLOCK), BANDS))
