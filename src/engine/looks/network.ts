/** One stage of a look as a graph: from where it starts, the photo and some noise, to a change of the start. */
import { createHash } from 'node:crypto'
import type { Image } from '../imaging/image'
import type { Stage } from '../media/look'
import { planes } from '../nn/convnet'
import { fixedLayers } from '../nn/fixed-layers'
import { node, type Tensor } from '../nn/graph'
import { learningLayers, unfold } from '../nn/learning-layers'
import { add, mul, sub, transpose } from '../nn/ops'
import { concatenate } from '../nn/plumbing'
import type { Program } from '../nn/runtime'
import { scalarValue } from '../nn/session'
import { GRID, INPUT_CHANNELS, kernelsOf, unet, unetReach } from '../nn/unet'
import { weighted } from '../style/losses'
import type { Engine } from '../style/objective'
import { imageInput, imageValues } from '../style/statistics'
import { strokesAlong, STROKE_REACH } from './strokes'

/** What a stage is given. All are in 0..1, and `photo` is in the exemplar's colours. */
export type Inputs<Kind> = Record<'start' | 'photo' | 'noise', Kind>

/** These bring the network's inputs and outputs to about unit size. */
const [INPUT_GAIN, OUTPUT_GAIN] = [4, 0.1]

const centred = (x: Tensor): Tensor => mul(sub(x, 0.5), INPUT_GAIN)

/** What the network sees, from inputs of count x channels x height x width. */
function blocksOf(inputs: Inputs<Tensor>): Tensor {
  const [start, photo, noise] = [inputs.start, inputs.photo, inputs.noise].map((x) =>
    centred(node('SpaceToDepth', [x], { shape: planes(4 * x.shape[1], x.shape[0]) }, { blocksize: 2 })),
  )
  return concatenate([start, photo, noise, strokesAlong(start, noise)], 1)
}

/** The change that a learnt stage makes. Everything is 1 x channels x height x width. */
export function changeBy({ widths, weights }: Stage, inputs: Inputs<Tensor>): Tensor {
  const change = unet(blocksOf(inputs), widths, fixedLayers(kernelsOf(widths), weights))
  return mul(node('DepthToSpace', [change], { shape: planes(3) }, { blocksize: 2 }), OUTPUT_GAIN)
}

const planar = (x: Tensor): Tensor => transpose(x, [0, 3, 1, 2])

/** The same under weights that are being learnt. Everything is count x side x side x channels. */
export function learningChange(widths: number[], weights: Tensor[], { start, photo, noise }: Inputs<Tensor>): Tensor {
  const blocks = transpose(blocksOf({ start: planar(start), photo: planar(photo), noise: planar(noise) }), [0, 2, 3, 1])
  const [count, side] = start.shape
  const sized = { ...blocks, shape: [count, side / 2, side / 2, INPUT_CHANNELS], derivative: undefined }
  return mul(unfold(unet(sized, widths, learningLayers(kernelsOf(widths), weights))), OUTPUT_GAIN)
}

/** How many pixels away an input can still bear on a stage's result, rounded up to the network's grid. */
export const reachOf = (widths: readonly number[]): number =>
  GRID * Math.ceil((STROKE_REACH + unetReach(widths)) / GRID)

/** Weights are never changed in place, so they are hashed once. */
const programs = new WeakMap<Stage['weights'], Program<'result'>>()

function programOf({ ...stage }: Stage): Program<'result'> {
  const known = programs.get(stage.weights)
  if (known) return known
  const hash = stage.weights.reduce((sum, matrix) => sum.update(matrix), createHash('sha1'))
  const program: Program<'result'> = {
    key: `look ${stage.widths.join()} ${hash.digest('hex')}`,
    rewrite: true,
    build() {
      const given = (name: string, channels = 3): Tensor => planar(imageInput(name, channels))
      const inputs = { start: given('start'), photo: given('photo'), noise: given('noise', 1) }
      const result = add(inputs.start, weighted('gain', changeBy(stage, inputs)))
      return Promise.resolve({ result: transpose(result, [0, 2, 3, 1]) })
    },
  }
  programs.set(stage.weights, program)
  return program
}

/** The start, with `gain` times the stage's change. Its sides must be multiples of `GRID`. */
export async function runStage(stage: Stage, inputs: Inputs<Image>, gain: number, engine: Engine): Promise<Image> {
  const { start, photo, noise } = inputs
  const feeds = { start: imageValues(start), photo: imageValues(photo), noise: imageValues(noise) }
  const { result } = await engine.runtime.run(programOf(stage), { ...feeds, gain: scalarValue(gain) }, engine.observer)
  return { ...start, data: result.data }
}
