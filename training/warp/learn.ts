/** Fits the warp network to examples, with the project's own gradients and Adam (Kingma and Ba 2015). */
import { oneOf } from '../../src/engine/imaging/random'
import { gradients } from '../../src/engine/nn/gradient'
import { ANY, differentiable, input, node, type Tensor } from '../../src/engine/nn/graph'
import { add, mean, mul, square, sub } from '../../src/engine/nn/ops'
import { openSession, type Feeds } from '../../src/engine/nn/session'
import { judge, slicesInput, WEIGHT_SHAPES, type WeightName } from '../../src/engine/warp/network'
import type { Example } from './examples'

export type Weights = Record<WeightName, Float32Array>

const NAMES = Object.keys(WEIGHT_SHAPES) as WeightName[]
const BATCH = 256
const [RATE, DECAY, MOMENTUM, MEMORY] = [3e-3, 0.05, 0.9, 0.999]

const byName = <T>(make: (name: WeightName) => T): Record<WeightName, T> =>
  Object.fromEntries(NAMES.map((name) => [name, make(name)])) as Record<WeightName, T>

const softplus = (x: Tensor): Tensor =>
  differentiable(node('Softplus', [x]), [x], (gradient) => [mul(gradient, node('Sigmoid', [x]))])

/** The logistic loss of the judgement, and the squared error of true matches' offsets. */
function lossesOf(weights: Record<WeightName, Tensor>): Record<'judging' | 'placing', Tensor> {
  const { logits, offsets } = judge(slicesInput(), weights)
  const truths = input('truths', [ANY, 1])
  return {
    judging: mean(sub(softplus(logits), mul(logits, truths))),
    placing: mean(mul(square(sub(offsets, input('offsets', [ANY, 2]))), truths)),
  }
}

function feedsOf(batch: readonly Example[], weights: Weights): Feeds {
  const { length } = batch[0].slices
  const slices = new Float32Array(batch.length * length)
  batch.forEach((example, index) => slices.set(example.slices, index * length))
  return {
    ...byName((name) => ({ data: weights[name], shape: WEIGHT_SHAPES[name] })),
    slices: { data: slices, shape: [batch.length, length] },
    truths: { data: Float32Array.from(batch, ({ truth }) => truth), shape: [batch.length, 1] },
    offsets: { data: Float32Array.from(batch.flatMap(({ offset }) => offset)), shape: [batch.length, 2] },
  }
}

/** He's initialisation, with zero biases. */
function firstWeights(random: () => number): Weights {
  return byName((name) => {
    const [inputs, outputs] = WEIGHT_SHAPES[name]
    return new Float32Array(inputs * outputs).map(() => (inputs > 1 ? (2 * random() - 1) * Math.sqrt(6 / inputs) : 0))
  })
}

/** `report` gets the losses on `heldOut` before the first step, and then ten times. */
export async function learn(
  { examples, heldOut }: Record<'examples' | 'heldOut', readonly Example[]>,
  steps: number,
  random: () => number,
  report: (step: number, losses: Record<'judging' | 'placing', number>) => void,
): Promise<Weights> {
  const variables = byName((name) => input(name, WEIGHT_SHAPES[name]))
  const losses = lossesOf(variables)
  const slopes = gradients(add(losses.judging, losses.placing), Object.values(variables))
  const outputs = Object.fromEntries(NAMES.map((name, index) => [`${name} gradient`, slopes[index]]))
  const session = await openSession<string>({ ...losses, ...outputs })

  const weights = firstWeights(random)
  const [means, squares] = [0, 0].map(() => byName((name) => new Float32Array(weights[name].length)))
  const check = async (step: number): Promise<void> => {
    const { judging, placing } = await session.run(feedsOf(heldOut, weights))
    report(step, { judging: judging.data[0], placing: placing.data[0] })
  }
  await check(0)
  for (let step = 1; step <= steps; step++) {
    const batch = Array.from({ length: BATCH }, () => oneOf(examples, random))
    const found = await session.run(feedsOf(batch, weights))
    const rate = (RATE * (1 + Math.cos((Math.PI * step) / steps))) / 2
    const unbiased = Math.sqrt(1 - MEMORY ** step) / (1 - MOMENTUM ** step)
    for (const name of NAMES) {
      const values = weights[name]
      const first = means[name]
      const second = squares[name]
      const gradient = found[`${name} gradient`].data
      for (let at = 0; at < values.length; at++) {
        first[at] += (1 - MOMENTUM) * (gradient[at] - first[at])
        second[at] += (1 - MEMORY) * (gradient[at] * gradient[at] - second[at])
        values[at] -= rate * ((unbiased * first[at]) / (Math.sqrt(second[at]) + 1e-8) + DECAY * values[at])
      }
    }
    if (step % Math.ceil(steps / 10) === 0) await check(step)
  }
  await session.release()
  return weights
}
