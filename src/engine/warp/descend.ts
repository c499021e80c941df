/**
 * Preconditioned L-BFGS with a backtracking line search. Unlike the descent that paints, it checks every step, so it
 * never leaves the region where the loss is finite.
 */
import { combine, dot } from '../imaging/vectors'
import type { Evaluation } from '../nn/lbfgs'

const HISTORY = 6
const MOST_HALVINGS = 16
/** A step that promises less than this share of the loss is not worth taking. */
const TOLERANCE = 1e-4

const plus = (a: Float32Array, weight: number, b: Float32Array): Float32Array =>
  combine(new Float32Array(a.length), a, weight, b)

/** `precondition` overwrites a gradient with its product with an estimate of the inverse Hessian. */
export function descend(
  objective: (x: Float32Array) => Evaluation,
  precondition: (gradient: Float32Array) => void,
  start: Float32Array,
  steps: number,
): Float32Array {
  const pairs: { s: Float32Array; y: Float32Array; sy: number }[] = []
  let x = start
  let here = objective(start)
  let reach = 1
  for (let step = 0; step < steps; step++) {
    const uphill = here.gradient.slice()
    const alphas = pairs.toReversed().map(({ s, y, sy }) => {
      const alpha = dot(s, uphill) / sy
      combine(uphill, uphill, -alpha, y)
      return alpha
    })
    precondition(uphill)
    for (const { s, y, sy } of pairs) combine(uphill, uphill, (alphas.pop() as number) - dot(y, uphill) / sy, s)
    const promise = dot(uphill, here.gradient)
    if (!(promise > TOLERANCE * here.loss)) break

    for (let halvings = 0; ; halvings++, reach /= 2) {
      if (halvings === MOST_HALVINGS) return x
      const next = plus(x, -reach, uphill)
      const there = objective(next)
      if (!(there.loss <= here.loss - 0.1 * reach * promise)) continue
      const [s, y] = [plus(next, -1, x), plus(there.gradient, -1, here.gradient)]
      const sy = dot(s, y)
      if (sy > 0 && pairs.push({ s, y, sy }) > HISTORY) pairs.shift()
      ;[x, here, reach] = [next, there, Math.min(1, 2 * reach)]
      break
    }
  }
  return x
}
