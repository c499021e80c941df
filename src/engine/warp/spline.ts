/** A cubic B-spline over the frame. It gives each place of the result the shift to the place of the photo that it shows. */
import type { Place } from '../../shared/warp'
import { clamp, createImage, type Image } from '../imaging/image'

export const SPANS = 16
/** Control points along a side. The first lies one span outside the frame. */
export const SIDE = SPANS + 3
export const CONTROLS = SIDE * SIDE

/** The control points' shifts across, then their shifts down, in fractions of the frame. */
export type Spline = Float32Array

export const stillSpline = (): Spline => new Float32Array(2 * CONTROLS)

/** Writes the weights of the four control points around `at` from `weights[to]`, and returns the first's index. */
function basis(at: number, weights: Float64Array, to: number): number {
  const place = clamp(at, 0, 1) * SPANS
  const span = Math.min(Math.floor(place), SPANS - 1)
  const t = place - span
  weights[to] = ((1 - t) * (1 - t) * (1 - t)) / 6
  weights[to + 1] = (t * t * (3 * t - 6) + 4) / 6
  weights[to + 3] = (t * t * t) / 6
  weights[to + 2] = 1 - weights[to] - weights[to + 1] - weights[to + 3]
  return span
}

/** The 4x4 control points that reach a place, counted from the first. */
export const SUPPORT = Array.from({ length: 16 }, (_, tap) => (tap >> 2) * SIDE + (tap & 3))

const [sides, taps] = [new Float64Array(8), new Float64Array(16)]

/** Fills `weights` for the `SUPPORT` of a place, and returns the index of its first control point. */
export function supportOf({ x, y }: Place, weights: Float64Array): number {
  const first = basis(x, sides, 0) + SIDE * basis(y, sides, 4)
  for (let tap = 0; tap < 16; tap++) weights[tap] = sides[tap & 3] * sides[4 + (tap >> 2)]
  return first
}

/** The place of the photo that `place` shows. */
export function shownAt(spline: Spline, place: Place): Place {
  const first = supportOf(place, taps)
  let { x, y } = place
  for (let tap = 0; tap < 16; tap++) {
    x += taps[tap] * spline[first + SUPPORT[tap]]
    y += taps[tap] * spline[CONTROLS + first + SUPPORT[tap]]
  }
  return { x, y }
}

/** Evenly spaced nodes along a side, from edge to edge, with their control points' weights. */
export interface Nodes {
  count: number
  firsts: Int32Array
  weights: Float64Array
}

export function nodesOf(count: number): Nodes {
  const weights = new Float64Array(4 * count)
  return {
    count,
    weights,
    firsts: new Int32Array(count).map((_, node) => basis(node / (count - 1), weights, 4 * node)),
  }
}

/** The shifts at a square mesh of nodes, as two channels. */
export function meshOf(spline: Spline, { count, firsts, weights }: Nodes): Image {
  const mesh = createImage({ width: count, height: count }, 2)
  const row = new Float64Array(2 * SIDE)
  const { data } = mesh
  for (let y = 0, to = 0; y < count; y++) {
    row.fill(0)
    for (let tap = 0; tap < 4; tap++) {
      const weight = weights[4 * y + tap]
      for (let x = 0, from = (firsts[y] + tap) * SIDE; x < SIDE; x++, from++) {
        row[2 * x] += weight * spline[from]
        row[2 * x + 1] += weight * spline[CONTROLS + from]
      }
    }
    for (let x = 0; x < count; x++) {
      const at = 2 * firsts[x]
      const a = weights[4 * x]
      const b = weights[4 * x + 1]
      const c = weights[4 * x + 2]
      const d = weights[4 * x + 3]
      data[to++] = a * row[at] + b * row[at + 2] + c * row[at + 4] + d * row[at + 6]
      data[to++] = a * row[at + 1] + b * row[at + 3] + c * row[at + 5] + d * row[at + 7]
    }
  }
  return mesh
}

/** The transpose of `meshOf`: from a gradient in the nodes to the gradient in the control points. */
export function pullBack({ data }: Image, { count, firsts, weights }: Nodes): Spline {
  const gradient = stillSpline()
  const row = new Float64Array(2 * SIDE)
  for (let y = 0, from = 0; y < count; y++) {
    row.fill(0)
    for (let x = 0; x < count; x++, from += 2) {
      for (let tap = 0, at = 2 * firsts[x]; tap < 4; tap++) {
        row[at++] += weights[4 * x + tap] * data[from]
        row[at++] += weights[4 * x + tap] * data[from + 1]
      }
    }
    for (let tap = 0; tap < 4; tap++) {
      const weight = weights[4 * y + tap]
      for (let x = 0, to = (firsts[y] + tap) * SIDE; x < SIDE; x++, to++) {
        gradient[to] += weight * row[2 * x]
        gradient[CONTROLS + to] += weight * row[2 * x + 1]
      }
    }
  }
  return gradient
}
