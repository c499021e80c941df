/** Label maps: which named region each pixel belongs to. */
import { clamp, frameOf, type Image, type Size } from './image'
import { nearestPixels } from './resample'

export const LABELS = [
  { name: 'black', colour: [0, 0, 0] },
  { name: 'white', colour: [1, 1, 1] },
  { name: 'red', colour: [1, 0, 0] },
  { name: 'green', colour: [0, 1, 0] },
  { name: 'blue', colour: [0, 0, 1] },
  { name: 'yellow', colour: [1, 1, 0] },
  { name: 'grey', colour: [0.5, 0.5, 0.5] },
  { name: 'cyan', colour: [0, 1, 1] },
  { name: 'magenta', colour: [1, 0, 1] },
]
const GREY = 6

/** A pixel in no region. */
export const UNLABELLED = 255

export interface LabelMap extends Size {
  labels: Uint8Array
}

export function uniformLabels({ width, height }: Size): LabelMap {
  return { width, height, labels: new Uint8Array(width * height) }
}

/** Any frame, undivided. */
export const ONE_REGION = uniformLabels({ width: 1, height: 1 })

export function resizeLabels(map: LabelMap, size: Size, area = frameOf(size)): LabelMap {
  const { width, height } = area
  const nearest = nearestPixels(map, size, area)
  const labels = new Uint8Array(width * height)
  for (let pixel = 0; pixel < labels.length; pixel++) labels[pixel] = map.labels[nearest[pixel]]
  return { width, height, labels }
}

export function mirrorLabels(map: LabelMap): LabelMap {
  const labels = map.labels.slice()
  for (let start = 0; start < labels.length; start += map.width) labels.subarray(start, start + map.width).reverse()
  return { ...map, labels }
}

/** The indices of the pixels with `label`, or with any label. */
export function pixelsOf({ labels }: LabelMap, label?: number): Int32Array {
  const found = new Int32Array(labels.length)
  let count = 0
  for (let pixel = 0; pixel < labels.length; pixel++) {
    if (label === undefined ? labels[pixel] !== UNLABELLED : labels[pixel] === label) found[count++] = pixel
  }
  return found.subarray(0, count)
}

/** Spreads labels into unlabelled pixels, a ring at a time, wherever `allowed`. In place. */
export function spreadLabels(
  map: LabelMap,
  rings = Infinity,
  allowed?: (pixel: number, label: number) => boolean,
): void {
  const { width, labels } = map
  if (!labels.includes(UNLABELLED)) return
  let front: Int32Array = pixelsOf(map)
  for (let ring = 0; ring < rings; ring++) {
    const next: number[] = []
    const visit = (pixel: number, label: number): void => {
      if (labels[pixel] !== UNLABELLED || allowed?.(pixel, label) === false) return
      labels[pixel] = label
      next.push(pixel)
    }
    for (let index = 0; index < front.length; index++) {
      const pixel = front[index]
      const x = pixel % width
      if (x > 0) visit(pixel - 1, labels[pixel])
      if (x < width - 1) visit(pixel + 1, labels[pixel])
      if (pixel >= width) visit(pixel - width, labels[pixel])
      if (pixel + width < labels.length) visit(pixel + width, labels[pixel])
    }
    if (next.length === 0) return
    front = Int32Array.from(next)
  }
}

const PALETTE = Float32Array.from(LABELS.flatMap(({ colour }) => colour))

function squaredDistance(a: Float32Array, i: number, b: Float32Array, j: number): number {
  const red = a[3 * i] - b[3 * j]
  const green = a[3 * i + 1] - b[3 * j + 1]
  const blue = a[3 * i + 2] - b[3 * j + 2]
  return red * red + green * green + blue * blue
}

/**
 * Gives each pixel of a painted mask its nearest label. The blend along a soft edge may be nearest to a third label,
 * as grey is between black and white, so only pure or flat colour counts, and the blends join their neighbours.
 */
export function snapToLabels({ width, height, data }: Image): LabelMap {
  const nearest = new Uint8Array(width * height)
  const labels = new Uint8Array(width * height).fill(UNLABELLED)
  const around = [-2, 2, -2 * width, 2 * width]
  const isFlat = (pixel: number): boolean =>
    around.every((offset) => squaredDistance(data, pixel, data, clamp(pixel + offset, 0, labels.length - 1)) < 0.0004)
  for (let pixel = 0; pixel < nearest.length; pixel++) {
    let least = Infinity
    for (let label = 0; label < LABELS.length && least > 0.01; label++) {
      const distance = squaredDistance(data, pixel, PALETTE, label)
      if (distance < least) {
        least = distance
        nearest[pixel] = label
      }
    }
    if ((least < 0.002 && nearest[pixel] !== GREY) || isFlat(pixel)) labels[pixel] = nearest[pixel]
  }
  if (labels.every((label) => label === UNLABELLED)) return { width, height, labels: nearest }
  const map = { width, height, labels }
  spreadLabels(map, 4, (pixel, label) => nearest[pixel] === label)
  spreadLabels(map)
  return map
}
