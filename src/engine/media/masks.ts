/** Painted masks as PNG files. */
import sharp from 'sharp'
import type { Coverage } from '../../shared/api'
import type { Size } from '../imaging/image'
import { LABELS, type LabelMap } from '../imaging/labels'
import { pipelineOf } from './pipeline'

export const LARGEST_MASK = 8192

export function encodeMask({ width, height, samples }: Coverage, size: Size = { width, height }): Promise<Buffer> {
  return sharp(samples, { raw: { width, height, channels: 1 } })
    .resize(size.width, size.height, { fit: 'fill', kernel: 'linear' })
    .toColourspace('b-w')
    .png({ compressionLevel: 2 })
    .toBuffer()
}

/** For masks that `encodeMask` wrote. */
export async function decodeMask(contents: Buffer): Promise<Coverage> {
  const { data, info } = await sharp(contents, { limitInputPixels: LARGEST_MASK ** 2 })
    .extractChannel(0)
    .raw()
    .toBuffer({ resolveWithObject: true })
  return { width: info.width, height: info.height, samples: data }
}

/** In the colours that `--mask` takes. */
export function encodeLabels({ width, height, labels }: LabelMap, size: Size): Promise<Buffer> {
  const samples = new Uint8Array(3 * labels.length).map((_, at) =>
    Math.round(255 * LABELS[labels[Math.floor(at / 3)]].colour[at % 3]),
  )
  return pipelineOf({ width, height, channels: 3, samples })
    .resize(size.width, size.height, { fit: 'fill', kernel: 'nearest' })
    .png()
    .toBuffer()
}
