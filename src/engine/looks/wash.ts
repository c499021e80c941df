/** A look's first step: the grade that takes a photo to the exemplar's colours. It is all that depends on a whole photo. */
import { luma } from '../imaging/colour'
import { pixelsAt, withinArea, type Image } from '../imaging/image'
import { ONE_REGION, pixelsOf } from '../imaging/labels'
import { stratified, uniform } from '../imaging/random'
import type { Look } from '../media/look'
import { alphaOf, pictureOf, toImage, type Picture } from '../media/picture'
import { resizePicture } from '../media/pipeline'
import { applyGrade, fitGrade, type Grade } from '../recolour/grade'
import { visibleLabels, type Subject } from '../style/regions'

const COLOURS = 4096
const ANALYSED_PIXELS = 50_000

export async function analysed(picture: Picture): Promise<Subject> {
  const small = await resizePicture(picture, withinArea(picture, ANALYSED_PIXELS))
  return { image: toImage(small), alpha: alphaOf(small) }
}

const visiblePixels = (subject: Subject): Int32Array =>
  stratified(pixelsOf(visibleLabels(ONE_REGION, subject, subject.image)), COLOURS, uniform(0))

/** Sorted, so that nothing is left of the picture that they came from. */
export function coloursOf(exemplar: Subject): Look['colours'] {
  const { data } = exemplar.image
  const lightness = (pixel: number): number => luma(data[3 * pixel], data[3 * pixel + 1], data[3 * pixel + 2])
  const pixels = visiblePixels(exemplar).sort((a, b) => lightness(a) - lightness(b))
  return pictureOf(pixelsAt(exemplar.image, pixels)).samples as Uint8Array
}

/** The grade for `photo`. The frames of a shot should share one, or they will flicker. */
export async function washFor(photo: Picture, { colours }: Pick<Look, 'colours'>): Promise<Grade> {
  const subject = await analysed(photo)
  const wanted = Float32Array.from(colours, (level) => level / 255)
  return fitGrade(pixelsAt(subject.image, visiblePixels(subject)).data, wanted)
}

export function washed(picture: Picture, wash: Grade): Image {
  const image = toImage(picture)
  applyGrade(image.data, wash)
  return image
}
