/** What the tools do to a mask's pixels. Points are in the pixels of the mask or guide that they go with. */
import { between, grown, within } from '../../engine/imaging/areas'
import { imageOfMask, maskOfImage, createCoverage } from '../../engine/imaging/coverage'
import { smoothstep } from '../../engine/imaging/distance'
import { boxBlur } from '../../engine/imaging/guided-filter'
import { clamp, frameOf, type Rectangle, type Size } from '../../engine/imaging/image'
import type { Coverage, Sheet } from '../../shared/api'

export interface Point {
  x: number
  y: number
}

export interface Dab extends Point {
  radius: number
}

/** A gesture's paint, before it has dried. */
export interface Wet {
  original: Coverage
  coverage: Coverage
  erasing: boolean
  /** The most that one gesture lays down, however often it passes. */
  opacity: number
}

/** The pixels of a frame that the dabs touch. */
export function boundsOf(dabs: readonly Dab[], frame: Size): Rectangle {
  const least = (axis: 'x' | 'y'): number => Math.min(...dabs.map((dab) => dab[axis] - dab.radius))
  const most = (axis: 'x' | 'y'): number => Math.max(...dabs.map((dab) => dab[axis] + dab.radius))
  return within(grown(between(least('x'), least('y'), most('x'), most('y')), 1), frameOf(frame))
}

/** Draws a round brush from one dab to the next, only as far as `limit` lets it. */
export function sweep(
  { original, coverage, erasing, opacity }: Wet,
  from: Dab,
  to: Dab,
  hardness: number,
  limit?: Coverage,
): void {
  const { left, top, width, height } = boundsOf([from, to], coverage)
  const [before, after, goal] = [original.samples, coverage.samples, erasing ? 0 : 255]
  const [dx, dy] = [to.x - from.x, to.y - from.y]
  const length = dx * dx + dy * dy || 1
  for (let y = top; y < top + height; y++) {
    for (let x = left, at = y * coverage.width + left; x < left + width; x++, at++) {
      if (after[at] === goal) continue
      const u = x + 0.5 - from.x
      const v = y + 0.5 - from.y
      const t = clamp((u * dx + v * dy) / length, 0, 1)
      const radius = from.radius + t * (to.radius - from.radius)
      const inside = radius + 0.5 - Math.sqrt((u - t * dx) * (u - t * dx) + (v - t * dy) * (v - t * dy))
      if (inside <= 0) continue
      const amount =
        opacity * smoothstep(inside / (1 + radius * (1 - hardness))) * (limit ? limit.samples[at] / 255 : 1)
      const value = (before[at] + amount * (goal - before[at]) + 0.5) | 0
      if (erasing ? value < after[at] : value > after[at]) after[at] = value
    }
  }
}

/** Lays a whole shape, in place of what the gesture has laid so far. */
export function stamp({ original, coverage, erasing, opacity }: Wet, shape: Coverage): void {
  const [before, after, amounts, goal] = [original.samples, coverage.samples, shape.samples, erasing ? 0 : 255]
  const scale = opacity / 255
  for (let at = 0; at < after.length; at++) after[at] = before[at] + scale * amounts[at] * (goal - before[at]) + 0.5
}

/** Full up to `from`, and gone by `to`. */
export function gradient(size: Size, from: Point, to: Point): Coverage {
  const [shape, dx, dy] = [createCoverage(size), to.x - from.x, to.y - from.y]
  const [{ samples, width, height }, length] = [shape, dx * dx + dy * dy || 1]
  for (let y = 0, at = 0; y < height; y++) {
    const start = 1 - ((0.5 - from.x) * dx + (y + 0.5 - from.y) * dy) / length
    for (let x = 0; x < width; x++) samples[at++] = 255 * smoothstep(start - (x * dx) / length) + 0.5
  }
  return shape
}

const pixelAt = ({ width, height }: Size, { x, y }: Point): number =>
  clamp(Math.floor(y), 0, height - 1) * width + clamp(Math.floor(x), 0, width - 1)

/** How like the colour at `point` each pixel of one `part` of a picture is. It falls to nothing at `tolerance`. */
export function likeness(
  guide: Sheet,
  point: Point,
  tolerance: number,
  into = createCoverage(guide),
  part = frameOf(guide),
): Coverage {
  const { samples, width } = guide
  const around = [-1, 0, 1].flatMap((dy) =>
    [-1, 0, 1].map((dx) => pixelAt(guide, { x: point.x + dx, y: point.y + dy })),
  )
  const [red, green, blue] = [0, 1, 2].map(
    (c) => around.map((pixel) => samples[4 * pixel + c]).sort((a, b) => a - b)[4],
  )
  const reach = 4 + 255 * tolerance
  for (let y = part.top; y < part.top + part.height; y++) {
    for (let pixel = y * width + part.left, end = pixel + part.width; pixel < end; pixel++) {
      const r = samples[4 * pixel] - red
      const g = samples[4 * pixel + 1] - green
      const b = samples[4 * pixel + 2] - blue
      into.samples[pixel] = 255 * smoothstep(2.5 * (1 - Math.sqrt(r * r + g * g + b * b) / reach))
    }
  }
  return into
}

/** The patch of like colour around `point`. Half-alike pixels make its soft border, and do not carry it further. */
export function flood(guide: Sheet, point: Point, tolerance: number): Coverage {
  const [like, patch, { width }] = [likeness(guide, point, tolerance).samples, createCoverage(guide), guide]
  const front = [pixelAt(guide, point)]
  const visit = (pixel: number): void => {
    if (patch.samples[pixel] > 0 || !like[pixel]) return
    patch.samples[pixel] = like[pixel]
    if (like[pixel] >= 128) front.push(pixel)
  }
  visit(front[0])
  for (let pixel; (pixel = front.pop()) !== undefined;) {
    if (pixel % width > 0) visit(pixel - 1)
    if (pixel % width < width - 1) visit(pixel + 1)
    if (pixel >= width) visit(pixel - width)
    if (pixel + width < like.length) visit(pixel + width)
  }
  return patch
}

export function isSame({ samples: a }: Coverage, { samples: b }: Coverage): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false
  return true
}

export const inverted = (mask: Coverage): Coverage => ({ ...mask, samples: mask.samples.map((value) => 255 - value) })

/** Two box blurs make a smooth ramp. */
export const feathered = (mask: Coverage, radius: number): Coverage =>
  maskOfImage(boxBlur(boxBlur(imageOfMask(mask), radius), radius))

/** What is left of `rival` beside `mask`, of the same size. Returns `rival` itself if they do not meet. */
export function yielding(rival: Coverage, mask: Coverage): Coverage {
  let samples: Uint8Array | undefined
  for (let at = 0; at < mask.samples.length; at++) {
    if (rival.samples[at] + mask.samples[at] > 255) (samples ??= rival.samples.slice())[at] = 255 - mask.samples[at]
  }
  return samples ? { ...rival, samples } : rival
}
