/** Automatic regions: the kinds of thing that a photo and its references have in common. */
import type { Observer } from '../../shared/job'
import type { Image } from '../imaging/image'
import type { LabelMap } from '../imaging/labels'
import type { Runtime } from '../nn/runtime'
import { roughLabels, sharpLabels } from './borders'
import { scoresFor, sharedClusters } from './clusters'
import { diffuse } from './diffusion'
import { merged } from './merging'
import type { Survey } from './survey'

export interface Divisible extends Survey {
  features: Image
}

const REACH = 0.9
/** As many as a layer can hold. */
const MOST_REGIONS = 8
/** A cluster with less of any picture is no match, and goes to the others. */
const SMALLEST_SHARE = 0.03

export async function divisible(survey: Survey, runtime: Runtime, observer?: Observer): Promise<Divisible> {
  return { ...survey, features: await diffuse(survey, REACH, runtime, observer) }
}

/** A label map for each picture, at the size of its sharp copy. Labels count from 0, and each is on every picture. */
export function matchedRegions(pictures: readonly Divisible[]): LabelMap[] {
  const features = pictures.map((picture) => picture.features)
  const centres = sharedClusters(features, MOST_REGIONS, SMALLEST_SHARE)
  const rough = pictures.map((picture) => roughLabels(picture, scoresFor(picture.features, centres)))
  const { maps, count } = merged(pictures, rough, centres.length)
  return maps.map((map, index) => sharpLabels(pictures[index], map, count))
}
