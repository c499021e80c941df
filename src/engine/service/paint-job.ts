/** Painting, from files to files. */
import { InputError } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import { PAINT, settingsFrom, USUAL_DPI, type PaintSettings } from '../../shared/parameters'
import { PAINT_GEOMETRY, type PaintGeometrySettings } from '../../shared/warp'
import { luma } from '../imaging/colour'
import { createImage, longSide, withinArea, withinSide, withLongSide, type Image, type Size } from '../imaging/image'
import type { LabelMap } from '../imaging/labels'
import type { Picture } from '../media/picture'
import { scalable } from '../media/pipeline'
import type { Runtime } from '../nn/runtime'
import { ANALYSED_PIXELS, paint } from '../paint/paint'
import type { Exemplar } from '../paint/palette'
import { runBatch, type BatchObserver, type BatchRequest, type Method, type Outcome } from './batch'
import { checkMaskPair, noteStretch, readLabels, readMaskImage, readReference, subjectOf } from './subjects'

export interface PaintRequest extends BatchRequest, PaintSettings, Partial<PaintGeometrySettings> {
  styles: readonly string[]
  /** None, or one for each style. */
  weights: readonly number[]
  /** None, or one for each style. */
  styleMasks: readonly string[]
  mask?: string
  protect?: string
  /** The shape exemplar. */
  geometry?: string
}

/** A photo, with the masks that were painted on it. */
interface Sitter {
  photo: Picture
  mask?: LabelMap
  protect?: Image
}

/** Paintings up to this size start from one warped photo, and so share their composition. */
const LEAST_WARPED_SIDE = 2048

const printPixels = ({ printSize, dpi = USUAL_DPI }: PaintRequest): number | undefined =>
  printSize && Math.round((printSize / 2.54) * dpi)

function checkRequest(request: PaintRequest): void {
  const { styles, weights, styleMasks, mask } = request
  checkMaskPair({ mask, styleMask: styleMasks[0] })
  for (const [flag, { length }] of [
    ['--weight', weights],
    ['--style-mask', styleMasks],
  ] as const) {
    if (length > 0 && length !== styles.length)
      throw new InputError(`Give one ${flag} for each --style, in the same order.`)
  }
  if (
    weights.length > 0 &&
    !(weights.every((weight) => weight >= 0 && weight < Infinity) && weights.some((weight) => weight > 0))
  ) {
    throw new InputError('Weights must be numbers from 0 up, and not all 0.')
  }
  if (request.size && request.printSize) throw new InputError('Give either --size or --print-size, not both.')
  const [pixels = PAINT.size.min, { min, max }] = [printPixels(request), PAINT.size]
  if (pixels < min || pixels > max)
    throw new InputError(
      `That print would be ${pixels} px long, and paintings are ${min} to ${max} px. Change --print-size or --dpi.`,
    )
}

const wantedSide = (request: PaintRequest, photo: Size): number =>
  request.size ?? printPixels(request) ?? longSide(photo)

function sizeFor(request: PaintRequest, photo: Size, path: string, observer: Observer): Size {
  const wanted = wantedSide(request, photo)
  if (wanted > PAINT.size.max)
    observer.note?.(`${path} is larger than the largest painting, so its result is ${PAINT.size.max} px long`)
  return withLongSide(photo, Math.min(wanted, PAINT.size.max))
}

async function readProtection(path: string | undefined): Promise<Image | undefined> {
  if (path === undefined) return undefined
  const mask = await readMaskImage(path)
  const amounts = createImage(mask, 1)
  return {
    ...amounts,
    data: amounts.data.map((_, pixel) =>
      luma(mask.data[3 * pixel], mask.data[3 * pixel + 1], mask.data[3 * pixel + 2]),
    ),
  }
}

/** Without a shape exemplar, it leaves every photo as it is. */
async function reshaperFor(
  request: PaintRequest,
  runtime: Runtime,
  observer: Observer,
): Promise<(sitter: Sitter, path: string, observer: Observer) => Promise<Sitter>> {
  if (request.geometry === undefined) return (sitter) => Promise.resolve(sitter)
  const [{ towardShapes }, { renderWarp, warpLabels, warpMask }] = await Promise.all([
    import('./warp-job'),
    import('../warp/render'),
  ])
  const { warpStrength, ...shaping } = settingsFrom(PAINT_GEOMETRY, { ...request })
  const reshape = await towardShapes(
    request.geometry,
    { ...request, ...shaping, strength: warpStrength },
    runtime,
    observer,
  )
  return async ({ photo, mask, protect }, path, own) => {
    const { warp, frame } = await reshape(photo, path, own)
    // A camera's file is warped no larger than it is painted.
    const size = withinSide(frame, Math.max(wantedSide(request, frame), LEAST_WARPED_SIDE))
    return {
      photo: await renderWarp(photo, warp, size, own),
      mask: mask && warpLabels(mask, warp),
      protect: protect && warpMask(protect, warp),
    }
  }
}

export async function paintFiles(
  request: PaintRequest,
  runtime: Runtime,
  observer: BatchObserver = {},
): Promise<Outcome[]> {
  checkRequest(request)
  const { styles, weights, styleMasks } = request
  const readExemplar = async (path: string, index: number): Promise<Exemplar> => ({
    ...(await readReference(path, ANALYSED_PIXELS, await readLabels(styleMasks[index]), observer)),
    weight: weights[index] ?? 1,
  })
  const prepare = async (): Promise<Method> => {
    const [exemplars, regions, protection, reshape] = await Promise.all([
      Promise.all(styles.map(readExemplar)),
      readLabels(request.mask),
      readProtection(request.protect),
      reshaperFor(request, runtime, observer),
    ])
    return async (original, path, own) => {
      for (const each of [regions, protection]) noteStretch(each, original, path, own)
      const { photo, mask, protect } = await reshape({ photo: original, mask: regions, protect: protection }, path, own)
      const [subject, size] = [
        await subjectOf(photo, withinArea(photo, ANALYSED_PIXELS), mask),
        sizeFor(request, photo, path, own),
      ]
      const painting = await paint(
        { ...request, photo: scalable(photo), subject, exemplars, protect, size },
        runtime,
        own,
      )
      return { ...painting, density: request.dpi ?? (request.printSize ? USUAL_DPI : photo.density) }
    }
  }
  return runBatch(
    request,
    { inputs: [...styles, ...styleMasks, request.mask, request.protect, request.geometry], outputs: [] },
    prepare,
    observer,
  )
}
