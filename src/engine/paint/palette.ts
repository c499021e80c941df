/** The exemplars, made ready to paint from, and the photo's first wash of their colours. */
import type { Observer } from '../../shared/job'
import { luma } from '../imaging/colour'
import { clamp, createImage, crop, extend, paste, pixelsAt, scaled, type Image } from '../imaging/image'
import { ONE_REGION, pixelsOf, uniformLabels, UNLABELLED, type LabelMap } from '../imaging/labels'
import { oneOf, uniform } from '../imaging/random'
import { copyOf, pictureOf, toImage, type Picture } from '../media/picture'
import { resizePicture } from '../media/pipeline'
import { recolourPicture } from '../recolour/apply'
import { colourMoments } from '../recolour/grade'
import { gradeRegions } from '../recolour/recolour'
import { IN_FULL, type ColourTransform } from '../recolour/transform'
import { matchRegions, visibleLabels, type Regions, type Subject } from '../style/regions'
import { sampleOf, type Canvas } from './canvas'
import { spanOf } from './recipes'

/** Its `image` is a small copy of its picture. */
export interface Exemplar extends Subject {
  picture: Picture
  weight: number
}

export interface Palette {
  /** Their weights sum to 1, and their masks hold region numbers. */
  exemplars: Exemplar[]
  regions: Regions
  /** From the photo's colours to the exemplars'. */
  wash: ColourTransform
}

const POOLED_COLOURS = 40_000

/** Pixels from all the exemplars, each in proportion to its weight, as one strip. */
function pooled(exemplars: readonly Exemplar[]): Subject {
  const counts = exemplars.map(({ weight }) => Math.ceil(weight * POOLED_COLOURS))
  const image = createImage({ width: counts.reduce((a, b) => a + b), height: 1 })
  const mask = uniformLabels(image)
  const random = uniform(0)
  let start = 0
  exemplars.forEach((exemplar, index) => {
    const map = visibleLabels(exemplar.mask ?? ONE_REGION, exemplar, exemplar.image)
    const visible = pixelsOf(map)
    const chosen = new Int32Array(counts[index]).map(() => oneOf(visible, random))
    paste(image, pixelsAt(exemplar.image, chosen), start, 0)
    chosen.forEach((pixel) => (mask.labels[start++] = map.labels[pixel]))
  })
  return { image, mask: exemplars[0].mask && mask }
}

/** With less contrast than this, an exemplar has a colour but no marks. */
const FLAT = 0.01

/** Stands in for a flat exemplar: washes of its colour, in a few tones, in the shapes of the photo. */
function toned(colour: readonly number[], photo: Image): Image {
  const tone = luma(colour[0], colour[1], colour[2])
  const result = createImage(photo)
  for (let at = 0; at < result.data.length; at += 3) {
    const shade = 0.15 + 0.8 * (Math.round(5 * luma(photo.data[at], photo.data[at + 1], photo.data[at + 2])) / 5)
    for (let c = 0; c < 3; c++) result.data[at + c] = clamp(shade + 3 * shade * (1 - shade) * (colour[c] - tone), 0, 1)
  }
  return result
}

function withMarks(exemplar: Exemplar, photo: Image, observer: Observer): Exemplar {
  const { mean, covariance } = colourMoments(pooled([{ ...exemplar, weight: 0.1 }]).image.data)
  if (covariance[0] + covariance[4] + covariance[8] > 3 * FLAT ** 2) return exemplar
  observer.note?.('An exemplar is one flat colour, so the photo is painted in washes of that colour')
  const image = toned(mean, photo)
  return { ...exemplar, image, picture: pictureOf(image), alpha: undefined }
}

/** Recolours an exemplar part of the way to the photo, so that its marks come in the photo's colours (Gatys et al. 2016). */
async function inPhotoColours(exemplar: Exemplar, photo: Subject, strength: number): Promise<Exemplar> {
  const [from, to] = [exemplar, photo].map((subject) => ({ ...subject, mask: undefined }))
  const grade = gradeRegions(from, to, matchRegions(from, to), 0)
  const picture = await recolourPicture(copyOf(exemplar.picture), grade, { ...IN_FULL, strength })
  return { ...exemplar, picture, image: toImage(await resizePicture(picture, exemplar.image)) }
}

export async function preparePalette(
  photo: Subject,
  given: readonly Exemplar[],
  photoColours: number,
  observer: Observer,
): Promise<Palette> {
  const total = given.reduce((sum, { weight }) => sum + weight, 0)
  const marked = given
    .filter(({ weight }) => weight > 0)
    .map((exemplar) => withMarks({ ...exemplar, weight: exemplar.weight / total }, photo.image, observer))
  const exemplars =
    photoColours > 0 ? await Promise.all(marked.map((each) => inPhotoColours(each, photo, photoColours))) : marked
  const colours = pooled(exemplars)
  const regions = matchRegions(photo, colours, observer)
  // What has no partner is in no region of its own, but still counts as part of the whole exemplar.
  const numbered = (mask: LabelMap): LabelMap => ({
    ...mask,
    labels: mask.labels.map((label) =>
      regions.regionOf[label] < regions.matched ? regions.regionOf[label] : UNLABELLED - 1,
    ),
  })
  return {
    exemplars: exemplars.map((exemplar) => ({ ...exemplar, mask: exemplar.mask && numbered(exemplar.mask) })),
    regions,
    wash: gradeRegions(photo, colours, regions, 0),
  }
}

/** An exemplar is enlarged no further than this. Past it, its own finest marks are laid over the large ones. */
const MOST_ENLARGEMENT = 1.5
const SMALLEST_SIDE = 48

/** The exemplar as it looks beside a painting of `span`, or a sample of it. */
export async function exemplarAt(exemplar: Exemplar, span: number): Promise<Canvas> {
  const { picture, alpha, mask } = exemplar
  const size = scaled(picture, Math.min(span / spanOf(picture), MOST_ENLARGEMENT))
  const resized = await resizePicture(picture, size)
  if (Math.min(size.width, size.height) >= SMALLEST_SIDE) {
    const labels = (mask ?? alpha) && visibleLabels(mask ?? ONE_REGION, exemplar, exemplar.image)
    return sampleOf({ size, labels, image: (area) => toImage(resized, area) })
  }
  // Reflected until the network has something to see.
  const grown = extend(toImage(resized), {
    width: Math.max(size.width, SMALLEST_SIDE),
    height: Math.max(size.height, SMALLEST_SIDE),
  })
  return sampleOf({ size: grown, image: (area) => crop(grown, area) })
}

export const exemplarsAt = ({ exemplars }: Palette, span: number): Promise<Canvas[]> =>
  Promise.all(exemplars.map((exemplar) => exemplarAt(exemplar, span)))
