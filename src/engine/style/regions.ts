/** Pairs the regions painted on a photo with those on its reference. */
import type { Observer } from '../../shared/job'
import { createImage, type Image, type Size } from '../imaging/image'
import { LABELS, ONE_REGION, resizeLabels, spreadLabels, UNLABELLED, type LabelMap } from '../imaging/labels'
import { resize } from '../imaging/resample'

/** A picture as the methods take it. Its parts may differ in size, but cover one frame. */
export interface Subject {
  image: Image
  alpha?: Image
  mask?: LabelMap
  /** Where the mask was painted softly: each label's share of the pixels of `image`. */
  shares?: ReadonlyMap<number, Float32Array>
  /** What the user calls the labels, if not by their colours. */
  names?: ReadonlyMap<number, string>
}

export interface Regions {
  /** Regions 0 to `matched - 1` are on both sides. */
  matched: number
  /** `matched + 1` if the photo has areas with no partner, which are then region `matched`. */
  count: number
  photo: LabelMap
  reference: LabelMap
  /** The region that each label stands for. */
  regionOf: readonly number[]
}

/** With less of a picture than this, a region has too few pixels to go by. */
const SMALLEST_SHARE = 0.0005

function sharesOf(mask: LabelMap, subject: Subject): number[] {
  const { labels } = visibleLabels(mask, subject, mask)
  const counts = new Int32Array(UNLABELLED + 1)
  for (let pixel = 0; pixel < labels.length; pixel++) counts[labels[pixel]]++
  return LABELS.map((_, label) => counts[label] / labels.length)
}

/** A photo's labels as regions. What is in none joins its surroundings. */
export function regionMap(mask: LabelMap, regionOf: Regions['regionOf']): LabelMap {
  const map = { ...mask, labels: mask.labels.map((label) => regionOf[label]) }
  spreadLabels(map)
  return map
}

export function matchRegions(photo: Subject, reference: Subject, observer: Observer = {}): Regions {
  if (!photo.mask || !reference.mask) {
    return { matched: 1, count: 1, photo: ONE_REGION, reference: ONE_REGION, regionOf: LABELS.map(() => 0) }
  }
  const [ours, theirs] = [sharesOf(photo.mask, photo), sharesOf(reference.mask, reference)]
  const matched = LABELS.map((_, label) => label).filter(
    (label) => Math.min(ours[label], theirs[label]) >= SMALLEST_SHARE,
  )
  const regionOf = LABELS.map((colour, label) => {
    const name = photo.names?.get(label) ?? colour.name
    if (matched.includes(label)) return matched.indexOf(label)
    if (ours[label] >= SMALLEST_SHARE) {
      const lack = theirs[label] > 0 ? 'too small on' : 'missing from'
      observer.note?.(`The ${name} region is ${lack} the reference's mask, so it follows the whole reference`)
      return matched.length
    }
    if (ours[label] > 0)
      observer.note?.(`The ${name} region is too small on the photo's mask, so it joins its surroundings`)
    else if (theirs[label] >= SMALLEST_SHARE)
      observer.note?.(`The ${name} region is only on the reference's mask, so it has no partner`)
    return UNLABELLED
  })
  if (matched.length === 0) return matchRegions({ image: photo.image }, reference)

  const onReference = {
    ...reference.mask,
    labels: reference.mask.labels.map((label) => Math.min(regionOf[label], matched.length)),
  }
  return {
    matched: matched.length,
    count: matched.length + Number(regionOf.includes(matched.length)),
    photo: regionMap(photo.mask, regionOf),
    reference: onReference,
    regionOf,
  }
}

/** The shares of a softly painted photo, as one channel per region. */
export function paintedWeights({ image, shares }: Subject, { count, regionOf }: Regions): Image | undefined {
  if (!shares) return undefined
  const weights = createImage(image, count)
  for (const [label, share] of shares) {
    const region = regionOf[label]
    if (region < count)
      for (let pixel = 0; pixel < share.length; pixel++) weights.data[pixel * count + region] += share[pixel]
  }
  return weights
}

/** `map` at `size`, unlabelled where the subject is transparent. Hidden pixels' colours mean nothing. */
export function visibleLabels(map: LabelMap, { alpha }: Subject, size: Size): LabelMap {
  const result = resizeLabels(map, size)
  if (!alpha) return result
  const { data } = resize(alpha, size, 'linear')
  const threshold = data.reduce((most, value) => Math.max(most, value), 0) / 2
  data.forEach((opacity, pixel) => opacity < threshold && (result.labels[pixel] = UNLABELLED))
  return result
}
