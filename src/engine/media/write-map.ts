/** Saves height maps and normal maps: 16 bits, with no profile and no dither, since they are data. */
import sharp from 'sharp'
import { InputError } from '../../shared/errors'
import type { Image } from '../imaging/image'
import { writeOutput } from './files'

export const isMapName = (path: string): boolean => /\.(png|tiff?)$/i.test(path)

export function checkMapName(path: string): void {
  if (!isMapName(path)) throw new InputError(`Cannot write ${path}: a 16-bit map's name must end in .png or .tif.`)
}

/** `map` has one channel or three, in 0..1. */
export async function writeMap(path: string, { width, height, channels, data }: Image): Promise<void> {
  checkMapName(path)
  const samples = new Uint16Array(data.length)
  for (let at = 0; at < data.length; at++)
    samples[at] = data[at] >= 1 ? 65535 : data[at] > 0 ? data[at] * 65535 + 0.5 : 0
  const space = channels === 1 ? 'grey16' : 'rgb16'
  const raw = { width, height, channels: channels === 1 ? 1 : 3 } as const
  const pipeline = sharp(samples, { raw, limitInputPixels: false }).toColourspace(space)
  const encoded = /\.png$/i.test(path)
    ? pipeline.png({ compressionLevel: 1, adaptiveFiltering: true })
    : pipeline.tiff({ compression: 'deflate' })
  await writeOutput(path, await encoded.toBuffer())
}
