/** Pictures as the screen takes them. */
import type { Sheet } from '../../shared/api'
import { pictureOf, toImage, whiteOf, withDepth, type Picture } from './picture'

export function sheetOf(picture: Picture): Sheet {
  const { width, height } = picture
  const { channels, samples: colours } = picture.space ? pictureOf(toImage(picture)) : withDepth(picture, false)
  const samples = new Uint8Array(4 * width * height).fill(255)
  for (let from = 0, to = 0; to < samples.length; from += channels, to += 4) {
    samples[to] = colours[from]
    samples[to + 1] = colours[from + 1]
    samples[to + 2] = colours[from + 2]
  }
  const scale = 255 / whiteOf(picture)
  if (picture.channels === 4)
    for (let at = 3; at < samples.length; at += 4) samples[at] = picture.samples[at] * scale + 0.5
  return { width, height, channels: 4, samples }
}
