/** Pictures as single channels. */
import { luma } from '../imaging/colour'
import { createImage, mapValues, type Image } from '../imaging/image'
import { alphaOf, whiteOf, type Picture } from '../media/picture'

/** Brightness in 0..1, from the stored numbers. */
export function tonesOf(picture: Picture): Image {
  const { samples, channels } = picture
  const scale = 1 / whiteOf(picture)
  const tones = createImage(picture, 1)
  const { data } = tones
  for (let pixel = 0, at = 0; pixel < data.length; pixel++, at += channels)
    data[pixel] = scale * luma(samples[at], samples[at + 1], samples[at + 2])
  return tones
}

/** White selects. What is transparent was not painted. */
export function selectionOf(mask: Picture): Image {
  const tones = tonesOf(mask)
  const alpha = alphaOf(mask)
  return alpha ? mapValues(tones, (tone, pixel) => tone * alpha.data[pixel]) : tones
}
