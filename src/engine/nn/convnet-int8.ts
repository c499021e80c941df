/** The layers of `convnet.ts` in 8 bits, forward and backward, for CPUs with integer dot products. */
import { paddedBy, POOL_WINDOW, reversed, type Filter, type Layers } from './convnet'
import { ANY, constant, differentiable, integers, node, scalar, type Tensor } from './graph'
import { mul, pad, reshape, trim } from './ops'
import { cast, shapeOf } from './plumbing'
import { byte, fittingStep, GRADIENT_ZERO, largestWeightFor, maskGradient, stepOf } from './quantised'

/** The runtime's quick kernel takes input channels in fours and output channels in sixteens. */
const roundUp = (count: number, multiple: number): number => Math.ceil(count / multiple) * multiple

type Weights = Pick<Filter, 'inputs' | 'outputs' | 'weights'>

interface Rounded {
  codes: Tensor
  steps: Float32Array
  /** The factor by which the filter multiplies the variance of noise. */
  power: number
}

/** Rounds to signed bytes with one step per output, and pads the channels with zeros. */
function rounded({ inputs, outputs, weights }: Weights, most: number): Rounded {
  const shape = [roundUp(outputs, 16), roundUp(inputs, 4), 3, 3]
  const codes = new Int8Array(shape[0] * shape[1] * 9)
  const steps = new Float32Array(shape[0]).fill(1)
  let energy = 0
  for (let output = 0; output < outputs; output++) {
    const row = weights.subarray(output * inputs * 9, (output + 1) * inputs * 9)
    let largest = 1e-12
    for (let index = 0; index < row.length; index++) {
      const squared = row[index] * row[index]
      energy += squared
      if (squared > largest) largest = squared
    }
    steps[output] = Math.sqrt(largest) / (most - 1)
    const scale = 1 / steps[output]
    // Neighbouring pixels are alike, so passing each rounding error to the next tap cancels most of it.
    for (let start = 0, to = output * shape[1] * 9; start < row.length; start += 9) {
      let error = 0
      for (let index = start; index < start + 9; index++) {
        const exact = row[index] * scale + error
        const code = ((exact + 128.5) | 0) - 128
        error = exact - code
        codes[to++] = code
      }
    }
  }
  return { codes: constant(codes, shape), steps, power: energy / outputs }
}

interface Coding {
  step: Tensor
  zero: number
}

function convolution(x: Tensor, from: Coding, weights: Rounded, to: Coding, padding: number, bias?: Tensor): Tensor {
  const filter = [weights.codes, constant(weights.steps), constant(Int8Array.of(0), [])]
  return node(
    'com.microsoft.QLinearConv',
    [x, from.step, byte(from.zero), ...filter, to.step, byte(to.zero), bias],
    { shape: [x.shape[0], ANY, ANY, weights.steps.length] },
    { channels_last: 1, pads: paddedBy(padding) },
  )
}

/** The filter from codes to codes. Every channel then spans the whole byte, however weak it is. */
function inCodes({ inputs, outputs, weights, ranges }: Filter, x: Tensor): Weights {
  const { source } = stepOf(x)
  if (source.kind !== 'constant') throw new Error('An activation must have fixed steps')
  const inputSteps = source.data as Float32Array
  const scaled = new Float32Array(weights.length)
  for (let output = 0, index = 0; output < outputs; output++) {
    for (let input = 0; input < inputs; input++) {
      const gain = (inputSteps[input] * 255) / ranges[output]
      for (const end = index + 9; index < end; index++) scaled[index] = weights[index] * gain
    }
  }
  return { inputs, outputs, weights: scaled }
}

type Prepared = Record<'forward' | 'backward', Rounded>

/** A filter always follows the same layer, so it is rounded once for each largest weight. */
const prepared = new WeakMap<Filter, Map<number, Prepared>>()

function prepare(filter: Filter, x: Tensor): Prepared {
  return prepared.getOrInsert(filter, new Map()).getOrInsertComputed(largestWeightFor(x), (most) => {
    const coded = inCodes(filter, x)
    const backward = rounded({ inputs: coded.outputs, outputs: coded.inputs, weights: reversed(coded) }, most)
    return { forward: rounded(coded, most), backward }
  })
}

/** Each pixel of 1 x height x width x channels, repeated over a 2x2 block of `like`. Resize is 20 times slower. */
function doubled(x: Tensor, like: Tensor): Tensor {
  const spread = node('Expand', [node('Unsqueeze', [x, integers([2, 4])]), integers([1, 1, 2, 1, 2, 1])])
  return { ...node('Reshape', [spread, shapeOf(like)]), step: x.step }
}

/** `narrow` ones have 7-bit weights, for CPUs without those dot products. */
export const int8Layers = ({ narrow = false } = {}): Layers => ({
  enter(image) {
    const codes = node('QuantizeLinear', [image, scalar(1 / 255), byte(0)], { type: 'uint8' })
    const step = { ...constant(new Float32Array(4).fill(1 / 255)), narrow }
    return differentiable({ ...pad(codes, 3, 0, 1), step }, [image], (gradient) => {
      const colours = trim(gradient, 3, 0, gradient.shape[3] - 3)
      return [node('DequantizeLinear', [colours, mul(stepOf(gradient), 255), byte(GRADIENT_ZERO)], { type: 'float32' })]
    })
  },

  convolve(x, filter, padding) {
    const { forward, backward } = prepare(filter, x)
    const bias = Int32Array.from(filter.bias, (value, at) =>
      Math.round((value * 255) / filter.ranges[at] / forward.steps[at]),
    )
    // Saturating at code 0 is the ReLU.
    const unit = { step: scalar(1), zero: 0 }
    const y = convolution(x, unit, forward, unit, padding, constant(bias))
    const step = { ...constant(Float32Array.from(filter.ranges, (range) => range / 255)), narrow }

    return differentiable({ ...y, step }, [x], (gradient) => {
      const active = maskGradient(gradient, node('Clip', [y, byte(0), byte(1)]))
      const next = mul(fittingStep(active), Math.sqrt(backward.power))
      const [from, to] = [stepOf(active), next].map((step) => ({ step, zero: GRADIENT_ZERO }))
      return [{ ...convolution(active, from, backward, to, 2 - padding), step: next }]
    })
  },

  pool(x) {
    const y = { ...node('com.microsoft.NhwcMaxPool', [x], {}, POOL_WINDOW), step: x.step }
    return differentiable(y, [x], (gradient) => {
      const isMaximum = cast(node('Equal', [x, doubled(y, x)], { type: 'bool' }), 'uint8')
      return [maskGradient(doubled(gradient, x), isMaximum)]
    })
  },

  rows: (x) => reshape(x, [ANY, x.shape[3]]),
})
