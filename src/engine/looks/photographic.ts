/** Fast photographic transfer (Wang 2020, chapter 4): one pass of a network on a small copy, then style fusion. */
import { areaOf, frameOf, scaled, type Image } from '../imaging/image'
import type { Look } from '../media/look'
import { toImage, type Picture } from '../media/picture'
import { fuse } from '../recolour/fusion'
import type { Grade } from '../recolour/grade'
import type { ColourTransform } from '../recolour/transform'
import type { Engine } from '../style/objective'
import { climb, paintingOf } from './ladder'
import { washed } from './wash'

/** The network learns on squares of this side, and sees a photo with as many pixels. */
export const PHOTOGRAPHIC_SIDE = 144

/** The wash, and then the colour and light that `stylised` has beyond it (eq. 3.7). `small` is the photo at its size. */
export function fusedOver(wash: Grade, small: Picture, stylised: Image): ColourTransform {
  return { regions: [{ grade: wash }], fusion: fuse(washed(small, wash), stylised, toImage(small)) }
}

/** A change of colour that applies at any size, and to any cut-out. */
export async function photographicTransform(
  photo: Picture,
  { stages: [stage] }: Look,
  wash: Grade,
  engine: Engine,
): Promise<ColourTransform> {
  const size = scaled(photo, PHOTOGRAPHIC_SIDE / Math.sqrt(areaOf(photo)))
  const [ground] = await climb(photo, wash, [{ size, stage, gain: 1, seed: 0 }], frameOf(size), engine)
  return fusedOver(wash, ground.photo, await paintingOf(ground, frameOf(size), engine))
}
