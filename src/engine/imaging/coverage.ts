/** Painted masks, at the sizes in which they are used. */
import type { Coverage } from '../../shared/api'
import { areaOf, frameOf, scaled, wholeOf, type Cutout, type Image, type Size } from './image'
import type { LabelMap } from './labels'
import { placements, resize } from './resample'

/** Regions are matched on copies smaller still, and then follow the photo's own edges. */
export const REGION_SIDE = 1024

export function createCoverage({ width, height }: Size, value = 0): Coverage {
  return { width, height, samples: new Uint8Array(width * height).fill(value) }
}

/** All white or all black, as most of `mask` is. */
export function allAsMost({ samples }: Coverage): Coverage {
  const mean = samples.reduce((sum, value) => sum + value, 0) / samples.length
  return createCoverage({ width: 1, height: 1 }, mean > 127 ? 255 : 0)
}

/** Stretches a mask over a picture, and fills one `part` of the coverage of a cutout of that. */
export function sampleCoverage(
  mask: Coverage,
  { size, area }: Cutout,
  into = createCoverage(area),
  part = frameOf(area),
): Coverage {
  const { cell, fraction } = placements(mask.width, size.width, area.left + part.left, part.width)
  const down = placements(mask.height, size.height, area.top + part.top, part.height)
  const [from, to] = [mask.samples, into.samples]
  const right = Math.min(1, mask.width - 1)
  const below = mask.height > 1 ? mask.width : 0
  for (let y = 0; y < part.height; y++) {
    const row = down.cell[y] * mask.width
    const start = (part.top + y) * area.width + part.left
    const t = down.fraction[y]
    for (let x = 0; x < cell.length; x++) {
      // Written out, since `bilinear` takes twice as long once it has been given both bytes and floats.
      const at = row + cell[x]
      const upper = from[at] + fraction[x] * (from[at + right] - from[at])
      const lower = from[at + below] + fraction[x] * (from[at + below + right] - from[at + below])
      to[start + x] = upper + t * (lower - upper) + 0.5
    }
  }
  return into
}

/** Returns `mask` itself if it has that size. */
export const stretched = (mask: Coverage, size: Size): Coverage =>
  mask.width === size.width && mask.height === size.height ? mask : sampleCoverage(mask, wholeOf(size))

/** From 0 to 1. Shrunk, each pixel is the mean of at least nine. */
export function imageOfMask(mask: Coverage, size: Size = { width: mask.width, height: mask.height }): Image {
  const { width, height, samples } = mask.width > 4 * size.width ? stretched(mask, scaled(size, 3)) : mask
  const data = new Float32Array(samples.length)
  for (let pixel = 0; pixel < data.length; pixel++) data[pixel] = samples[pixel] / 255
  return resize({ width, height, channels: 1, data }, size, 'linear')
}

export function maskOfImage({ width, height, data }: Image): Coverage {
  const samples = new Uint8Array(data.length)
  for (let pixel = 0; pixel < data.length; pixel++) samples[pixel] = 255 * data[pixel] + 0.5
  return { width, height, samples }
}

/** A mask for each label of a map, in the order in which they are first met. */
export function coveragesOf({ labels, ...size }: LabelMap): Map<number, Coverage> {
  const maskOf = (label: number): Coverage => ({ ...size, samples: labels.map((own) => (own === label ? 255 : 0)) })
  return new Map(Array.from(new Set(labels), (label) => [label, maskOf(label)]))
}

/** Each label's share of each pixel, label 0 having what is left, and the label with the largest. */
export function divide(
  masks: ReadonlyMap<number, Coverage>,
  size: Size,
): { mask: LabelMap; shares: Map<number, Float32Array> } {
  const labels = [0, ...masks.keys()]
  const planes = [new Float32Array(areaOf(size)), ...Array.from(masks.values(), (mask) => imageOfMask(mask, size).data)]
  const mask = { width: size.width, height: size.height, labels: new Uint8Array(areaOf(size)) }
  for (let pixel = 0; pixel < mask.labels.length; pixel++) {
    let [sum, largest] = [0, 0]
    for (let index = 1; index < planes.length; index++) sum += planes[index][pixel]
    if (sum < 1) planes[0][pixel] = 1 - sum
    for (let index = 1; index < planes.length; index++) {
      if (sum > 1) planes[index][pixel] /= sum
      if (planes[index][pixel] > planes[largest][pixel]) largest = index
    }
    mask.labels[pixel] = labels[largest]
  }
  return { mask, shares: new Map(labels.map((label, index) => [label, planes[index]])) }
}
