/** Painting, from files to files. */
import { InputError } from '../../shared/errors'
import type { REGIONS, Settings } from '../../shared/parameters'
import { withinArea } from '../imaging/image'
import { scalable } from '../media/pipeline'
import type { Runtime } from '../nn/runtime'
import { ANALYSED_PIXELS, paint } from '../paint/paint'
import type { Exemplar } from '../paint/palette'
import { checkSize, densityFor, sizeFor } from '../paint/sizes'
import { runBatch, type BatchObserver, type BatchRequest, type Method, type Outcome } from './batch'
import { reshaperFor, type Posing } from './sitters'
import { checkMaskPair, noteStretch, readBrightness, readLabels, readReference, subjectOf } from './subjects'

export interface PaintRequest extends BatchRequest, Posing, Partial<Settings<typeof REGIONS>> {
  styles: readonly string[]
  /** None, or one for each style. */
  weights: readonly number[]
  /** None, or one for each style. */
  styleMasks: readonly string[]
  mask?: string
  protect?: string
}

function checkRequest(request: PaintRequest): void {
  const { styles, weights, styleMasks } = request
  checkMaskPair({ ...request, styleMask: styleMasks[0] })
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
  checkSize(request)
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
  // An exemplar that lends both its shapes and its marks has the photo's parts, so they are matched unless it is said not.
  const lendsBoth = styles.length === 1 && styles[0] === request.geometry && request.mask === undefined
  // Settled here, since in a farm's store two copies of a picture have one name.
  const settled = { ...request, autoRegions: request.autoRegions ?? (lendsBoth ? undefined : false) }
  const prepare = async (): Promise<Method> => {
    const [exemplars, regions, protection, reshape] = await Promise.all([
      Promise.all(styles.map(readExemplar)),
      readLabels(request.mask),
      request.protect === undefined ? undefined : readBrightness(request.protect),
      reshaperFor(request, runtime, observer),
    ])
    const pictures = exemplars.map(({ picture }) => picture)
    const findRegions =
      (request.autoRegions ?? lendsBoth)
        ? await (await import('./automatic')).regionFinder(pictures, runtime, observer)
        : undefined
    return async (original, path, own) => {
      for (const each of [regions, protection]) noteStretch(each, original, path, own)
      const { photo, mask, protect, alike } = await reshape(
        { photo: original, mask: regions, protect: protection },
        path,
        own,
      )
      const [ours = mask, ...theirs] =
        findRegions && (request.autoRegions ?? alike) ? await findRegions(photo, own) : []
      const divided = exemplars.map((exemplar, index) => ({ ...exemplar, mask: theirs[index] ?? exemplar.mask }))
      const subject = await subjectOf(photo, withinArea(photo, ANALYSED_PIXELS), ours)
      const size = sizeFor(request, photo, path, own)
      const painting = await paint(
        { ...request, photo: scalable(photo), subject, exemplars: divided, protect, size },
        runtime,
        own,
      )
      return { ...painting, density: densityFor(request, photo) }
    }
  }
  const inputs = [...styles, ...styleMasks, request.mask, request.protect, request.geometry]
  return runBatch(settled, { command: 'paint', inputs, outputs: [] }, prepare, observer)
}
