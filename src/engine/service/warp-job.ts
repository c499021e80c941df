/** Warping, from files to files. */
import { InputError } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import type { WarpSettings } from '../../shared/warp'
import { longSide, wholeOf, withLongSide, type Size } from '../imaging/image'
import { checkFloName, writeFlo } from '../media/flo'
import type { Picture } from '../media/picture'
import { scalable } from '../media/pipeline'
import { checkFormat } from '../media/write-picture'
import type { Runtime } from '../nn/runtime'
import { shiftRows, unfoldedAt, type Warp } from '../warp/field'
import { fitWarp } from '../warp/fit'
import { matchShapes } from '../warp/match'
import { renderWarp } from '../warp/render'
import { outputsFor, runBatch, type BatchObserver, type BatchRequest, type Method, type Outcome } from './batch'
import { readReference } from './subjects'

export interface WarpRequest extends BatchRequest, WarpSettings {
  geometry: string
  field?: string
}

/** A photo's warp, and the frame that it fills: as long as the photo, in the proportions that were asked for. */
export type Reshape = (
  photo: Picture,
  path: string,
  observer: Observer,
) => Promise<{ warp: Warp; frame: Size; poor: boolean }>

/** Enough to tell whether an exemplar is wholly transparent. */
const CHECKED_PIXELS = 10_000

/** Between two frames' proportions, as a logarithm. */
const NOTABLE_STRETCH = 0.25

/** Reads a shape exemplar, for any number of photos. */
export async function towardShapes(
  geometry: string,
  settings: Omit<WarpSettings, 'size'>,
  runtime: Runtime,
  observer: Observer,
): Promise<Reshape> {
  const { picture } = await readReference(geometry, CHECKED_PIXELS, undefined, observer)
  return async (photo, path, own) => {
    const matching = await matchShapes(scalable(photo), scalable(picture), settings, runtime, own)
    if (matching.poor) {
      own.note?.(
        `${path} has too little in common with ${geometry}, so it keeps its shape. Choose an exemplar of a like subject, or place pins in the studio`,
      )
      return { warp: fitWarp(matching, settings), frame: photo, poor: true }
    }
    if (matching.flipped && settings.flip === 'auto')
      own.note?.(`${geometry} faces the other way from ${path}, so it is used flipped. --flip no uses it as it is`)
    const frame = settings.frame === 'exemplar' ? withLongSide(picture, longSide(photo)) : photo
    if (Math.abs(Math.log((frame.width * picture.height) / (frame.height * picture.width))) > NOTABLE_STRETCH)
      own.note?.(`${geometry} is stretched over the photo's frame. --frame exemplar keeps its own proportions`)
    return { warp: fitWarp(matching, settings), frame, poor: false }
  }
}

/** In the result's pixels, toward the photo stretched over the result's frame. */
function writeField(path: string, warp: Warp, size: Size): Promise<void> {
  const rows = shiftRows(warp, wholeOf(size))
  return writeFlo(path, size, (y) => {
    const row = rows(y)
    for (let at = 0; at < row.length; at++) row[at] *= at & 1 ? size.height : size.width
    return row
  })
}

export async function warpFiles(
  request: WarpRequest,
  runtime: Runtime,
  observer: BatchObserver = {},
): Promise<Outcome[]> {
  const { photos, geometry, field } = request
  if (field !== undefined && photos.length > 1) throw new InputError('--field takes one photo at a time.')
  if (field !== undefined) checkFloName(field)
  let made: { warp: Warp; size: Size } | undefined
  const prepare = async (): Promise<Method> => {
    const reshape = await towardShapes(geometry, request, runtime, observer)
    const outputs = outputsFor(request)
    return async (photo, path, own) => {
      const { warp, frame } = await reshape(photo, path, own)
      const size = withLongSide(frame, request.size)
      checkFormat(outputs[photos.indexOf(path)], size)
      if (field !== undefined) checkFloName(field, size)
      made = { warp: unfoldedAt(warp, size), size }
      return renderWarp(photo, made.warp, size, own)
    }
  }
  const outcomes = await runBatch(request, { inputs: [geometry], outputs: [field] }, prepare, observer)
  if (field !== undefined && made && 'output' in outcomes[0]) await writeField(field, made.warp, made.size)
  return outcomes
}
