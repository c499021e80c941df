/** Recolouring, from files to files. */
import { InputError } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import type { RecolourSettings, REGIONS, Settings } from '../../shared/parameters'
import { withinArea } from '../imaging/image'
import { writeCube } from '../media/cube'
import { toImage, type Picture } from '../media/picture'
import { resizePicture } from '../media/pipeline'
import { readPicture } from '../media/read-picture'
import type { Runtime } from '../nn/runtime'
import { ANALYSED_PIXELS, analysedPixels, fitFusion, fitRecolouring, RECIPES } from '../recolour/recolour'
import { recolourPicture } from '../recolour/apply'
import { checkBlend, lutFor } from '../recolour/request'
import type { ColourTransform } from '../recolour/transform'
import { runBatch, type BatchObserver, type BatchRequest, type Method, type Outcome } from './batch'
import { checkMaskPair, checkUpright, noteStretch, readLabels, readReference, subjectOf } from './subjects'

export interface RecolourRequest extends BatchRequest, RecolourSettings, Settings<typeof REGIONS> {
  style?: string
  stylized?: string
  mask?: string
  styleMask?: string
  lut?: string
}

type Fit = (photo: Picture, path: string, observer: Observer) => Promise<ColourTransform>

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
  const findRegions = request.autoRegions
    ? await (await import('./automatic')).regionFinder([reference.picture], runtime, observer)
    : undefined
  return async (photo, path, own) => {
    noteStretch(mask, photo, path, own)
    const [ours, theirs] = (await findRegions?.(photo, own)) ?? [mask, styleMask]
    const subject = await subjectOf(photo, withinArea(photo, pixels), ours)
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
  const { style, stylized, mask, styleMask, lut } = request
  let table: Float32Array | undefined
  const prepare = async (): Promise<Method> => {
    const fit = await (style === undefined
      ? towardStylized(stylized as string, observer)
      : towardReference(request, style, runtime, observer))
    return async (photo, path, own) => {
      const transform = await fit(photo, path, own)
      if (lut) table = await lutFor(photo, transform, request)
      return recolourPicture(photo, transform, request, own)
    }
  }
  const outcomes = await runBatch(
    request,
    { command: 'recolour', inputs: [style, stylized, mask, styleMask], outputs: [lut] },
    prepare,
    observer,
  )
  if (lut && table && 'output' in outcomes[0]) await writeCube(lut, table)
  return outcomes
}
