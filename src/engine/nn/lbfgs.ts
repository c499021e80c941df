/** L-BFGS (Nocedal and Wright, algorithm 7.4) with one evaluation a step: a step that fails is shortened, not searched. */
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

interface Pair {
  s: Float32Array
  y: Float32Array
  sy: number
}

/** The two-loop recursion. The direction of descent is the result times `-scale`. */
function uphill(gradient: Float32Array, pairs: readonly Pair[], scale: number, tape: Tape): Float32Array {
  const q = gradient.slice()
  const alphas = pairs.toReversed().map(({ s, y, sy }) => {
    const alpha = tape(() => dot(s, q)) / sy
    combine(q, q, -alpha, y)
    return alpha
  })
  for (const { s, y, sy } of pairs) combine(q, q, (alphas.pop() as number) / scale - tape(() => dot(y, q)) / sy, s)
  return q
}

export async function minimise(objective: Objective, start: Float32Array, descent: Descent): Promise<Float32Array> {
  const { steps, firstStep, history = 10, tape = (measure) => measure(), onStep } = descent
  if (steps === 0) return start
  let x = start
  let here = await objective(x)
  let scale = firstStep * tape(() => Math.sqrt(x.length / dot(here.gradient, here.gradient)))
  if (!Number.isFinite(scale)) return start

  const pairs: Pair[] = []
  let reach = 1
  for (let step = 1; ; step++) {
    onStep?.(step, x)
    const next = plus(x, -reach * scale, uphill(here.gradient, pairs, scale, tape))
    // The last gradient is spent on a cautious step that is not checked.
    if (step === steps) return combine(next, next, -0.25, plus(next, -1, x))
    const there = await objective(next)
    const [s, y] = [plus(next, -1, x), plus(there.gradient, -1, here.gradient)]
    const [sy, yy] = [s, y].map((other) => tape(() => dot(other, y)))
    if (sy > 0 && Number.isFinite(yy)) {
      if (pairs.push({ s, y, sy }) > history) pairs.shift()
      scale = sy / yy
    }
    if (tape(() => here.loss * TOLERATED_RISE - there.loss) >= 0)
      [x, here, reach] = [next, there, Math.min(1, 2 * reach)]
    else reach /= 2
  }
}
