/** L-BFGS (Nocedal and Wright, algorithm 7.4): one recursion, under two rules for the length of a step. */
import { combine, dot } from '../imaging/vectors'

export interface Evaluation {
  loss: number
  gradient: Float32Array
}
export type Objective = (x: Float32Array) => Promise<Evaluation>

/**
 * Every decision of a descent rests on a few scalars, and each passes through here. A tape that plays back another
 * descent's makes this one take the very same steps: that is how tiles of one picture move as one.
 */
export type Tape = (measure: () => number) => number

export function recorder(): { record: Tape; playback: () => Tape } {
  const values: number[] = []
  const playback = (): Tape => {
    let next = 0
    return () => values[next++]
  }
  return { record: (measure) => values[values.push(measure()) - 1], playback }
}

export interface Descent {
  /** Evaluations of the objective. */
  steps: number
  /** The root mean square of the first step, which has no curvature to go by. */
  firstStep: number
  history?: number
  tape?: Tape
  onStep?: (step: number, x: Float32Array) => void
}

/** 8-bit losses are noisy, so a step is refused only if it is clearly worse. */
const TOLERATED_RISE = 1.02

const plus = (a: Float32Array, weight: number, b: Float32Array): Float32Array =>
  combine(new Float32Array(a.length), a, weight, b)

const LIVE: Tape = (measure) => measure()

/** A step `s`, the change of gradient `y` over it, and their product, which is positive where the loss curves upward. */
interface Pair {
  s: Float32Array
  y: Float32Array
  sy: number
}

function pairOver(from: Float32Array, here: Evaluation, to: Float32Array, there: Evaluation, tape = LIVE): Pair {
  const s = plus(to, -1, from)
  const y = plus(there.gradient, -1, here.gradient)
  return { s, y, sy: tape(() => dot(s, y)) }
}

/** Overwrites a gradient with its product with an estimate of the inverse Hessian. */
type Preconditioner = (gradient: Float32Array) => void

/** The two-loop recursion, from `scale` times the preconditioner. The direction of descent is the result times `-scale`. */
function uphill(
  gradient: Float32Array,
  pairs: readonly Pair[],
  { scale = 1, precondition, tape = LIVE }: { scale?: number; precondition?: Preconditioner; tape?: Tape },
): Float32Array {
  const q = gradient.slice()
  const alphas = pairs.toReversed().map(({ s, y, sy }) => {
    const alpha = tape(() => dot(s, q)) / sy
    combine(q, q, -alpha, y)
    return alpha
  })
  precondition?.(q)
  for (const { s, y, sy } of pairs) combine(q, q, (alphas.pop() as number) / scale - tape(() => dot(y, q)) / sy, s)
  return q
}

/** For a loss that is slow to evaluate. It takes one evaluation a step: a step that fails is shortened, not searched. */
export async function minimise(objective: Objective, start: Float32Array, descent: Descent): Promise<Float32Array> {
  const { steps, firstStep, history = 10, tape = LIVE, onStep } = descent
  if (steps === 0) return start
  let x = start
  let here = await objective(x)
  let scale = firstStep * tape(() => Math.sqrt(x.length / dot(here.gradient, here.gradient)))
  if (!Number.isFinite(scale)) return start

  const pairs: Pair[] = []
  let reach = 1
  for (let step = 1; ; step++) {
    onStep?.(step, x)
    const next = plus(x, -reach * scale, uphill(here.gradient, pairs, { scale, tape }))
    // The last gradient is spent on a cautious step that is not checked.
    if (step === steps) return combine(next, next, -0.25, plus(next, -1, x))
    const there = await objective(next)
    const pair = pairOver(x, here, next, there, tape)
    const yy = tape(() => dot(pair.y, pair.y))
    if (pair.sy > 0 && Number.isFinite(yy)) {
      if (pairs.push(pair) > history) pairs.shift()
      scale = pair.sy / yy
    }
    if (tape(() => here.loss * TOLERATED_RISE - there.loss) >= 0)
      [x, here, reach] = [next, there, Math.min(1, 2 * reach)]
    else reach /= 2
  }
}

/** A step that promises less than `tolerance` of the loss is not worth taking. One must gain `sufficient` of its promise. */
const SEARCH = { history: 6, mostHalvings: 16, tolerance: 1e-4, sufficient: 0.1 }

/** For a loss that is quick and exact. It backtracks until a step gains, so it never leaves where the loss is finite. */
export function minimiseBySearch(
  objective: (x: Float32Array) => Evaluation,
  precondition: Preconditioner,
  start: Float32Array,
  steps: number,
): Float32Array {
  const pairs: Pair[] = []
  let x = start
  let here = objective(start)
  for (let step = 0, reach = 1; step < steps; step++, reach = Math.min(1, 2 * reach)) {
    const direction = uphill(here.gradient, pairs, { precondition })
    const promise = dot(direction, here.gradient)
    if (!(promise > SEARCH.tolerance * here.loss)) break

    let next = plus(x, -reach, direction)
    let there = objective(next)
    for (let halvings = 1; !(there.loss <= here.loss - SEARCH.sufficient * reach * promise); halvings++) {
      if (halvings === SEARCH.mostHalvings) return x
      reach /= 2
      next = plus(x, -reach, direction)
      there = objective(next)
    }
    const pair = pairOver(x, here, next, there)
    if (pair.sy > 0 && pairs.push(pair) > SEARCH.history) pairs.shift()
    x = next
    here = there
  }
  return x
}
