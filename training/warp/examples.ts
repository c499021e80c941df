/** What the network learns from: candidate matches of made pairs, each with its slices of the volume and the truth. */
import type { Image } from '../../src/engine/imaging/image'
import { stratified } from '../../src/engine/imaging/random'
import type { Runtime } from '../../src/engine/nn/runtime'
import { featuresOf } from '../../src/engine/warp/features'
import { CANDIDATES, centreOf, correlate, SLICE, SLICES, slicesOf, type Volume } from '../../src/engine/warp/volume'
import { pairsFrom, type Copy } from './pairs'

export interface Example {
  slices: Float32Array
  /** 1 if the true partner is within `NEAR` cells. */
  truth: number
  /** From the candidate to the true partner, in cells. */
  offset: number[]
}

const NEAR = 1.5
const COPIES = 3
const KEPT_PER_PAIR = 2500

function examplesOf(volume: Volume, { source }: Copy, random: () => number): Example[] {
  const { photo, exemplar, candidates } = volume
  const slices = slicesOf(volume)
  const length = SLICES * SLICE
  const kept = stratified(
    candidates.map((_, index) => index),
    KEPT_PER_PAIR,
    random,
  )
  return Array.from(kept, (index) => {
    const found = centreOf(photo, candidates[index])
    const partner = source(centreOf(exemplar, Math.floor(index / CANDIDATES)))
    const offset = partner ? [(partner.x - found.x) * photo.width, (partner.y - found.y) * photo.height] : [0, 0]
    const truth = Number(partner !== undefined && Math.hypot(...offset) <= NEAR)
    return { slices: slices.slice(index * length, (index + 1) * length), truth, offset }
  })
}

export async function makeExamples(
  sources: readonly Image[],
  pictures: number,
  random: () => number,
  runtime: Runtime,
): Promise<Example[]> {
  const examples: Example[] = []
  for (let picture = 0; picture < pictures; picture++) {
    const { original, copies } = pairsFrom(sources, COPIES, random)
    const features = await featuresOf(original, runtime)
    for (const copy of copies) {
      const volume = await correlate(features, await featuresOf(copy.image, runtime), Infinity, runtime)
      examples.push(...examplesOf(volume, copy, random))
    }
    console.error(`picture ${picture + 1} of ${pictures}`)
  }
  return examples
}
