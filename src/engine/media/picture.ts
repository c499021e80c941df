/** A decoded file: its own samples in its own colour space, read and written as rows of working colours. */
import { convert, type SpaceConversions } from '../imaging/colour'
import { createImage, frameOf, mapValues, rowOf, type Image, type Size } from '../imaging/image'
import type { Metadata } from './metadata'

export interface Picture extends Size {
  /** RGB or RGBA. Alpha is not premultiplied. */
  channels: 3 | 4
  samples: Uint8Array | Uint16Array
  /** The ICC profile to save with it. */
  profile?: Buffer
  /** Absent for sRGB. */
  space?: SpaceConversions
  /** Pixels per inch. */
  density?: number
  metadata?: Metadata
}

export const isDeep = ({ samples }: Picture): boolean => samples instanceof Uint16Array
export const whiteOf = (picture: Picture): number => (isDeep(picture) ? 65535 : 255)

/** Fills `colours` with RGB triples from row `y`, starting at column `x`. */
export function readRow(picture: Picture, y: number, colours: Float32Array, x = 0): void {
  const { samples, channels, width } = picture
  const scale = 1 / whiteOf(picture)
  const row = samples.subarray((y * width + x) * channels)
  for (let from = 0, to = 0; to < colours.length; from += channels, to += 3) {
    colours[to] = row[from] * scale
    colours[to + 1] = row[from + 1] * scale
    colours[to + 2] = row[from + 2] * scale
  }
  if (picture.space) convert(colours, picture.space.toWorking)
}

/** Rounding thresholds in a low-discrepancy pattern: smooth tones do not band, and exact levels stay exact. */
const DITHER = Float32Array.from({ length: 1024 }, (_, index) => 0.1 + 0.8 * ((index * 0.7548776662) % 1))

/** Stores RGB triples as row `y`, leaving alpha as it is. Overwrites `colours`. */
export function writeRow(picture: Picture, y: number, colours: Float32Array): void {
  if (picture.space) convert(colours, picture.space.fromWorking)
  const { samples, channels, width } = picture
  const white = whiteOf(picture)
  const row = samples.subarray(y * width * channels, (y + 1) * width * channels)
  for (let from = 0, to = 0, phase = y * 291; to < row.length; from += 3, to += channels, phase++) {
    const threshold = DITHER[phase & 1023]
    const red = (colours[from] * white + threshold) | 0
    const green = (colours[from + 1] * white + threshold) | 0
    const blue = (colours[from + 2] * white + threshold) | 0
    row[to] = red < 0 ? 0 : red > white ? white : red
    row[to + 1] = green < 0 ? 0 : green > white ? white : green
    row[to + 2] = blue < 0 ? 0 : blue > white ? white : blue
  }
}

export function toImage(picture: Picture, area = frameOf(picture)): Image {
  const image = createImage(area)
  for (let y = 0; y < area.height; y++) readRow(picture, area.top + y, rowOf(image, y), area.left)
  return image
}

export function pictureOf(image: Image, Samples: typeof Uint8Array | typeof Uint16Array = Uint8Array): Picture {
  const picture: Picture = {
    width: image.width,
    height: image.height,
    channels: 3,
    samples: new Samples(image.data.length),
  }
  // Only a change of colour space overwrites the row, and this picture has none.
  for (let y = 0; y < image.height; y++) writeRow(picture, y, rowOf(image, y))
  return picture
}

export const copyOf = (picture: Picture): Picture => ({ ...picture, samples: picture.samples.slice() })

/** `picture` in 16 bits or in 8, or itself if it already is. */
export function withDepth(picture: Picture, deep: boolean): Picture {
  if (isDeep(picture) === deep) return picture
  const [from, scale] = [picture.samples, deep ? 257 : 1 / 257]
  const samples = new (deep ? Uint16Array : Uint8Array)(from.length)
  for (let at = 0; at < from.length; at++) samples[at] = from[at] * scale + 0.5
  return { ...picture, samples }
}

/** The same numbers, to be read as they are stored whatever their colour space. */
export const asStored = (picture: Picture): Picture => ({ ...picture, space: undefined })

export function hasTransparency(picture: Picture): boolean {
  const [{ samples, channels }, opaque] = [picture, whiteOf(picture)]
  if (channels === 4) for (let at = 3; at < samples.length; at += 4) if (samples[at] < opaque) return true
  return false
}

/** Opacity in 0..1, unless the picture is opaque. */
export function alphaOf(picture: Picture): Image | undefined {
  if (!hasTransparency(picture)) return undefined
  const [alpha, white] = [createImage(picture, 1), whiteOf(picture)]
  for (let pixel = 0; pixel < alpha.data.length; pixel++) alpha.data[pixel] = picture.samples[4 * pixel + 3] / white
  return alpha
}

/** As it looks over a plain ground, from 0 for black to 1 for white. */
export function overGround(picture: Picture, tone = 0): Image {
  const [image, alpha] = [toImage(picture), alphaOf(picture)]
  return alpha ? mapValues(image, (value, at) => tone + alpha.data[Math.floor(at / 3)] * (value - tone)) : image
}

/** Opaque, in 8 bits of sRGB, and with no metadata. It may share the samples. */
export function plainOf(picture: Picture): Picture {
  const { width, height, channels, samples, space } = picture
  return channels === 3 && !isDeep(picture) && !space
    ? { width, height, channels, samples }
    : pictureOf(overGround(picture))
}
