/** Pictures as the screen takes them. */
import type { Sheet } from '../../shared/api'
import { pictureOf, toImage, whiteOf, withDepth, type Picture } from './picture'

function opaquePixels(colours: Uint8Array, channels: number): Int32Array {
  const pixels = new Int32Array(colours.length / channels)
  for (let from = 0, to = 0; to < pixels.length; from += channels, to++)
    pixels[to] = colours[from] | (colours[from + 1] << 8) | (colours[from + 2] << 16) | (255 << 24)
  return pixels
}

export function sheetOf(picture: Picture): Sheet {
  const { width, height } = picture
  const { channels, samples: colours } = picture.space ? pictureOf(toImage(picture)) : withDepth(picture, false)
  const samples = new Uint8Array(opaquePixels(colours as Uint8Array, channels).buffer)
  const scale = 255 / whiteOf(picture)
  if (picture.channels === 4)
    for (let at = 3; at < samples.length; at += 4) samples[at] = picture.samples[at] * scale + 0.5
  return { width, height, channels: 4, samples }
}
