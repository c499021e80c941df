/** Saves a picture in the format that its name asks for, with all of it that the format can hold. */
import { extname } from 'node:path'
import sharp, { type Sharp } from 'sharp'
import { InputError } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import { clamp, longSide, type Size } from '../imaging/image'
import { unlessCancelled } from './cancellation'
import { writeOutput } from './files'
import { toExif, toXmp } from './metadata'
import { hasTransparency, isDeep, type Picture } from './picture'
import { pipelineOf } from './pipeline'
import { taggedTiff } from './tagged-tiff'

interface Format {
  name: string
  extensions: string[]
  longestSide: number
  deep: boolean
  encode(pipeline: Sharp, deep: boolean): Sharp
}

const FORMATS: Format[] = [
  {
    name: 'JPEG',
    extensions: ['.jpg', '.jpeg'],
    longestSide: 65500,
    deep: false,
    // Optimised Huffman tables would triple the time to save a twentieth of the size.
    encode: (pipeline) =>
      pipeline
        .flatten({ background: 'white' })
        .jpeg({ quality: 95, chromaSubsampling: '4:4:4', optimiseCoding: false }),
  },
  {
    name: 'PNG',
    extensions: ['.png'],
    longestSide: Infinity,
    deep: true,
    encode: (pipeline) => pipeline.png({ compressionLevel: 2, adaptiveFiltering: true }),
  },
  {
    name: 'TIFF',
    extensions: ['.tif', '.tiff'],
    longestSide: Infinity,
    deep: true,
    encode: (pipeline) => pipeline.tiff({ compression: 'deflate' }),
  },
  {
    name: 'WebP',
    extensions: ['.webp'],
    longestSide: 16383,
    deep: false,
    encode: (pipeline) => pipeline.webp({ quality: 95, smartSubsample: true, effort: 2 }),
  },
  {
    name: 'AVIF',
    extensions: ['.avif'],
    longestSide: 16384,
    deep: true,
    encode: (pipeline, deep) => pipeline.avif({ quality: 85, effort: 1, bitdepth: deep ? 12 : 8 }),
  },
]

export const findFormat = (path: string): Format | undefined =>
  FORMATS.find(({ extensions }) => extensions.includes(extname(path).toLowerCase()))

/** Throws unless a picture, of `size` if that is known, can be saved under this name. */
export function checkFormat(path: string, size?: Size): Format {
  const format = findFormat(path)
  if (!format) throw new InputError(`Cannot write ${path}: its name must end in .jpg, .png, .tif, .webp or .avif.`)
  if (size && longSide(size) > format.longestSide) {
    throw new InputError(
      `Cannot write ${path}: ${format.name} stops at ${format.longestSide} px a side. Use PNG or TIFF.`,
    )
  }
  return format
}

export async function writePicture(
  path: string,
  picture: Picture,
  keepLocation = false,
  observer: Observer = {},
): Promise<void> {
  const format = checkFormat(path, picture)
  const { profile, density } = picture
  const deep = isDeep(picture) && format.deep
  if (format.name === 'JPEG' && hasTransparency(picture)) {
    observer.note?.(`JPEG has no transparency, so ${path} is on white. PNG, TIFF, WebP and AVIF keep it`)
  }

  let pipeline = profile
    ? sharp(taggedTiff(picture, profile), { limitInputPixels: false, unlimited: true }).keepIccProfile()
    : pipelineOf(picture)
  if (density) pipeline = pipeline.withDensity(clamp(density, 1, 100_000))
  if (picture.metadata) {
    const metadata = keepLocation ? picture.metadata : { fields: picture.metadata.fields }
    const xmp = toXmp(metadata)
    if (xmp) pipeline = pipeline.withExif(toExif(metadata)).withXmp(xmp)
  }
  const bytes = await unlessCancelled(
    format.encode(pipeline.toColourspace(deep ? 'rgb16' : 'srgb'), deep).toBuffer(),
    observer,
  )
  await writeOutput(path, bytes)
}
