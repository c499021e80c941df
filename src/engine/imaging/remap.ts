/** Resamples a picture through a field of shifts: sharply where the field enlarges it, and without aliasing where it shrinks it. */
import { clamp, type Cutout, type Raster, type Samples, type Size } from './image'
import { borrow, type Surround } from './surround'

/** For a row of a cutout, each pixel's shift across and down to what it shows, in fractions of the frame. */
export type ShiftRows = (y: number) => Float32Array

/** Each adds `weight` times the colour at a place to `sums`: red, green and blue times opacity, then opacity. */
type Sampler = (source: Raster, x: number, y: number, weight: number, sums: Float64Array) => void

function addPixel({ samples, channels }: Raster, at: number, weight: number, sums: Float64Array): void {
  const share = channels === 4 ? weight * samples[at + 3] : weight
  sums[0] += share * samples[at]
  sums[1] += share * samples[at + 1]
  sums[2] += share * samples[at + 2]
  sums[3] += share
}

const addLinear: Sampler = (source, across, down, weight, sums) => {
  const { width, height, channels } = source
  const x = clamp(across * width - 0.5, 0, width - 1)
  const y = clamp(down * height - 0.5, 0, height - 1)
  const right = x - (x | 0)
  const below = weight * (y - (y | 0))
  const at = ((y | 0) * width + (x | 0)) * channels
  const next = right > 0 ? channels : 0
  const under = below > 0 ? at + width * channels : at
  addPixel(source, at, (weight - below) * (1 - right), sums)
  addPixel(source, at + next, (weight - below) * right, sums)
  addPixel(source, under, below * (1 - right), sums)
  addPixel(source, under + next, below * right, sums)
}

/** Catmull-Rom. */
const addCubic: Sampler = (source, across, down, weight, sums) => {
  const { width, height, channels, samples } = source
  const x = across * width - 0.5
  const y = down * height - 0.5
  if (!(x >= 1 && y >= 1 && x < width - 2 && y < height - 2)) return addLinear(source, across, down, weight, sums)
  const s = x - (x | 0)
  const t = y - (y | 0)
  const a = -0.5 * s * (1 - s) * (1 - s)
  const b = 1 + s * s * (1.5 * s - 2.5)
  const d = -0.5 * s * s * (1 - s)
  const c = 1 - a - b - d
  // The rows' weights pass down this line, as an array would be slower.
  let first = -0.5 * weight * t * (1 - t) * (1 - t)
  let second = weight * (1 + t * t * (1.5 * t - 2.5))
  const fourth = -0.5 * weight * t * t * (1 - t)
  let third = weight - first - second - fourth
  let red = 0
  let green = 0
  let blue = 0
  for (let row = 0, at = (((y | 0) - 1) * width + (x | 0) - 1) * channels; row < 4; row++, at += width * channels) {
    if (channels === 3) {
      red += first * (a * samples[at] + b * samples[at + 3] + c * samples[at + 6] + d * samples[at + 9])
      green += first * (a * samples[at + 1] + b * samples[at + 4] + c * samples[at + 7] + d * samples[at + 10])
      blue += first * (a * samples[at + 2] + b * samples[at + 5] + c * samples[at + 8] + d * samples[at + 11])
    } else {
      addPixel(source, at, first * a, sums)
      addPixel(source, at + 4, first * b, sums)
      addPixel(source, at + 8, first * c, sums)
      addPixel(source, at + 12, first * d, sums)
    }
    first = second
    second = third
    third = fourth
  }
  sums[0] += red
  sums[1] += green
  sums[2] += blue
}

const MOST_TAPS = 4

/** How many samples to take along a side of a pixel that spans this much of the source. */
function tapsOver(across: number, down: number): number {
  const squared = across * across + down * down
  return squared < 2.25 ? 1 : Math.min(MOST_TAPS, Math.round(Math.sqrt(squared)))
}

/**
 * One cutout of `source` as seen through a field. `source` is the whole picture, at any size. `rows` must reach one
 * pixel past the cutout, to the right and below.
 */
export function remap(source: Raster, rows: ShiftRows, { size, area }: Cutout, surround: Surround): Samples {
  const { width, height, channels } = source
  const deep = source.samples instanceof Uint16Array
  const result = new (deep ? Uint16Array : Uint8Array)(area.width * area.height * channels)
  const white = deep ? 65535 : 255
  const sums = new Float64Array(4)
  const stepX = 1 / size.width
  const stepY = 1 / size.height
  const take = (x: number, y: number, share: number): void => addLinear(source, x, y, share, sums)
  const outside = (x: number, y: number): boolean => x < 0 || y < 0 || x > 1 || y > 1

  const remapRow = (row: number, shifts: Float32Array, below: Float32Array): void => {
    for (let column = 0, at = 0, to = row * area.width * channels; column < area.width; column++, at += 2) {
      const x = (area.left + column + 0.5) * stepX + shifts[at]
      const y = (area.top + row + 0.5) * stepY + shifts[at + 1]
      const xx = stepX + shifts[at + 2] - shifts[at]
      const yx = shifts[at + 3] - shifts[at + 1]
      const xy = below[at] - shifts[at]
      const yy = stepY + below[at + 1] - shifts[at + 1]
      const across = tapsOver(xx * width, yx * height)
      const down = tapsOver(xy * width, yy * height)
      sums[0] = sums[1] = sums[2] = sums[3] = 0
      if (outside(x, y)) borrow(surround, x, y, take)
      else if (across * down === 1) addCubic(source, x, y, 1, sums)
      else {
        for (let v = 0.5 / down - 0.5; v < 0.5; v += 1 / down) {
          for (let u = 0.5 / across - 0.5; u < 0.5; u += 1 / across)
            addLinear(source, x + u * xx + v * xy, y + u * yx + v * yy, 1 / (across * down), sums)
        }
      }
      const scale = channels === 3 ? 1 : sums[3] > 0 ? 1 / sums[3] : 0
      for (let c = 0; c < channels; c++) result[to++] = clamp((c < 3 ? scale : 1) * sums[c] + 0.5, 0, white)
    }
  }
  const shifts = rows(0).slice()
  for (let row = 0; row < area.height; row++) {
    const below = rows(row + 1)
    remapRow(row, shifts, below)
    shifts.set(below)
  }
  return result
}

/** For each pixel of a frame, the index of the pixel that most makes it up when seen through a field. */
export function remapNearest({ width, height }: Size, rows: ShiftRows, surround: Surround): Int32Array {
  const indices = new Int32Array(width * height)
  let [pixel, largest] = [0, 0]
  const take = (x: number, y: number, share: number): void => {
    if (share <= largest) return
    largest = share
    indices[pixel] = clamp(Math.floor(y * height), 0, height - 1) * width + clamp(Math.floor(x * width), 0, width - 1)
  }
  for (let row = 0; row < height; row++) {
    const shifts = rows(row)
    for (let column = 0; column < width; column++, pixel++, largest = 0) {
      const x = (column + 0.5) / width + shifts[2 * column]
      const y = (row + 0.5) / height + shifts[2 * column + 1]
      if (x < 0 || y < 0 || x > 1 || y > 1) borrow(surround, x, y, take)
      else take(x, y, 1)
    }
  }
  return indices
}
