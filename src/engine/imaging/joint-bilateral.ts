/** Kopf et al.'s joint bilateral upsampling (2007): each pixel takes its values from the near cells of its own colour. */
import { areaOf, clamp, createImage, type Image, type Size } from './image'
import { resize } from './resample'

/** The cells that each pixel of a guide draws on, and their weights. They serve any number of signals. */
export interface Upsampling extends Size {
  cells: Int32Array
  weights: Float32Array
}

const WINDOW = 4
const TAPS = WINDOW * WINDOW
/** In cells, and in RGB. */
const SPREAD = { place: 0.8, colour: 0.1 }

/** For each of `pixels` along one axis, the cells of its window and their nearness. */
function windowsAlong(cells: number, pixels: number): { cell: Int32Array; nearness: Float32Array } {
  const cell = new Int32Array(WINDOW * pixels)
  const nearness = new Float32Array(WINDOW * pixels)
  for (let at = 0; at < cell.length; at++) {
    const centre = ((Math.floor(at / WINDOW) + 0.5) * cells) / pixels - 0.5
    const place = Math.floor(centre) + 1 - WINDOW / 2 + (at % WINDOW)
    cell[at] = clamp(place, 0, cells - 1)
    nearness[at] = Math.exp(-0.5 * ((place - centre) / SPREAD.place) ** 2)
  }
  return { cell, nearness }
}

export function upsamplingFor(grid: Size, guide: Image): Upsampling {
  const { width, height, data } = guide
  const colours = resize(guide, grid, 'linear').data
  const [across, down] = [windowsAlong(grid.width, width), windowsAlong(grid.height, height)]
  const cells = new Int32Array(TAPS * areaOf(guide))
  const weights = new Float32Array(TAPS * areaOf(guide))
  for (let y = 0, pixel = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      let total = 0
      for (let row = WINDOW * y; row < WINDOW * (y + 1); row++) {
        for (let column = WINDOW * x; column < WINDOW * (x + 1); column++, at++) {
          const cell = (cells[at] = down.cell[row] * grid.width + across.cell[column])
          const r = colours[3 * cell] - data[3 * pixel]
          const g = colours[3 * cell + 1] - data[3 * pixel + 1]
          const b = colours[3 * cell + 2] - data[3 * pixel + 2]
          const like = 1 / (1 + (r * r + g * g + b * b) / (SPREAD.colour * SPREAD.colour))
          total += weights[at] = like * like * down.nearness[row] * across.nearness[column]
        }
      }
      for (let tap = at - TAPS; tap < at; tap++) weights[tap] /= total
    }
  }
  return { width, height, cells, weights }
}

/** The part of `upsampling` that makes one pixel. */
export function tapsOf({ cells, weights }: Upsampling, pixel: number): Upsampling {
  const [start, end] = [TAPS * pixel, TAPS * (pixel + 1)]
  return { width: 1, height: 1, cells: cells.subarray(start, end), weights: weights.subarray(start, end) }
}

export function upsample({ data, channels }: Image, { cells, weights, ...size }: Upsampling): Image {
  const result = createImage(size, channels)
  for (let to = 0, first = 0; to < result.data.length; first += TAPS) {
    for (let c = 0; c < channels; c++) {
      let sum = 0
      for (let at = first; at < first + TAPS; at++) sum += weights[at] * data[cells[at] * channels + c]
      result.data[to++] = sum
    }
  }
  return result
}
