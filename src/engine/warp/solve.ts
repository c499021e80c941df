/** Bends a spline toward a set of anchors, as smoothly as it can and without folding. */
import type { Place } from '../../shared/warp'
import { addSquare, createBanded, factorise, multiply, solveInPlace, type Banded } from '../imaging/banded'
import { minimiseBySearch, type Evaluation } from '../nn/lbfgs'
import { sceneryAt, type Scenery } from './scenery'
import { CONTROLS, SIDE, SPANS, SUPPORT, supportOf, type Spline } from './spline'
import { strainOf, type Material } from './strain'

/** The result should show the photo's place `shows` at `at`. A whole picture's matches weigh about 1. */
export interface Anchor {
  at: Place
  shows: Place
  weight: number
}

export interface Bending {
  scenery: Scenery
  /** Multiplies the cost of bending. */
  rigidity: number
  /** Whether the photo's background and straight lines resist. */
  calm: boolean
  steps: number
}

/** Against the anchors' squared errors. */
const [BENDING, TILTING] = [2e-6, 0.1]
const STRAIN = { distortion: 3e-4, outside: 0.03 }
/** How much stiffer than the subject the background is. */
const GROUND = 2

const ACROSS = [0, 1]
const DOWN = [0, SIDE]
const THREE_ACROSS = [0, 1, 2]
const THREE_DOWN = [0, SIDE, 2 * SIDE]
const SQUARE = [0, 1, SIDE, SIDE + 1]
const SLOPE = [-1, 1]
const CURVE = [1, -2, 1]
const TWIST = [1, -1, -1, 1]

/** The loss `x' matrix x - 2 load' x + rest`. Shifts across and shifts down have a matrix each. */
interface Quadratic {
  matrices: Banded[]
  load: Float64Array
  rest: number
}

const copyOf = (matrix: Banded): Banded => ({ ...matrix, entries: matrix.entries.slice() })

function pullOf(anchors: readonly Anchor[]): Quadratic {
  const matrix = createBanded(CONTROLS, SUPPORT[15])
  const load = new Float64Array(2 * CONTROLS)
  const taps = new Float64Array(16)
  let rest = 0
  for (const { at, shows, weight } of anchors) {
    const first = supportOf(at, taps)
    const across = shows.x - at.x
    const down = shows.y - at.y
    addSquare(matrix, first, SUPPORT, taps, weight)
    for (let tap = 0; tap < 16; tap++) {
      load[first + SUPPORT[tap]] += weight * taps[tap] * across
      load[CONTROLS + first + SUPPORT[tap]] += weight * taps[tap] * down
    }
    rest += weight * (across * across + down * down)
  }
  return { matrices: [matrix, copyOf(matrix)], load, rest }
}

/** Thin-plate bending, and a cost for tilting the photo's level and upright lines, wherever `spline` now shows them. */
function addSmoothness({ matrices }: Quadratic, spline: Spline, { scenery, rigidity, calm }: Bending): void {
  for (let at = 0; at < CONTROLS; at++) {
    const column = at % SIDE
    const row = (at - column) / SIDE
    const shown = { x: (column - 1) / SPANS + spline[at], y: (row - 1) / SPANS + spline[CONTROLS + at] }
    const { ground, level, upright } = sceneryAt(scenery, shown)
    const bending = BENDING * SPANS ** 2 * rigidity * (calm ? 1 + GROUND * ground : 1)
    for (const matrix of matrices) {
      if (column > 0 && column < SIDE - 1) addSquare(matrix, at - 1, THREE_ACROSS, CURVE, bending)
      if (row > 0 && row < SIDE - 1) addSquare(matrix, at - SIDE, THREE_DOWN, CURVE, bending)
      if (column < SIDE - 1 && row < SIDE - 1) addSquare(matrix, at, SQUARE, TWIST, 2 * bending)
    }
    if (!calm) continue
    if (column > 0) addSquare(matrices[1], at - 1, ACROSS, SLOPE, TILTING * level)
    if (column < SIDE - 1) addSquare(matrices[1], at, ACROSS, SLOPE, TILTING * level)
    if (row > 0) addSquare(matrices[0], at - SIDE, DOWN, SLOPE, TILTING * upright)
    if (row < SIDE - 1) addSquare(matrices[0], at, DOWN, SLOPE, TILTING * upright)
  }
}

/** The Cholesky factor of half the Hessian, with a membrane standing in for the strain. */
function factorOf(matrix: Banded, { distortion, outside }: Material): Banded {
  const factor = copyOf(matrix)
  for (let at = 0; at < CONTROLS; at++) {
    if (at % SIDE < SIDE - 1) addSquare(factor, at, ACROSS, SLOPE, 2 * distortion)
    if (at + SIDE < CONTROLS) addSquare(factor, at, DOWN, SLOPE, 2 * distortion)
    addSquare(factor, at, [0], [1], (0.1 * outside) / CONTROLS)
  }
  factorise(factor)
  return factor
}

const planeOf = (spline: Spline, axis: number): Float32Array => spline.subarray(axis * CONTROLS, (axis + 1) * CONTROLS)

/** `start` must not fold. */
export function bend(start: Spline, anchors: readonly Anchor[], bending: Bending): Spline {
  const material = { aspect: bending.scenery.aspect, ...STRAIN }
  const quadratic = pullOf(anchors)
  addSmoothness(quadratic, start, bending)
  const { matrices, load, rest } = quadratic
  const factors = matrices.map((matrix) => factorOf(matrix, material))

  // Half the loss, so that its Hessian is what was factorised.
  const objective = (spline: Spline): Evaluation => {
    const strain = strainOf(spline, material)
    if (strain.loss === Infinity) return strain
    const { gradient } = strain
    let loss = strain.loss + rest
    for (let axis = 0; axis < 2; axis++) {
      const product = multiply(matrices[axis], planeOf(spline, axis))
      for (let control = 0, at = axis * CONTROLS; control < CONTROLS; control++, at++) {
        loss += spline[at] * (product[control] - 2 * load[at])
        gradient[at] = gradient[at] / 2 + product[control] - load[at]
      }
    }
    return { loss: loss / 2, gradient }
  }
  const precondition = (gradient: Spline): void =>
    factors.forEach((factor, axis) => solveInPlace(factor, planeOf(gradient, axis)))
  return minimiseBySearch(objective, precondition, start, bending.steps)
}
