/** Ways to write the gradient of a 3x3 convolution in its weights, with the runtime's forward operators. */
import { uniform } from '../src/engine/imaging/random'
import { input, integers, node, type Shape, type Tensor } from '../src/engine/nn/graph'
import { neighbourhoods } from '../src/engine/nn/learning-layers'
import { matmul, reshape, sum, transpose, trim } from '../src/engine/nn/ops'
import { concatenate } from '../src/engine/nn/plumbing'
import { openSession } from '../src/engine/nn/session'

interface Formulation {
  /** Whether it takes count x channels x side x side, or has the channels last. */
  planar: boolean
  of(x: Tensor, gradient: Tensor): Tensor
}

function wrapped(x: Tensor, down: number, across: number): Tensor {
  const [count, channels, side] = x.shape
  const shape = [count, channels, side + 2 * down, side + 2 * across]
  return node('Pad', [x, integers([0, 0, down, across, 0, 0, down, across])], { shape }, { mode: 'wrap' })
}

const shifts = (x: Tensor, axis: number): Tensor[] => [0, 1, 2].map((by) => trim(x, axis, by, 2 - by))
const flat = (x: Tensor): Tensor => reshape(x, [x.shape[0], x.shape[1], x.shape[2] * x.shape[3]])
const overPixels = (a: Tensor, b: Tensor): Tensor => sum(matmul(flat(a), transpose(flat(b))), [0])
const windows = (x: Tensor): Tensor[] => shifts(wrapped(x, 1, 1), 2).flatMap((rows) => shifts(rows, 3))

const FORMULATIONS: Record<string, Formulation> = {
  'A convolution by the gradient': {
    planar: true,
    of(x, gradient) {
      const [planes, kernel] = [wrapped(x, 1, 1), gradient].map((each) => transpose(each, [1, 0, 2, 3]))
      return node('Conv', [planes, kernel], { shape: [x.shape[1], gradient.shape[1], 3, 3] })
    },
  },
  'Nine products, one for each tap': {
    planar: true,
    of: (x, gradient) =>
      concatenate(
        windows(x).map((window) => overPixels(window, gradient)),
        1,
      ),
  },
  'Nine slices joined, one product': {
    planar: true,
    of: (x, gradient) => overPixels(concatenate(windows(x), 1), gradient),
  },
  'Three shifts of each side, one product': {
    planar: true,
    of: (x, gradient) =>
      overPixels(concatenate(shifts(wrapped(x, 0, 1), 3), 1), concatenate(shifts(wrapped(gradient, 1, 0), 2), 1)),
  },
  'Gathered rows, one product (used)': {
    planar: false,
    of(x, gradient) {
      const [rows, channels] = [neighbourhoods(x), x.shape[3]]
      const operands = [rows, reshape(gradient, [rows.shape[0], channels])] as const
      return node('Gemm', operands, { shape: [9 * channels, channels] }, { transA: 1 })
    },
  },
}

/** The channels and side of each level of a painting look's network, on a batch of two crops. */
const LAYERS = [
  [32, 60],
  [64, 30],
  [96, 15],
]
const REPEATS = 100

/** The best time, and the gradient's norm, which is the same in any order of its entries. */
async function measure(
  formulation: Formulation,
  channels: number,
  side: number,
): Promise<Record<'milliseconds' | 'norm', number>> {
  const planar: Shape = [2, channels, side, side]
  const laidOut = (name: string): Tensor =>
    transpose(input(name, planar), formulation.planar ? [0, 1, 2, 3] : [0, 2, 3, 1])
  const values = (seed: number): { data: Float32Array; shape: Shape } => {
    const random = uniform(seed)
    return { data: new Float32Array(2 * channels * side ** 2).map(() => random() - 0.5), shape: planar }
  }
  const layout = await openSession({ x: laidOut('a'), gradient: laidOut('b') })
  const feeds = await layout.run({ a: values(1), b: values(2) })
  const toWeights = formulation.of(input('x', feeds.x.shape), input('gradient', feeds.x.shape))
  const session = await openSession({ toWeights })
  const best = { milliseconds: Infinity, norm: 0 }
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const start = performance.now()
    const { data } = (await session.run(feeds)).toWeights
    best.milliseconds = Math.min(best.milliseconds, performance.now() - start)
    best.norm ||= Math.sqrt(data.reduce((total, entry) => total + entry ** 2, 0))
  }
  await Promise.all([layout.release(), session.release()])
  return best
}

/** Prints a table. Returns whether all the formulations agree. */
export async function timeWeightGradients(): Promise<boolean> {
  const titles = LAYERS.map(([channels, side]) => `${channels} channels, ${side} px`)
  console.log(`\n| Weight gradient, ms | ${titles.join(' | ')} |\n|${' --- |'.repeat(1 + LAYERS.length)}`)
  const norms: number[][] = []
  for (const [name, formulation] of Object.entries(FORMULATIONS)) {
    const row = []
    for (const [channels, side] of LAYERS) row.push(await measure(formulation, channels, side))
    console.log(`| ${name} | ${row.map(({ milliseconds }) => milliseconds.toFixed(2)).join(' | ')} |`)
    norms.push(row.map(({ norm }) => norm))
  }
  return norms.every((row) => row.every((norm, layer) => Math.abs(norm / norms[0][layer] - 1) < 1e-4))
}
