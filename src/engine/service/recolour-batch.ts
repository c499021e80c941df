/** What every way of recolouring photos does alike, once it knows each one's transform. */
import { InputError } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import type { RecolourSettings } from '../../shared/parameters'
import { withinArea } from '../imaging/image'
import { checkCubeName, writeCube } from '../media/cube'
import { copyOf, type Picture } from '../media/picture'
import { resizePicture } from '../media/pipeline'
import { lutBetween } from '../recolour/fit-lut'
import { ANALYSED_PIXELS } from '../recolour/recolour'
import { recolourPicture } from '../recolour/apply'
import type { Blend, ColourTransform } from '../recolour/transform'
import { runBatch, type BatchFiles, type BatchObserver, type BatchRequest, type Method, type Outcome } from './batch'

export interface Recolouring extends BatchRequest, RecolourSettings {
  lut?: string
}

export type Fit = (photo: Picture, path: string, observer: Observer) => Promise<ColourTransform>

export function checkBlend({ photos, lut, keepColour, keepLuminance }: Recolouring): void {
  if (photos.length > 1 && lut) throw new InputError('--lut takes one photo at a time.')
  if (keepColour && keepLuminance)
    throw new InputError('Keeping both colour and luminance would change nothing. Choose one.')
  if (lut !== undefined) checkCubeName(lut)
}

async function lutFor(photo: Picture, transform: ColourTransform, blend: Blend): Promise<Float32Array> {
  const small = await resizePicture(photo, withinArea(photo, ANALYSED_PIXELS))
  return lutBetween(small, await recolourPicture(copyOf(small), transform, blend))
}

export async function recolourBatch(
  request: Recolouring,
  inputs: BatchFiles['inputs'],
  prepareFit: () => Promise<Fit>,
  observer: BatchObserver,
): Promise<Outcome[]> {
  const { lut } = request
  let table: Float32Array | undefined
  const prepare = async (): Promise<Method> => {
    const fit = await prepareFit()
    return async (photo, path, own) => {
      const transform = await fit(photo, path, own)
      if (lut) table = await lutFor(photo, transform, request)
      return recolourPicture(photo, transform, request, own)
    }
  }
  const outcomes = await runBatch(request, { command: 'recolour', inputs, outputs: [lut] }, prepare, observer)
  if (lut && table && 'output' in outcomes[0]) await writeCube(lut, table)
  return outcomes
}
