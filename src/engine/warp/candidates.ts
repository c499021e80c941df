/** From two pictures' features to weighted candidate matches, through the volume and the trained network. */
import trained from '../../../resources/models/warp.json'
import type { Observer } from '../../shared/job'
import { areaOf } from '../imaging/image'
import { constant, node, type Tensor } from '../nn/graph'
import type { Program, Runtime } from '../nn/runtime'
import type { Features } from './features'
import { judge, slicesInput, WEIGHT_SHAPES, type WeightName } from './network'
import { valueAt } from './scenery'
import type { Anchor } from './solve'
import { CANDIDATES, centreOf, correlate, SLICE, SLICES, slicesOf } from './volume'

/** For each of the exemplar's cells, the places of the photo that it may show. */
export type Candidates = (Anchor & { cosine: number })[][]

/** The background counts for this much, against 1 for the subject. */
const LEAST_SALIENCY = 0.02

/** Near 1, until features are all but the same. */
const unlikeness = (cosine: number): number => 1.01 - cosine ** 8

const JUDGE: Program<'beliefs' | 'offsets'> = {
  key: 'warp network',
  build() {
    const weights = Object.entries(WEIGHT_SHAPES).map(([name, shape]) => [
      name,
      constant(Float32Array.from(trained[name as WeightName]), shape),
    ])
    const { logits, offsets } = judge(slicesInput(), Object.fromEntries(weights) as Record<WeightName, Tensor>)
    return Promise.resolve({ beliefs: node('Sigmoid', [logits]), offsets })
  },
}

export async function candidatesOf(
  photo: Features,
  exemplar: Features,
  reach: number,
  runtime: Runtime,
  observer?: Observer,
): Promise<Candidates> {
  const volume = await correlate(photo, exemplar, reach, runtime, observer)
  const slices = { data: slicesOf(volume), shape: [volume.candidates.length, SLICES * SLICE] }
  const { beliefs, offsets } = await runtime.run(JUDGE, { slices }, observer)
  return Array.from({ length: areaOf(exemplar) }, (_, cell) => {
    const at = centreOf(exemplar, cell)
    const rivals = Array.from({ length: CANDIDATES }, (_, rank) => {
      const index = cell * CANDIDATES + rank
      const partner = volume.candidates[index]
      const { x, y } = centreOf(photo, partner)
      const shows = {
        x: x + offsets.data[2 * index] / photo.width,
        y: y + offsets.data[2 * index + 1] / photo.height,
      }
      const salient =
        Math.max(LEAST_SALIENCY, exemplar.saliency.data[cell]) *
        Math.max(LEAST_SALIENCY, valueAt(photo.saliency, { x, y }))
      const entry = cell * areaOf(photo) + partner
      const weight = Math.exp(volume.scores[entry]) * Math.sqrt(beliefs.data[index] * salient)
      return { at, shows, weight, cosine: volume.cosines[entry] }
    })
    // Beside a partner that is all but the same, others do not count. Among loose likenesses this changes little.
    const closest = Math.max(...rivals.map(({ cosine }) => cosine))
    for (const rival of rivals) rival.weight *= (unlikeness(closest) / unlikeness(rival.cosine)) ** 2
    return rivals
  })
}
