/** Histogram matching that a photograph survives: a smooth, rising curve whose slope stays near the overall gain. */
import type { Curve } from '../imaging/curves'
import { clamp } from '../imaging/image'

const SEGMENTS = 24
const QUANTILES = 192
const SWEEPS = 60
/** Resistance to changes of slope, which show as bands in smooth tones. */
const STIFFNESS = 1e-4

export interface SlopeLimits {
  /** Bounds on the overall gain. */
  gain: [number, number]
  /** How many times steeper or flatter than the gain a segment may be. */
  swing: number
  steepest: number
}

const quantile = (sorted: Float32Array, level: number): number =>
  sorted[Math.min(sorted.length - 1, Math.floor(level * sorted.length))]
const average = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0) / values.length

function centred(values: Float64Array): Float64Array {
  const mean = average(values)
  return values.map((value) => value - mean)
}

function inner(a: Float64Array, b: Float64Array): number {
  let sum = 0
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index]
  return sum / a.length
}

/** The curve that best takes the quantiles of `from` to those of `to`. Sorts both in place. */
export function matchingCurve(from: Float32Array, to: Float32Array, limits: SlopeLimits): Curve {
  const [xs, ys] = [from.sort(), to.sort()].map((sorted) =>
    new Float64Array(QUANTILES).map((_, index) => quantile(sorted, (index + 0.5) / QUANTILES)),
  )
  const deviation = (values: Float64Array): number => Math.sqrt(inner(centred(values), centred(values)) + 1e-5)
  const gain = clamp(deviation(ys) / deviation(xs), ...limits.gain)
  const flattest = gain / limits.swing
  const steepest = Math.min(gain * limits.swing, limits.steepest)

  // Knots crowd where the pixels are, but never coincide.
  const [low, high] = [xs[0] - 0.002, xs[QUANTILES - 1] + 0.002]
  const knots = Array.from(
    { length: SEGMENTS + 1 },
    (_, k) => 0.6 * quantile(from, clamp(k / SEGMENTS, 0.003, 0.997)) + 0.4 * (low + ((high - low) * k) / SEGMENTS),
  )
  const ramp = (x: number, segment: number): number => clamp(x, knots[segment], knots[segment + 1]) - knots[segment]

  // Least squares over the slopes, within their bounds, one slope at a time.
  const slopes = new Float64Array(SEGMENTS).fill(gain)
  const ramps = Array.from(slopes, (_, segment) => centred(xs.map((x) => ramp(x, segment))))
  const residual = centred(ys).map((y, index) => ramps.reduce((left, values) => left - gain * values[index], y))
  const stiffness = STIFFNESS * (high - low) ** 2
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    ramps.forEach((values, k) => {
      const bend = slopes[Math.max(0, k - 1)] + slopes[Math.min(SEGMENTS - 1, k + 1)] - 2 * slopes[k]
      const best = slopes[k] + (inner(values, residual) + stiffness * bend) / (inner(values, values) + 2 * stiffness)
      const change = clamp(best, flattest, steepest) - slopes[k]
      slopes[k] += change
      for (let index = 0; index < QUANTILES; index++) residual[index] -= change * values[index]
    })
  }

  // Colours that the region lacks, such as its neighbour's along a border, are not stretched.
  const beyond = (x: number): number => Math.min(1, gain) * (x - clamp(x, knots[0], knots[SEGMENTS]))
  const heights = [0]
  slopes.forEach((slope, segment) => heights.push(heights[segment] + slope * (knots[segment + 1] - knots[segment])))
  const shape: Curve = (x) => {
    let segment = 0
    while (segment < SEGMENTS - 1 && x > knots[segment + 1]) segment++
    return beyond(x) + heights[segment] + slopes[segment] * ramp(x, segment)
  }
  const offset = average(ys) - average(xs.map(shape))
  return (x) => offset + shape(x)
}
