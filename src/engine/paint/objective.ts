/**
 * The painting loss (Liu et al. 2021, section 3.2). It is summed over pixels, not averaged, so that a pixel's gradient
 * does not depend on how large a piece of the picture is in hand.
 */
import { gradients } from '../nn/gradient'
import { ANY, differentiable, input, scalar, type Tensor } from '../nn/graph'
import { pulled, pullOf, type Moments, type Pull } from '../nn/moments'
import { add, mean, mul, square, sub } from '../nn/ops'
import { countOf } from '../nn/plumbing'
import { toFloat } from '../nn/quantised'
import type { Program } from '../nn/runtime'
import { overflow, roughness, targetFor, total, weighted } from '../style/losses'
import { imageInput, momentsAt, nameOf, rowsAt, textureTerm, type Tap } from '../style/statistics'
import { channelsOf, vgg16 } from '../style/vgg'
import { CONTENT_LAYER } from './recipes'

const SMOOTHNESS = 0.2
const IN_RANGE = 10

const keyOf = (taps: readonly Tap[]): string => taps.map((tap) => nameOf(tap, '')).join()

/** The terms that need no network. */
function onPixels(image: Tensor): Tensor {
  return mul(
    add(mul(roughness(image), SMOOTHNESS), mul(mean(square(overflow(image))), IN_RANGE)),
    countOf(image, [0, 1, 2]),
  )
}

/** `ours` are the moments of `image` at `taps`. `held` are its features at the content layer, if the content is held. */
export function paintingLoss(image: Tensor, taps: readonly Tap[], ours: readonly Moments[], held?: Tensor): Tensor {
  const terms = taps.map((tap, index) => weighted(nameOf(tap, 'weight'), textureTerm(tap, ours[index])))
  if (held) {
    const error = square(sub(toFloat(held), targetFor('content', held)))
    terms.push(mean(mul(error, input('content weights', [ANY, 1]))))
  }
  return total([...terms, onPixels(image)])
}

const PULL_PARTS = ['centre', 'matrix', 'offset'] as const

/** With `pulls`, it also tells what the whole picture's statistics ask of each tap, for `tileProgram` to follow. */
export function lossProgram(taps: readonly Tap[], content: boolean, pulls: boolean): Program<string> {
  return {
    key: `painting loss ${keyOf(taps)} ${content} ${pulls}`,
    async build(backbone, observer) {
      const image = imageInput()
      const layers = taps.map(({ layer }) => layer)
      const features = await vgg16(image, layers, backbone, observer)
      const rows = taps.map((tap) => rowsAt(features, tap))
      const ours = taps.map((tap, index) => momentsAt(features, tap, rows[index]))
      const loss = paintingLoss(image, taps, ours, content ? features[CONTENT_LAYER] : undefined)
      const [gradient, ...toMoments] = gradients(loss, [image, ...ours.flatMap((each) => [each.mean, each.covariance])])

      const outputs: Record<string, Tensor> = { loss, gradient }
      for (const [index, { layer, region = 0 }] of pulls ? taps.entries() : []) {
        const [toMean, covariance] = toMoments.slice(2 * index)
        const pull = pullOf(ours[index].mean, { mean: toMean, covariance }, countOf(rows[index], [0]))
        for (const part of PULL_PARTS) outputs[nameOf({ layer, region }, part)] = pull[part]
      }
      return outputs
    },
  }
}

/** The gradient of a tile under the whole picture's pulls. It measures no statistics of its own, and has no loss. */
export function tileProgram(taps: readonly Tap[]): Program<'gradient'> {
  return {
    key: `painting tile ${keyOf(taps)}`,
    async build(backbone, observer) {
      const image = imageInput()
      const layers = taps.map(({ layer }) => layer)
      const features = await vgg16(image, layers, backbone, observer)
      const terms = taps.map((tap) => {
        const rows = rowsAt(features, tap)
        const channels = channelsOf(tap.layer)
        const part = (name: keyof Pull, height: number): Tensor =>
          input(nameOf({ region: 0, ...tap }, name), [height, channels])
        const pull = { centre: part('centre', 1), matrix: part('matrix', channels), offset: part('offset', 1) }
        return differentiable(scalar(0), [rows], () => [pulled(rows, pull)])
      })
      return { gradient: gradients(total([...terms, onPixels(image)]), [image])[0] }
    },
  }
}
