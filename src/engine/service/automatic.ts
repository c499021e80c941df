/** Automatic regions and masks, from pictures and shapes. Jobs load this only when they are asked for. */
import type { Parts } from '../../shared/api'
import type { Observer } from '../../shared/job'
import { imageOfMask, REGION_SIDE } from '../imaging/coverage'
import { createImage, crop, mapValues, paste, withinSide, type Image } from '../imaging/image'
import type { LabelMap } from '../imaging/labels'
import type { Picture } from '../media/picture'
import { scalable } from '../media/pipeline'
import type { Runtime } from '../nn/runtime'
import { clayOf } from '../relief/clay'
import { fillsFrame, resizeShape, wholeFrame, type Shape } from '../relief/shape'
import { partsOf } from '../select/parts'
import { divisible, matchedRegions, type Divisible } from '../select/regions'
import { survey, type Survey } from '../select/survey'

/** Gives a photo's label map, and then each reference's. */
export type RegionFinder = (photo: Picture, observer: Observer) => Promise<LabelMap[]>

/** The references are studied once, for all photos. */
export async function regionFinder(
  references: readonly Picture[],
  runtime: Runtime,
  observer: Observer,
): Promise<RegionFinder> {
  const study = async (picture: Picture, own: Observer): Promise<Divisible> => {
    own.progress?.({ stage: 'Finding regions', done: 0 })
    return divisible(await survey(scalable(picture), runtime, own), runtime, own)
  }
  const studied: Divisible[] = []
  for (const reference of references) studied.push(await study(reference, observer))
  return async (photo, own) => matchedRegions([await study(photo, own), ...studied])
}

/** DINOv2 knows photographs, so a shape is shown to it as lit clay. */
export function surveyShape(
  { normals, outline }: Pick<Shape, 'normals' | 'outline'>,
  runtime: Runtime,
  observer: Observer,
): Promise<Survey> {
  return survey(scalable(clayOf(normals, outline)), runtime, observer)
}

/** Over the shape's whole frame. */
export async function automaticMask(whole: Shape, wanted: Parts, runtime: Runtime, observer: Observer): Promise<Image> {
  const shape = resizeShape(whole, withinSide(whole, REGION_SIDE))
  // A texture is all detail.
  if (wanted === 'salient' && fillsFrame(shape.outline)) return wholeFrame(shape)
  const { bounds } = shape
  const mask = createImage(shape, 1)
  const figure = { normals: crop(shape.normals, bounds), outline: crop(shape.outline, bounds) }
  const parts = await partsOf(await surveyShape(figure, runtime, observer), figure.outline, wanted, runtime, observer)
  paste(mask, imageOfMask(parts, bounds), bounds.left, bounds.top)
  return mapValues(mask, (amount, pixel) => amount * shape.outline.data[pixel])
}
