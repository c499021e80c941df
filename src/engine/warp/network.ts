/**
 * The trained network (Liu et al. 2021, section 3.1.3). From the volume around a candidate match, it says how likely
 * the match is to be true, and where between the photo's cells the true partner lies.
 */
import { ANY, input, node, type Shape, type Tensor } from '../nn/graph'
import { add, matmul, mul, relu, sub, trim } from '../nn/ops'
import { SLICE, SLICES } from './volume'

const HIDDEN = 64

export const WEIGHT_SHAPES = {
  first: [SLICES * SLICE, HIDDEN],
  firstBias: [1, HIDDEN],
  second: [HIDDEN, HIDDEN],
  secondBias: [1, HIDDEN],
  last: [HIDDEN, 3],
  lastBias: [1, 3],
} as const satisfies Record<string, Shape>
export type WeightName = keyof typeof WEIGHT_SHAPES

export const slicesInput = (): Tensor => input('slices', [ANY, SLICES * SLICE])

/** The slices as they would be with the photo and the exemplar exchanged. */
function exchanged(slices: Tensor): Tensor {
  const part = (from: number, to: number): Tensor => trim(slices, 1, from * SLICE, (SLICES - to) * SLICE)
  return node('Concat', [part(1, 2), part(0, 1), part(2, SLICES)], { shape: slices.shape }, { axis: 1 })
}

/**
 * Per candidate, a logit and an offset in cells. Each match is judged from both pictures' sides, so that a picture
 * matched with itself gets no offset at all.
 */
export function judge(slices: Tensor, weights: Record<WeightName, Tensor>): Record<'logits' | 'offsets', Tensor> {
  const [forth, back] = [slices, exchanged(slices)].map((seen) => {
    const first = relu(add(matmul(seen, weights.first), weights.firstBias))
    const second = relu(add(matmul(first, weights.second), weights.secondBias))
    return add(matmul(second, weights.last), weights.lastBias)
  })
  return { logits: trim(mul(add(forth, back), 0.5), 1, 0, 2), offsets: trim(mul(sub(forth, back), 0.5), 1, 1, 0) }
}
