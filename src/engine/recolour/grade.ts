/** A grade that takes one set of colours to another, with no network: a curve per channel, then a linear map. */
import { applyCurves, tabulate, type Curves } from '../imaging/curves'
import { clamp } from '../imaging/image'
import { IDENTITY, mapEigenvalues, product, transform, transformColours, type Matrix } from '../imaging/matrix'
import { matchingCurve, type SlopeLimits } from './tone-curve'

interface LinearMap {
  matrix: Matrix
  offset: number[]
}

export interface Grade {
  /** Needed only where the channels that carry the picture differ between the two sides. */
  turn?: LinearMap
  curves: Curves
  map: LinearMap
}

/** Steep curves turn noise into grain and 8-bit steps into bands; flat ones erase the picture. */
const CURVE_LIMITS: SlopeLimits = { gain: [0.15, 3], swing: 2, steepest: 3 }
const MAP_GAIN = [0.7, 1.8] as const
const UNDERSHOOT = 0.08

function channelOf(colours: Float32Array, c: number): Float32Array {
  const values = new Float32Array(colours.length / 3)
  for (let index = 0; index < values.length; index++) values[index] = colours[3 * index + c]
  return values
}

function matchingCurves(from: Float32Array, to: Float32Array, limits: SlopeLimits): Curves {
  const curves = [0, 1, 2].map((c) => matchingCurve(channelOf(from, c), channelOf(to, c), limits))
  return tabulate(curves, -0.5, 1.5, 510)
}

export function colourMoments(colours: Float32Array): { mean: number[]; covariance: Matrix } {
  const count = colours.length / 3
  const [sums, products] = [new Float64Array(3), new Float64Array(9)]
  for (let at = 0; at < colours.length; at += 3) {
    for (let i = 0; i < 3; i++) {
      sums[i] += colours[at + i]
      for (let j = 0; j < 3; j++) products[3 * i + j] += colours[at + i] * colours[at + j]
    }
  }
  const mean = Array.from(sums, (sum) => sum / count)
  return {
    mean,
    covariance: Array.from(products, (sum, index) => sum / count - mean[index % 3] * mean[Math.floor(index / 3)]),
  }
}

/**
 * The Monge-Kantorovich map (Pitié and Kokaram 2007): of the linear maps between two covariances, the one that moves
 * colours least. A change of brightness counts `emphasis` times as much as a change of hue.
 */
function linearMap(
  from: Float32Array,
  to: Float32Array,
  emphasis: number,
  limits: readonly [number, number],
): LinearMap {
  const [source, target] = [colourMoments(from), colourMoments(to)]
  const [stretch, unstretch] = [emphasis, 1 / emphasis].map((factor) =>
    IDENTITY.map((entry) => entry + (factor - 1) / 3),
  )
  const [a, b] = [source, target].map(({ covariance }) =>
    product(
      stretch,
      covariance.map((entry, index) => entry + 1e-5 * IDENTITY[index]),
      stretch,
    ),
  )
  const [root, inverseRoot] = [0.5, -0.5].map((power) => mapEigenvalues(a, (value) => value ** power))
  const exact = product(
    inverseRoot,
    mapEigenvalues(product(root, b, root), (value) => Math.sqrt(Math.max(0, value))),
    inverseRoot,
  )
  const limited = product(
    unstretch,
    mapEigenvalues(exact, (gain) => clamp(gain, 0, limits[1])),
    stretch,
  )
  // Hues may collapse, but brightness may not: a flat reference would erase the photo.
  const lack = Math.max(0, limits[0] - limited.reduce((sum, entry) => sum + entry) / 3)
  const matrix = limited.map((entry) => entry + lack / 3)
  const moved = transform(matrix, source.mean)
  return { matrix, offset: target.mean.map((value, c) => value - moved[c]) }
}

/** A turn can throw a rare colour far below black in one channel. Clipping that would leave the others glowing. */
function applyTurn(colours: Float32Array, { matrix, offset }: LinearMap): void {
  transformColours(colours, matrix, offset)
  for (let at = 0; at < colours.length; at += 3) {
    const least = Math.min(colours[at], colours[at + 1], colours[at + 2]) + UNDERSHOOT
    if (least >= 0) continue
    const grey = (colours[at] + colours[at + 1] + colours[at + 2]) / 3
    const saturation = Math.max(0, grey + UNDERSHOOT) / (grey + UNDERSHOOT - least + 1e-9)
    for (let c = at; c < at + 3; c++) colours[c] = grey + saturation * (colours[c] - grey)
  }
}

function fitAfter(turn: LinearMap | undefined, from: Float32Array, to: Float32Array): Grade {
  const colours = from.slice()
  if (turn) applyTurn(colours, turn)
  const curves = matchingCurves(colours, to, turn ? { ...CURVE_LIMITS, gain: [0.9, 1.1] } : CURVE_LIMITS)
  applyCurves(colours, curves)
  return { turn, curves, map: linearMap(colours, to, 1, MAP_GAIN) }
}

/** How far a grade disturbs which of two nearby pixels is the lighter: 0 if never, 1 if at random. */
function disorder(grade: Grade, from: Float32Array): number {
  const graded = from.slice()
  applyGrade(graded, grade)
  const step = (colours: Float32Array, at: number): number =>
    colours[at] + colours[at + 1] + colours[at + 2] - colours[at - 3] - colours[at - 2] - colours[at - 1]
  let [together, before, after] = [0, 1e-12, 1e-12]
  for (let at = 3; at < from.length; at += 3) {
    const [u, v] = [step(from, at), step(graded, at)]
    const weight = 1 / (Math.abs(u) + Math.abs(v) + 0.03) ** 2
    together += weight * u * v
    before += weight * u * u
    after += weight * v * v
  }
  return 1 - together / Math.sqrt(before * after)
}

/** Both are RGB triples, in any number. Consecutive colours of `from` should be near each other in the picture. */
export function fitGrade(from: Float32Array, to: Float32Array): Grade {
  const plain = fitAfter(undefined, from, to)
  // A yellow flower is drawn in its blue channel and a red one in its red: curves alone would lose the drawing.
  const turned = fitAfter(linearMap(from, to, 6, CURVE_LIMITS.gain), from, to)
  return disorder(turned, from) < disorder(plain, from) - 0.02 ? turned : plain
}

/** In place. */
export function applyGrade(colours: Float32Array, { turn, curves, map }: Grade): void {
  if (turn) applyTurn(colours, turn)
  applyCurves(colours, curves)
  transformColours(colours, map.matrix, map.offset)
}
