/** Recolouring, from files to files. */
import { InputError } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import type { REGIONS, Settings } from '../../shared/parameters'
import { withinArea } from '../imaging/image'
import { toImage } from '../media/picture'
import { resizePicture } from '../media/pipeline'
import { readPicture } from '../media/read-picture'
import type { Runtime } from '../nn/runtime'
import { ANALYSED_PIXELS, analysedPixels, fitFusion, fitRecolouring, loadUnmasked, RECIPES } from '../recolour/recolour'
import type { BatchObserver, Outcome } from './batch'
import { checkBlend, recolourBatch, type Fit, type Recolouring } from './recolour-batch'
import { checkMaskPair, checkUpright, noteStretch, readLabels, readReference, subjectOf } from './subjects'

export interface RecolourRequest extends Recolouring, Settings<typeof REGIONS> {
  style?: string
  stylized?: string
  mask?: string
  styleMask?: string
}

function checkRequest(request: RecolourRequest): void {
  const { photos, style, stylized, mask } = request
  if ((style === undefined) === (stylized === undefined))
    throw new InputError("Give either --style, a reference photo, or --look, or --stylized, another tool's result.")
  checkMaskPair(request)
  if (stylized && (mask ?? request.autoRegions)) throw new InputError('Regions go with --style, not with --stylized.')
  if (photos.length > 1 && stylized) throw new InputError('--stylized takes one photo at a time.')
  checkBlend(request)
}

async function towardReference(
  request: RecolourRequest,
  style: string,
  runtime: Runtime,
  observer: Observer,
): Promise<Fit> {
  const [mask, styleMask] = await Promise.all([readLabels(request.mask), readLabels(request.styleMask)])
  const pixels = analysedPixels(Boolean(mask) || request.autoRegions)
  const reference = await readReference(style, pixels, styleMask, observer)
  const recipe = RECIPES[request.strength === 0 ? 'draft' : request.quality]
  // The first photo is being decoded meanwhile.
  const loading = mask || request.autoRegions ? undefined : loadUnmasked(recipe, runtime, observer)
  loading?.catch(() => {})
  const findRegions = request.autoRegions
    ? await (await import('./automatic')).regionFinder([reference.picture], runtime, observer)
    : undefined
  return async (photo, path, own) => {
    noteStretch(mask, photo, path, own)
    const [ours, theirs] = (await findRegions?.(photo, own)) ?? [mask, styleMask]
    const subject = await subjectOf(photo, withinArea(photo, pixels), ours)
    await loading
    return fitRecolouring(subject, { ...reference, mask: theirs }, recipe, request.seed, runtime, own)
  }
}

async function towardStylized(stylizedPath: string, observer: Observer): Promise<Fit> {
  const stylized = await readPicture(stylizedPath, observer)
  return async (photo, path) => {
    checkUpright(photo, path, stylized, stylizedPath)
    const size = withinArea(photo, ANALYSED_PIXELS)
    const [content, other] = await Promise.all(
      [photo, stylized].map(async (picture) => toImage(await resizePicture(picture, size))),
    )
    return fitFusion(content, other)
  }
}

export async function recolourFiles(
  request: RecolourRequest,
  runtime: Runtime,
  observer: BatchObserver = {},
): Promise<Outcome[]> {
  checkRequest(request)
  const { style, stylized, mask, styleMask } = request
  const prepare = (): Promise<Fit> =>
    style === undefined
      ? towardStylized(stylized as string, observer)
      : towardReference(request, style, runtime, observer)
  return recolourBatch(request, [style, stylized, mask, styleMask], prepare, observer)
}
