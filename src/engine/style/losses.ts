/** The terms that the methods minimise. Each is a formula over tensors; its gradient comes from `nn/`. */
import { ANY, constant, input, type Tensor } from '../nn/graph'
import type { Moments } from '../nn/moments'
import {
  abs,
  add,
  div,
  gatherRows,
  matmul,
  mean,
  mul,
  relu,
  reshape,
  sortRows,
  sqrt,
  square,
  sub,
  sum,
  transpose,
  trim,
} from '../nn/ops'

export const total = (terms: readonly Tensor[]): Tensor => terms.reduce((a, b) => add(a, b))

/** A term times a weight that is fed under `name`, so that one session serves every setting. */
export const weighted = (name: string, term: Tensor): Tensor => mul(input(name, []), term)

/** An input with the shape of `x`. */
export const targetFor = (name: string, x: Tensor): Tensor => input(name, x.shape)

export const rowsInput = (name: string): Tensor => input(name, [ANY], 'int32')

/** Content loss (Wang 2020, eq. 3.1): the mean squared difference. */
export const meanSquared = (x: Tensor, target: Tensor): Tensor => mean(square(sub(x, target)))

/** Similarity loss (eq. 3.2): the mean absolute difference. */
export const meanAbsolute = (x: Tensor, target: Tensor): Tensor => mean(abs(sub(x, target)))

/** The mean absolute difference, rounded off within `softness` of zero, where L-BFGS would stall on the kink. */
export const meanSoftAbsolute = (x: Tensor, target: Tensor, softness: number): Tensor =>
  mean(sqrt(add(square(sub(x, target)), softness ** 2)))

const gram = ({ mean, covariance }: Moments): Tensor => add(covariance, mul(transpose(mean), mean))

/** Style loss (eqs. 3.3-3.4), as |G - G'| / |G'| so that all layers and regions weigh alike. */
export function gramDistance(ours: Moments, target: Moments): Tensor {
  const error = div(sum(square(sub(gram(ours), gram(target)))), add(sum(square(gram(target))), 1e-12))
  return sqrt(add(error, 1e-6))
}

/**
 * The squared Wasserstein distance between two Gaussians, per channel, to second order about the target:
 * |m - m'|^2 + tr(M D M D) / 4, where D = S - S' and `whitening` M is S'^(-1/2). It needs no matrix root per step.
 */
export function textureDistance(ours: Moments, target: Moments, whitening: Tensor): Tensor {
  const whitened = matmul(whitening, sub(ours.covariance, target.covariance))
  const spread = div(sum(mul(whitened, transpose(whitened))), 4 * whitening.shape[0])
  return add(meanSquared(ours.mean, target.mean), spread)
}

/** The mean squared difference of the channels' standard deviations: the Wasserstein distance of each channel alone. */
export function spreadDistance(ours: Moments, target: Moments): Tensor {
  const channels = ours.mean.shape[1]
  const diagonal = constant(Int32Array.from({ length: channels }, (_, channel) => channel * (channels + 1)))
  const deviations = ({ covariance }: Moments): Tensor =>
    sqrt(add(relu(gatherRows(reshape(covariance, [channels ** 2, 1]), diagonal)), 1e-3))
  return meanSquared(deviations(ours), deviations(target))
}

/** A loss that is 0 up to `tolerance`, and then rises to slope 1 over about `softness`. */
export function beyond(term: Tensor, tolerance: Tensor | number, softness: number): Tensor {
  return sub(sqrt(add(square(relu(sub(term, tolerance))), softness ** 2)), softness)
}

/** How far each value of `image` leaves 0..1, or the wider range of `allowed`. */
export function overflow(image: Tensor, allowed?: Tensor): Tensor {
  const excess = (x: Tensor): Tensor => sub(abs(sub(x, 0.5)), 0.5)
  return relu(allowed ? sub(excess(image), relu(excess(allowed))) : excess(image))
}

/** Sliced Wasserstein distance between two equally long lists of colours, along the rows of `directions`. */
export function colourDistance(colours: Tensor, target: Tensor, directions: Tensor): Tensor {
  const sliced = (points: Tensor): Tensor => sortRows(matmul(directions, transpose(points)))
  return meanSoftAbsolute(sliced(colours), sliced(target), 0.004)
}

/** The change from each pixel to the next, down and across an image of 1 x height x width x channels. */
const differences = (image: Tensor): Tensor[] =>
  [1, 2].map((axis) => sub(trim(image, axis, 1, 0), trim(image, axis, 0, 1)))

/** How far each edge of `image` falls short of `share` of the same edge of `guide`. A reversed edge reads as a halo. */
export function edgeReversal(image: Tensor, guide: Tensor, share: number): Tensor {
  const wanted = differences(guide)
  return total(
    differences(image).map((edge, axis) => {
      const direction = div(wanted[axis], add(abs(wanted[axis]), 0.004))
      return mean(relu(mul(sub(mul(wanted[axis], share), edge), direction)))
    }),
  )
}

/** Total variation: the mean squared change of colour between neighbours. */
export const roughness = (image: Tensor): Tensor => total(differences(image).map((edge) => mean(square(edge))))

/** The roughness that `image` has beyond that of `guide`, each pixel's times its weight. */
export function addedRoughness(image: Tensor, guide: Tensor, weights: Tensor): Tensor {
  const allowed = differences(guide)
  const added = differences(image).map((edge, axis) => relu(sub(square(edge), square(allowed[axis]))))
  return total(added.map((excess, axis) => mean(mul(excess, trim(weights, axis + 1, 1, 0)))))
}
