/** One step of learning as one graph: a stage on a batch of crops, a loss, its gradient, and the weights that follow. */
import type { Observer } from '../../shared/job'
import type { Image } from '../imaging/image'
import type { Stage } from '../media/look'
import type { Layers } from '../nn/convnet'
import { gradients } from '../nn/gradient'
import { input, type Tensor } from '../nn/graph'
import { muon } from '../nn/muon'
import { add, gatherRows, reshape } from '../nn/ops'
import type { Program } from '../nn/runtime'
import { scalarValue, type Feeds, type Values } from '../nn/session'
import { GRID, kernelsOf, rowsOf } from '../nn/unet'
import type { Engine } from '../style/objective'
import { vector } from '../style/statistics'
import { inputsAt, type Ground } from './ladder'
import { learningChange, type Inputs } from './network'

/** What a stage makes of a batch. */
export interface Attempt {
  start: Tensor
  result: Tensor
  /** Over the larger squares that the network saw, and so in line with its grid. */
  change: Tensor
}

/** What a stage learns from. */
export interface Lesson {
  /** Lessons with one key build one graph. */
  key: string
  /** A batch is `count` squares of `side`. */
  count: number
  side: number
  /** Any other outputs are handed back after each step. */
  loss(attempt: Attempt, layers: Layers, observer: Observer): Promise<Record<string, Tensor> & { loss: Tensor }>
}

/** A stage with its optimiser's state. */
export interface Pupil extends Stage {
  momentum: Float32Array[]
}

/** The square that the loss sees. */
export interface Crop {
  ground: Ground
  left: number
  top: number
}

function programOf({ key, count, side, ...lesson }: Lesson, widths: number[]): Program<string> {
  return {
    key: `learning ${key} ${count} ${side} ${widths.join()}`,
    async build(layers, observer) {
      const batch = (name: string, channels = 3): Tensor => input(name, [count, side + GRID, side + GRID, channels])
      const inputs = { start: batch('crops/start'), photo: batch('crops/photo'), noise: batch('crops/noise', 1) }
      const weights = kernelsOf(widths).map((kernel, at) => input(`weights ${at}`, [rowsOf(kernel), kernel.outputs]))
      const seen = (x: Tensor): Tensor => {
        const pixels = reshape(x, [count * (side + GRID) ** 2, 3])
        return reshape(gatherRows(pixels, input('crops/seen', [count * side ** 2], 'int32')), [count, side, side, 3])
      }
      const change = learningChange(widths, weights, inputs)
      const outputs = await lesson.loss(
        { start: seen(inputs.start), result: seen(add(inputs.start, change)), change },
        layers,
        observer,
      )
      gradients(outputs.loss, weights).forEach((gradient, at) => {
        const next = muon(weights[at], gradient, input(`momentum ${at}`, gradient.shape), input('rate', []))
        outputs[`next weights ${at}`] = next.weights
        outputs[`next momentum ${at}`] = next.momentum
      })
      return outputs
    },
  }
}

/** Arrays of one length, end to end. */
export function stacked(parts: readonly Float32Array[]): Float32Array {
  const data = new Float32Array(parts.length * parts[0].length)
  parts.forEach((part, index) => data.set(part, index * part.length))
  return data
}

/**
 * The network sees a little more than the loss, and from a random corner. Its grid then never lines up with VGG's in
 * any one way, which it would exploit with a pattern of its own.
 */
function cropFeeds(crops: readonly Crop[], side: number, random: () => number): Feeds {
  const outer = side + GRID
  const seen = new Int32Array(crops.length * side ** 2)
  const inputs = crops.map(({ ground, left, top }, index) => {
    const [x, y] = [0, 1].map(() => Math.floor(random() * GRID))
    for (let row = 0, at = index * side ** 2; row < side; row++)
      for (let column = 0; column < side; column++) seen[at++] = (index * outer + y + row) * outer + x + column
    return inputsAt(
      ground,
      { left: left - x, top: top - y, width: outer, height: outer },
      Math.floor(random() * 2 ** 31),
    )
  })
  const batch = (name: keyof Inputs<Image>): Values => ({
    data: stacked(inputs.map((each) => each[name].data)),
    shape: [crops.length, outer, outer, inputs[0][name].channels],
  })
  return {
    'crops/start': batch('start'),
    'crops/photo': batch('photo'),
    'crops/noise': batch('noise'),
    'crops/seen': vector(seen),
  }
}

export interface Exercise {
  crops: readonly Crop[]
  /** What the lesson's loss is fed. */
  feeds: Feeds
  rate: number
  random: () => number
}

/** Changes `pupil`, and returns the lesson's outputs. */
export async function study(
  pupil: Pupil,
  lesson: Lesson,
  exercise: Exercise,
  { runtime, observer }: Engine,
): Promise<Feeds> {
  const { crops, rate, random } = exercise
  const feeds: Record<string, Values> = {
    ...exercise.feeds,
    ...cropFeeds(crops, lesson.side, random),
    rate: scalarValue(rate),
  }
  kernelsOf(pupil.widths).forEach((kernel, at) => {
    for (const part of ['weights', 'momentum'] as const)
      feeds[`${part} ${at}`] = { data: pupil[part][at], shape: [rowsOf(kernel), kernel.outputs] }
  })
  const results = await runtime.run(programOf(lesson, pupil.widths), feeds, observer)
  if (!Number.isFinite(results.loss.data[0]))
    throw new Error('Learning broke down. Try another seed, or another device.')
  for (const part of ['weights', 'momentum'] as const)
    pupil[part] = pupil[part].map((_, at) => results[`next ${part} ${at}`].data)
  return results
}
