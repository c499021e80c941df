/** Regions given by coverage, where a pixel is inside from one half up: their bounds, and distances from their edges. */
import { clamp, createImage, type Image, type Rectangle } from './image'

export const INSIDE = 0.5

/** Coverage that passes one half where `values` pass `threshold`. */
export function coverageOf(values: Image, threshold: number): Image {
  const coverage = createImage(values, 1)
  const { data } = values
  for (let at = 0; at < data.length; at++) coverage.data[at] = clamp((INSIDE * data[at]) / threshold, 0, 1)
  return coverage
}

/** The smallest rectangle around the values from `least` up, if there are any. */
export function boundsOf({ width, height, data }: Image, least = INSIDE): Rectangle | undefined {
  let [left, right, top, bottom] = [width, -1, height, -1]
  for (let y = 0, row = 0; y < height; y++, row += width) {
    let x = 0
    while (x < width && data[row + x] < least) x++
    if (x === width) continue
    left = Math.min(left, x)
    for (x = width - 1; x > right; x--) if (data[row + x] >= least) right = x
    top = Math.min(top, y)
    bottom = y
  }
  return right < 0 ? undefined : { left, top, width: right - left + 1, height: bottom - top + 1 }
}

/** From 0 to 1 as `t` does, with no corner at either end. */
export const smoothstep = (t: number): number => (t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t))

const SMOOTH = [1, 4, 6, 4, 1].map((weight) => weight / 16)
const SLOPE = [-1, -2, 0, 2, 1].map((weight) => weight / 8)

/**
 * The step from a pixel on the edge to the edge itself, found on the smoothed coverage so that the stairs of a hard
 * mask do not show. Smoothing loses a line that is a pixel or two wide, and there the pixel's own side is taken.
 */
function stepToEdge({ width, height, data }: Image, x: number, y: number): [number, number] {
  let [value, across, down] = [0, 0, 0]
  for (let j = 0; j < 5; j++) {
    const row = clamp(y + j - 2, 0, height - 1) * width
    for (let i = 0; i < 5; i++) {
      const coverage = data[row + clamp(x + i - 2, 0, width - 1)]
      value += SMOOTH[i] * SMOOTH[j] * coverage
      across += SLOPE[i] * SMOOTH[j] * coverage
      down += SMOOTH[i] * SLOPE[j] * coverage
    }
  }
  const slope = Math.sqrt(across * across + down * down)
  if (slope < 0.15) return [0.5, 0]
  const step = clamp((value - INSIDE) / slope, 0.02, 1) / slope
  return [-step * across, -step * down]
}

/** Pixels, each with its point on the edge. It keeps its room from one wave to the next. */
class Front {
  /** A pixel, an x and a y in turn. */
  entries = new Float64Array(3 * 1024)
  length = 0

  push(pixel: number, x: number, y: number): void {
    if (this.length === this.entries.length) {
      const full = this.entries
      this.entries = new Float64Array(2 * full.length)
      this.entries.set(full)
    }
    this.entries[this.length++] = pixel
    this.entries[this.length++] = x
    this.entries[this.length++] = y
  }
}

/** Within so many pixels of the edge, a point is handed on even after a nearer one has come. Beyond, they would pile up. */
const NEAR = 16

/**
 * Each inside pixel's distance from the region's edge, up to `reach`; 0 outside. The frame is no edge. The nearest
 * point of the edge is handed inward from pixel to pixel, so the cost is that of the band within reach.
 */
export function distanceInside(coverage: Image, reach: number): Image {
  const { width, height, data } = coverage
  const result = createImage(coverage, 1)
  const distances = result.data
  let [front, next] = [new Front(), new Front()]
  const startRow = (y: number): void => {
    const up = y > 0 ? width : 0
    const down = y < height - 1 ? width : 0
    for (let x = 0, at = y * width; x < width; x++, at++) {
      if (data[at] < INSIDE) continue
      distances[at] = reach
      const beside = (x > 0 && data[at - 1] < INSIDE) || (x < width - 1 && data[at + 1] < INSIDE)
      if (!beside && data[at - up] >= INSIDE && data[at + down] >= INSIDE) continue
      const [dx, dy] = stepToEdge(coverage, x, y)
      distances[at] = Math.min(reach, Math.sqrt(dx * dx + dy * dy))
      front.push(at, x + dx, y + dy)
    }
  }
  for (let y = 0; y < height; y++) startRow(y)

  const spread = (at: number): void => {
    const pixel = front.entries[at] | 0
    const edgeX = front.entries[at + 1]
    const edgeY = front.entries[at + 2]
    const column = pixel % width
    const row = (pixel - column) / width
    const own = Math.sqrt((column - edgeX) * (column - edgeX) + (row - edgeY) * (row - edgeY))
    if (own > NEAR && own > distances[pixel] + 0.005) return
    for (let y = Math.max(0, row - 1); y <= row + 1 && y < height; y++) {
      for (let x = Math.max(0, column - 1); x <= column + 1 && x < width; x++) {
        const distance = Math.sqrt((x - edgeX) * (x - edgeX) + (y - edgeY) * (y - edgeY))
        if (distance > distances[y * width + x] - 0.01) continue
        distances[y * width + x] = Math.max(distance, 0.01)
        next.push(y * width + x, edgeX, edgeY)
      }
    }
  }
  while (front.length > 0) {
    for (let at = 0; at < front.length; at += 3) spread(at)
    front.length = 0
    ;[front, next] = [next, front]
  }
  return result
}

/** 0 outside the region, rising smoothly to 1 at `width` pixels inside it. */
export function rampInside(coverage: Image, width: number): Image {
  const ramp = distanceInside(coverage, width)
  const { data } = ramp
  const full = Math.fround(width)
  for (let at = 0; at < data.length; at++) if (data[at] > 0) data[at] = smoothstep(data[at] / full)
  return ramp
}
