/** Opens a picture file as a colour-managed viewer would show it, or says why it cannot. */
import sharp, { type Metadata as Header, type Sharp } from 'sharp'
import type { Observer } from '../../shared/job'
import { MAX_MEGAPIXELS } from '../../shared/limits'
import { conversionsFor, isSrgb } from '../imaging/colour'
import type { Size } from '../imaging/image'
import { cannotRead, DAMAGED, readInput } from './files'
import { spaceOf } from './icc'
import { densityOf, metadataOf, readTags } from './metadata'
import { readRow, writeRow, type Picture } from './picture'
import { samplesOf } from './pipeline'

const FORMATS = ['jpeg', 'png', 'tiff', 'webp', 'heif', 'gif']
const RAW_NAME =
  /\.(3fr|arw|cr2|cr3|crw|dcr|dng|erf|fff|iiq|kdc|mef|mos|mrw|nef|nrw|orf|pef|raf|raw|rw2|rwl|sr2|srf|srw|x3f)$/i
const RAW = 'it is a camera RAW file. Develop it first, and export a TIFF or JPEG'

interface PictureFile {
  path: string
  bytes: Buffer
  header: Header
}

/** Everything that can be checked without decoding. */
async function openPicture(path: string, contents?: Buffer): Promise<PictureFile> {
  if (RAW_NAME.test(path)) throw cannotRead(path, RAW)
  const bytes = contents ?? (await readInput(path))
  const header = await sharp(bytes, { limitInputPixels: false })
    .metadata()
    .catch(() => undefined)
  if (!header || !FORMATS.includes(header.format)) {
    throw cannotRead(path, 'it is damaged, or is not a JPEG, PNG, TIFF, WebP, AVIF, HEIC or GIF picture')
  }
  if (header.width * header.height > MAX_MEGAPIXELS * 1e6) {
    throw cannotRead(path, `at ${header.width} x ${header.height} it is over the limit of ${MAX_MEGAPIXELS} megapixels`)
  }
  if (header.format === 'heif' && isCutShort(bytes)) throw cannotRead(path, DAMAGED)
  return { path, bytes, header }
}

/** A HEIF file is a row of boxes, each led by its length. The HEIC decoder would fill in a missing end without a word. */
function isCutShort(bytes: Buffer): boolean {
  for (let at = 0, length = 8; at + 16 <= bytes.length && length >= 8; at += length) {
    length = bytes.readUInt32BE(at) === 1 ? Number(bytes.readBigUInt64BE(at + 8)) : bytes.readUInt32BE(at)
    if (bytes.toString('latin1', at + 4, at + 8) === 'mdat' && at + length > bytes.length) return true
  }
  return false
}

/** Upright samples. Unless `managed`, they are the file's own numbers, which no profile has touched. */
async function decode({ path, bytes, header }: PictureFile, managed: boolean): Promise<Picture> {
  try {
    if (header.compression === 'hevc') {
      const { default: decodeHeic } = await import('heic-decode')
      const { data, width, height } = await decodeHeic({ buffer: bytes })
      const pipeline = sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false })
      return await samplesOf(header.hasAlpha ? pipeline : pipeline.removeAlpha(), false)
    }
    // Many cameras write JPEGs that decode whole but with warnings.
    const pipeline: Sharp = sharp(bytes, {
      autoOrient: true,
      failOn: 'error',
      ignoreIcc: !managed,
      limitInputPixels: false,
    })
    return await samplesOf(
      managed ? pipeline.withIccProfile('srgb') : pipeline,
      header.depth === 'ushort' && header.space !== 'cmyk',
    )
  } catch (error) {
    throw cannotRead(path, DAMAGED, error)
  }
}

/** AVIF and HEIC may name their colours by number (ITU-T H.273) in place of a profile. */
async function namedProfile({ path, bytes, header }: PictureFile): Promise<Buffer | undefined> {
  const box = header.format === 'heif' ? bytes.indexOf('colrnclx') : -1
  if (box < 0 || box + 12 > bytes.length) return undefined
  const [primaries, transfer] = [bytes.readUInt16BE(box + 8), bytes.readUInt16BE(box + 10)]
  if (primaries === 9 || transfer === 16 || transfer === 18) {
    throw cannotRead(path, 'it is an HDR or BT.2020 picture. Export it as a TIFF or JPEG with a colour profile')
  }
  if (primaries !== 12) return undefined
  const tagged = sharp({ create: { width: 1, height: 1, channels: 3, background: 'black' } }).withIccProfile('p3')
  return (await sharp(await tagged.png().toBuffer()).metadata()).icc
}

async function decodeColours(file: PictureFile, observer: Observer): Promise<Picture> {
  const { path, header } = file
  const profile = header.icc ?? (await namedProfile(file))
  const space = profile && spaceOf(profile)
  if (header.space === 'cmyk') return decode(file, true)
  if (!space) {
    if (profile) observer.note?.(`${path} has an unusual colour profile, so it is converted to sRGB`)
    return decode(file, Boolean(profile))
  }
  const picture = await decode(file, false)
  const tagged = { ...picture, profile, space: isSrgb(space) ? undefined : conversionsFor(space) }
  if (profile.toString('latin1', 16, 19) === 'RGB') return tagged

  // A grey profile cannot describe a result in colour.
  const row = new Float32Array(3 * picture.width)
  for (let y = 0; y < picture.height; y++) {
    readRow(tagged, y, row)
    writeRow(picture, y, row)
  }
  return picture
}

/** The upright size of the picture in a file's `contents`. */
export async function measurePicture(name: string, contents: Buffer): Promise<Size> {
  return (await openPicture(name, contents)).header.autoOrient
}

/** Given the file's `contents`, `path` only names it in messages. */
export async function readPicture(path: string, observer: Observer = {}, contents?: Buffer): Promise<Picture> {
  const file = await openPicture(path, contents)
  const { bytes, header } = file
  const hasTags = header.format === 'tiff' || header.exif || header.xmp || header.iptc || header.comments
  const reading = hasTags
    ? readTags(bytes, header.xmp).catch(() => void observer.note?.(`${path} has damaged metadata, which is not kept`))
    : undefined
  // A RAW file under another name opens as a TIFF of its thumbnail.
  if (header.format === 'tiff' && looksRaw(bytes, (await reading)?.exif ?? {}, header)) throw cannotRead(path, RAW)
  if ((header.pages ?? 1) > 1) observer.note?.(`${path} holds several pictures, and only the first is used`)

  const [picture, tags] = await Promise.all([decodeColours(file, observer), reading])
  return { ...picture, density: header.density ?? (tags && densityOf(tags)), metadata: tags && metadataOf(tags) }
}

/** Canon marks its header; the others put a reduced picture first and the sensor's data in a sub-directory. */
function looksRaw(bytes: Buffer, exif: object, header: Header): boolean {
  return (
    bytes.toString('latin1', 8, 11) === 'CR\x02' ||
    'DNGVersion' in exif ||
    (Boolean(header.subifds) && 'Make' in exif && header.width <= 2048)
  )
}

/** A mask's numbers as they are stored: it is data, which no profile may change. */
export async function readMask(path: string, contents?: Buffer): Promise<Picture> {
  return decode(await openPicture(path, contents), false)
}
