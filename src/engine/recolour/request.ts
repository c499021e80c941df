/** What a request to recolour asks besides its transform: a blend, and perhaps a lookup table. */
import { InputError } from '../../shared/errors'
import { withinArea } from '../imaging/image'
import { checkCubeName } from '../media/cube'
import { copyOf, type Picture } from '../media/picture'
import { resizePicture } from '../media/pipeline'
import { recolourPicture } from './apply'
import { lutBetween } from './fit-lut'
import { ANALYSED_PIXELS } from './recolour'
import type { Blend, ColourTransform } from './transform'

export function checkBlend({ photos, lut, ...blend }: Blend & { photos: readonly string[]; lut?: string }): void {
  if (photos.length > 1 && lut) throw new InputError('--lut takes one photo at a time.')
  if (blend.keepColour && blend.keepLuminance)
    throw new InputError('Keeping both colour and luminance would change nothing. Choose one.')
  if (lut !== undefined) checkCubeName(lut)
}

export async function lutFor(photo: Picture, transform: ColourTransform, blend: Blend): Promise<Float32Array> {
  const small = await resizePicture(photo, withinArea(photo, ANALYSED_PIXELS))
  return lutBetween(small, await recolourPicture(copyOf(small), transform, blend))
}
