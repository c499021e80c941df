/** A look as one ONNX model of standard operators, for other programs to run. */
import type { Look, Stage } from '../media/look'
import { IDENTITY, mapEigenvalues } from '../imaging/matrix'
import { planes } from '../nn/convnet'
import { ANY, constant, input, integers, node, scalar, type Tensor } from '../nn/graph'
import { inverseRoot } from '../nn/inverse-root'
import { toOnnx } from '../nn/onnx'
import { add, div, matmul, mean, mul, reshape, sub, transpose } from '../nn/ops'
import { cast, concatenate, countOf, shapeOf } from '../nn/plumbing'
import { GRID } from '../nn/unet'
import { colourMoments } from '../recolour/grade'
import { OVERHANG, usualGain } from './ladder'
import { changeBy } from './network'

/** Keeps a photo of few colours from being stretched into noise. */
const RIDGE = 0.002

/** Curves cannot be fitted in a plain graph, so the wash here matches the colours' mean and covariance. */
function linearWash(photo: Tensor, { colours }: Look): Tensor {
  const wanted = colourMoments(Float32Array.from(colours, (level) => level / 255))
  const matrix = (entries: readonly number[]): Tensor => constant(Float32Array.from(entries), [3, 3])
  const pixels = reshape(photo, [3, ANY])
  const centred = sub(pixels, mean(pixels, [1]))
  const covariance = div(matmul(centred, transpose(centred)), countOf(pixels, [1]))
  const map = matmul(
    matrix(mapEigenvalues(wanted.covariance, (variance) => Math.sqrt(variance + RIDGE))),
    inverseRoot(covariance, matrix(IDENTITY), scalar(RIDGE)),
  )
  const moved = add(matmul(map, centred), constant(Float32Array.from(wanted.mean), [3, 1]))
  return node('Reshape', [moved, shapeOf(photo)], { shape: photo.shape })
}

const resized = (x: Tensor, shape: Tensor): Tensor =>
  node(
    'Resize',
    [x, undefined, undefined, shape],
    { shape: planes(3) },
    { mode: 'cubic', antialias: 1, exclude_outside: 1 },
  )

function shrunk(x: Tensor, factor: number): Tensor {
  const lengths = node('Ceil', [div(cast(shapeOf(x), 'float32'), constant(Float32Array.of(1, 1, factor, factor)))])
  return resized(x, cast(lengths, 'int64'))
}

/** A stage's change, at any size. */
function changeOver(stage: Stage, start: Tensor, photo: Tensor): Tensor {
  const before = integers([0, 0, OVERHANG, OVERHANG])
  const toGrid = node('Mod', [node('Neg', [shapeOf(start)]), integers([1, 1, GRID, GRID])])
  const margins = concatenate([before, node('Add', [before, toGrid])], 0)
  const padded = (x: Tensor): Tensor => node('Pad', [x, margins], {}, { mode: 'edge' })
  const noise = node('RandomUniformLike', [mean(padded(photo), [1])])
  const change = changeBy(stage, { start: padded(start), photo: padded(photo), noise })
  return node('Pad', [change, node('Neg', [margins])])
}

/** How many times smaller than the input a photographic look's network works. */
const PHOTOGRAPHIC_SHRINK = 3

function photographic([stage]: Stage[], washed: Tensor): Tensor {
  const small = shrunk(washed, PHOTOGRAPHIC_SHRINK)
  // Shrinking the change further stands in for style fusion's filter, which is recursive.
  return add(washed, resized(shrunk(changeOver(stage, small, small), 8), shapeOf(washed)))
}

function painting(stages: Stage[], washed: Tensor): Tensor {
  let below: Record<'painted' | 'photo', Tensor> | undefined
  for (const [index, stage] of stages.entries()) {
    const photo = index + 1 < stages.length ? shrunk(washed, 2 ** (stages.length - 1 - index)) : washed
    const start = below
      ? add(resized(sub(below.painted, mul(below.photo, stage.detail)), shapeOf(photo)), mul(photo, stage.detail))
      : photo
    below = { photo, painted: add(start, mul(changeOver(stage, start, photo), usualGain(index))) }
  }
  return below?.painted ?? washed
}

/** From `photo` to `result`, both 1 x RGB x height x width in 0..1. */
export function lookToOnnx(look: Look): Uint8Array {
  const washed = linearWash(input('photo', planes(3)), look)
  const result = (look.photographic ? photographic : painting)(look.stages, washed)
  return toOnnx({ result: node('Clip', [result, scalar(0), scalar(1)]) }).bytes
}
