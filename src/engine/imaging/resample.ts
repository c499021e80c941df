/** Changes an image's size. Pixels are areas, so both images cover the same frame, and shrinking does not alias. */
import { clamp, createImage, crop, frameOf, pixelsAt, rowOf, type Image, type Rectangle, type Size } from './image'
import { combine } from './vectors'

const sinc = (x: number): number => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x))

export const KERNELS = {
  linear: { reach: 1, weight: (x: number): number => 1 - Math.abs(x) },
  lanczos: { reach: 3, weight: (x: number): number => sinc(x) * sinc(x / 3) },
}
export type Kernel = keyof typeof KERNELS

/** For each sample made, the first sample that it draws on, and the weights of those from there. */
type Taps = { first: number; weights: Float32Array }[]

/** For `count` of `to` samples, from `start`. */
function tapsFor(from: number, to: number, start: number, count: number, kernel: Kernel): Taps {
  const { reach, weight } = KERNELS[kernel]
  const spread = Math.max(1, from / to)
  return Array.from({ length: count }, (_, index) => {
    if (from === to) return { first: start + index, weights: Float32Array.of(1) }
    const centre = ((start + index + 0.5) * from) / to - 0.5
    const first = Math.max(0, Math.floor(centre - reach * spread) + 1)
    const last = Math.min(from - 1, Math.ceil(centre + reach * spread) - 1)
    const weights = new Float32Array(last - first + 1)
    let total = 0
    for (let tap = 0; tap < weights.length; tap++) total += weights[tap] = weight((first + tap - centre) / spread)
    for (let tap = 0; tap < weights.length; tap++) weights[tap] /= total
    return { first, weights }
  })
}

/** Three at once are twice as quick as one at a time. They follow each other in `data`, from `start`. */
function addThreeRows(row: Float32Array, data: Float32Array, start: number, weights: Float32Array): void {
  const a = weights[0]
  const b = weights[1]
  const c = weights[2]
  const { length } = row
  for (let at = 0, from = start; at < length; at++, from++)
    row[at] += a * data[from] + b * data[from + length] + c * data[from + 2 * length]
}

function resizeDown(image: Image, taps: Taps): Image {
  const result = createImage({ width: image.width, height: taps.length }, image.channels)
  taps.forEach(({ first, weights }, y) => {
    const row = rowOf(result, y)
    let tap = 0
    for (; tap + 3 <= weights.length; tap += 3)
      addThreeRows(row, image.data, (first + tap) * row.length, weights.subarray(tap))
    for (; tap < weights.length; tap++) combine(row, row, weights[tap], rowOf(image, first + tap))
  })
  return result
}

function resizeAcross(image: Image, taps: Taps): Image {
  const { channels, height } = image
  const result = createImage({ width: taps.length, height }, channels)
  for (let y = 0; y < height; y++)
    (channels === 3 ? resizeColourRow : resizeRow)(rowOf(image, y), rowOf(result, y), taps, channels)
  return result
}

function resizeRow(source: Float32Array, target: Float32Array, taps: Taps, channels: number): void {
  for (let x = 0, to = 0; x < taps.length; x++) {
    const { first, weights } = taps[x]
    for (let c = 0; c < channels; c++) {
      let sum = 0
      for (let tap = 0, from = first * channels + c; tap < weights.length; tap++, from += channels)
        sum += weights[tap] * source[from]
      target[to++] = sum
    }
  }
}

/** `resizeRow` for RGB, which is quicker with its sums side by side. */
function resizeColourRow(source: Float32Array, target: Float32Array, taps: Taps): void {
  for (let x = 0, to = 0; x < taps.length; x++) {
    const { first, weights } = taps[x]
    let red = 0
    let green = 0
    let blue = 0
    for (let tap = 0, from = 3 * first; tap < weights.length; tap++) {
      red += weights[tap] * source[from++]
      green += weights[tap] * source[from++]
      blue += weights[tap] * source[from++]
    }
    target[to++] = red
    target[to++] = green
    target[to++] = blue
  }
}

/** One `area` of `image` at `size`, at the cost of that area alone. */
export function resizeArea(image: Image, size: Size, area: Rectangle, kernel: Kernel = 'lanczos'): Image {
  const [[left, width, across], [top, height, down]] = [
    tapsFor(image.width, size.width, area.left, area.width, kernel),
    tapsFor(image.height, size.height, area.top, area.height, kernel),
  ].map((taps) => {
    const [start, last] = [taps[0].first, taps[taps.length - 1]]
    return [
      start,
      last.first + last.weights.length - start,
      taps.map((tap) => ({ ...tap, first: tap.first - start })),
    ] as const
  })
  const source = width === image.width && height === image.height ? image : crop(image, { left, top, width, height })
  // The pass across is the slower, so it runs on the fewer rows.
  if (size.height < image.height) return resizeAcross(resizeDown(source, down), across)
  return resizeDown(resizeAcross(source, across), down)
}

/** Returns `image` itself if it has that size. */
export function resize(image: Image, size: Size, kernel: Kernel = 'lanczos'): Image {
  return size.width === image.width && size.height === image.height
    ? image
    : resizeArea(image, size, frameOf(size), kernel)
}

/** For each pixel of a frame of `size`, or of one area of it, the index of the nearest pixel of `from`. */
export function nearestPixels(from: Size, size: Size, { left, top, width, height } = frameOf(size)): Int32Array {
  const columns = new Int32Array(width).map((_, x) => ((left + x + 0.5) * from.width) / size.width)
  const indices = new Int32Array(width * height)
  for (let y = 0, to = 0; y < height; y++) {
    const row = Math.floor(((top + y + 0.5) * from.height) / size.height) * from.width
    for (let x = 0; x < width; x++) indices[to++] = row + columns[x]
  }
  return indices
}

/** Shrinks without averaging, so that noise keeps its strength. */
export function pointSample(image: Image, size: Size): Image {
  return { ...pixelsAt(image, nearestPixels(image, size)), width: size.width, height: size.height }
}

/**
 * Where `count` of `to` samples, from `start`, fall among `from`: between `cell` and `cell + 1` (if there is one), by
 * `fraction`.
 */
export function placements(
  from: number,
  to: number,
  start = 0,
  count = to,
): { cell: Int32Array; fraction: Float32Array } {
  const cell = new Int32Array(count)
  const fraction = new Float32Array(count)
  for (let index = 0; index < count; index++) {
    const place = clamp(((start + index + 0.5) * from) / to - 0.5, 0, from - 1)
    cell[index] = Math.min(Math.floor(place), Math.max(0, from - 2))
    fraction[index] = place - cell[index]
  }
  return { cell, fraction }
}

/** Reads `image` as if it were `height` rows high, one row at a time. The row ends with a spare pixel, and is reused. */
export function rowSampler(image: Image, height: number): (y: number) => Float32Array {
  const { cell, fraction } = placements(image.height, height)
  const length = image.width * image.channels
  const { data } = image
  const row = new Float32Array(length + image.channels)
  return (y) => {
    const above = cell[y] * length
    const below = image.height > 1 ? above + length : above
    const t = fraction[y]
    for (let index = 0; index < length; index++)
      row[index] = data[above + index] + t * (data[below + index] - data[above + index])
    return row
  }
}

/** Reads an RGB `image` as if it were enlarged to `size`, bilinearly, one row at a time. The row is reused. */
export function enlarger(image: Image, { width, height }: Size): (y: number) => Float32Array {
  const shortRow = rowSampler(image, height)
  const { cell, fraction } = placements(image.width, width)
  const row = new Float32Array(3 * width)
  return (y) => {
    const from = shortRow(y)
    for (let x = 0, to = 0; x < width; x++) {
      const at = 3 * cell[x]
      const t = fraction[x]
      row[to++] = from[at] + t * (from[at + 3] - from[at])
      row[to++] = from[at + 1] + t * (from[at + 4] - from[at + 1])
      row[to++] = from[at + 2] + t * (from[at + 5] - from[at + 2])
    }
    return row
  }
}
