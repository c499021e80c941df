/** From users' files to what the methods take. */
import type { Coverage } from '../../shared/api'
import { InputError } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import { coveragesOf, maskOfImage, REGION_SIDE } from '../imaging/coverage'
import { withinArea, withinSide, type Image, type Size } from '../imaging/image'
import { resizeLabels, snapToLabels, type LabelMap } from '../imaging/labels'
import { LARGEST_MASK } from '../media/masks'
import { alphaOf, overGround, toImage, type Picture } from '../media/picture'
import { resizePicture } from '../media/pipeline'
import { readMask, readPicture } from '../media/read-picture'
import { selectionOf } from '../relief/tones'
import type { Subject } from '../style/regions'

const MASK_PIXELS = 1_000_000

/** What is transparent in a mask was not painted, and reads as black. */
export async function readMaskImage(path: string): Promise<Image> {
  const whole = await readMask(path)
  const mask = await resizePicture(whole, withinArea(whole, MASK_PIXELS))
  return overGround(mask)
}

/** A mask in which white selects and grey does so in part, as one channel in 0..1. */
export async function readBrightness(
  path: string,
  sizeOf = (mask: Size): Size => withinArea(mask, MASK_PIXELS),
): Promise<Image> {
  const whole = await readMask(path)
  return selectionOf(await resizePicture(whole, sizeOf(whole)))
}

/** The same, as a painted mask. */
export async function importMask(path: string): Promise<Coverage> {
  return maskOfImage(await readBrightness(path, (mask) => withinSide(mask, LARGEST_MASK)))
}

export async function readLabels(path: string | undefined): Promise<LabelMap | undefined> {
  return path === undefined ? undefined : snapToLabels(await readMaskImage(path))
}

/** A label mask, as one painted mask for each colour but black. */
export async function readRegions(path: string): Promise<{ label: number; coverage: Coverage }[]> {
  const whole = snapToLabels(await readMaskImage(path))
  const masks = coveragesOf(resizeLabels(whole, withinSide(whole, REGION_SIDE)))
  return [...masks].filter(([label]) => label > 0).map(([label, coverage]) => ({ label, coverage }))
}

export async function subjectOf(picture: Picture, size: Size, mask?: LabelMap): Promise<Subject> {
  const small = await resizePicture(picture, size)
  return { image: toImage(small), alpha: alphaOf(small), mask }
}

export function checkReference({ alpha }: Subject, name: string): void {
  if (alpha?.data.every((opacity) => opacity === 0))
    throw new InputError(`${name} is wholly transparent, so it has no look to lend.`)
}

/** A picture to take a look from, and a copy of it with at most `pixels` pixels. */
export async function readReference(
  path: string,
  pixels: number,
  mask: LabelMap | undefined,
  observer: Observer,
): Promise<Subject & { picture: Picture }> {
  const picture = await readPicture(path, observer)
  const subject = await subjectOf(picture, withinArea(picture, pixels), mask)
  checkReference(subject, path)
  noteStretch(mask, picture, path, observer)
  return { ...subject, picture }
}

/** A mask is stretched over its picture. One of another shape may well belong to another picture. */
export function noteStretch(mask: Size | undefined, picture: Size, path: string, observer: Observer): void {
  if (mask && Math.abs(Math.log((mask.width * picture.height) / (mask.height * picture.width))) > 0.05) {
    observer.note?.(`The mask for ${path} has another shape, and is stretched to fit`)
  }
}

/** For another tool's picture of a photo. Many round its size, or work on a square, but none turns it. */
export function checkUpright(photo: Size, path: string, stylized: Size, stylizedPath: string): void {
  if ((photo.width / photo.height - 1) * (stylized.width / stylized.height - 1) < -0.01)
    throw new InputError(`${stylizedPath} is turned against ${path}: one is upright and the other on its side.`)
}

export function checkMaskPair({
  mask,
  styleMask,
  autoRegions,
}: Partial<Record<'mask' | 'styleMask' | 'autoRegions', unknown>>): void {
  if (autoRegions && (mask ?? styleMask))
    throw new InputError('Give either --auto-regions or your own masks, not both.')
  if (Boolean(mask) !== Boolean(styleMask))
    throw new InputError('Regions are matched in pairs: give both --mask and --style-mask.')
}
