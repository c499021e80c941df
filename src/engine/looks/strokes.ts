/**
 * Noise that is combed along a picture's contours, much as by line integral convolution (Cabral and Leedom 1993). From
 * plain noise, a network that learns for minutes makes a hatching in all directions at once. From this, its marks flow.
 *
 * Pictures here are in 2x2 blocks: count x (4 x channels) x half the height x half the width.
 */
import { doubled, paddedBy, planes, POOL_WINDOW } from '../nn/convnet'
import { constant, node, type Tensor } from '../nn/graph'
import { add, div, mul, sqrt, square } from '../nn/ops'
import { concatenate } from '../nn/plumbing'

const DIRECTIONS = 8
/** The standard deviations of a stroke, in pixels. */
const [LENGTH, WIDTH] = [4.5, 1.1]
/** In blocks. */
const STROKE_RADIUS = 3
/** How far away, in pixels, a contour can steer a stroke. */
export const STROKE_REACH = 16
/** Where the picture is flat, this much of the noise steers the strokes. */
const WANDER = 0.02
/** How sharply the nearest direction is preferred. */
const DECISION = 5

type Weight = (output: number, input: number, y: number, x: number) => number

/** `weight` is given a tap's offset from the centre. */
function filtered(x: Tensor, outputs: number, radius: number, weight: Weight): Tensor {
  const [inputs, side] = [x.shape[1], 2 * radius + 1]
  const weights = new Float32Array(outputs * inputs * side ** 2).map((_, at) => {
    const plane = Math.floor(at / side ** 2)
    const tap = at % side ** 2
    return weight(Math.floor(plane / inputs), plane % inputs, Math.floor(tap / side) - radius, (tap % side) - radius)
  })
  const filter = constant(weights, [outputs, inputs, side, side])
  return node('Conv', [x, filter], { shape: planes(outputs, x.shape[0]) }, { pads: paddedBy(radius) })
}

const angleOf = (direction: number): number => (Math.PI * direction) / DIRECTIONS

/** How much the picture changes across each direction, over a neighbourhood: its structure tensor, read out at half size. */
function contrasts(start: Tensor, noise: Tensor): Tensor {
  const summed = (x: Tensor, weight: number): Tensor => filtered(x, 1, 0, () => weight / x.shape[1])
  const tone = add(summed(start, 1), summed(noise, WANDER))
  const slopes = filtered(tone, DIRECTIONS, 1, (direction, _, y, x) => {
    const across = y * Math.cos(angleOf(direction)) - x * Math.sin(angleOf(direction))
    return across * (x && y ? 0.3 : 1)
  })
  const blurred = (x: Tensor): Tensor => node('AveragePool', [x], {}, { kernel_shape: [3, 3], pads: paddedBy(1) })
  return blurred(blurred(blurred(node('AveragePool', [square(slopes)], {}, POOL_WINDOW))))
}

/** Of about unit variance, from `noise` of unit variance. */
export function strokesAlong(start: Tensor, noise: Tensor): Tensor {
  const contrast = contrasts(start, noise)
  const overDirections = (x: Tensor): Tensor => filtered(x, DIRECTIONS, 0, () => 1)
  const votes = node('Exp', [div(mul(contrast, DECISION * DIRECTIONS), add(overDirections(contrast), 1e-9))])
  const shares = doubled(div(votes, sqrt(overDirections(square(votes)))))

  // Each place in a block has one channel for each direction.
  const combed = filtered(noise, 4 * DIRECTIONS, STROKE_RADIUS, (output, from, down, right) => {
    const to = Math.floor(output / DIRECTIONS)
    const angle = angleOf(output % DIRECTIONS)
    const [y, x] = [2 * down + (from >> 1) - (to >> 1), 2 * right + (from & 1) - (to & 1)]
    const along = (x * Math.cos(angle) + y * Math.sin(angle)) / LENGTH
    const across = (y * Math.cos(angle) - x * Math.sin(angle)) / WIDTH
    return ((1 - across ** 2) * Math.exp(-(along ** 2 + across ** 2) / 2)) / Math.sqrt(0.75 * Math.PI * LENGTH * WIDTH)
  })
  const chosen = mul(combed, concatenate([shares, shares, shares, shares], 1))
  return filtered(chosen, 4, 0, (to, from) => Number(Math.floor(from / DIRECTIONS) === to))
}
