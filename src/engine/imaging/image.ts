/** Float images. Colours are sRGB in 0..1, and pass those bounds only where a wide-gamut picture needs it. */
import { combine } from './vectors'

export interface Size {
  width: number
  height: number
}

export interface Image extends Size {
  channels: number
  /** Row by row, channels interleaved. */
  data: Float32Array
}

export type Samples = Uint8Array | Uint16Array

/** A picture's own whole numbers: RGB, or RGBA that is not premultiplied. */
export interface Raster extends Size {
  channels: number
  samples: Samples
}

export interface Rectangle extends Size {
  left: number
  top: number
}

/** One area of a picture that has been brought to `size`. */
export interface Cutout {
  size: Size
  area: Rectangle
}

export function createImage({ width, height }: Size, channels = 3): Image {
  return { width, height, channels, data: new Float32Array(width * height * channels) }
}

export const frameOf = ({ width, height }: Size): Rectangle => ({ left: 0, top: 0, width, height })

export const wholeOf = ({ width, height }: Size): Cutout => ({
  size: { width, height },
  area: frameOf({ width, height }),
})

export const areaOf = ({ width, height }: Size): number => width * height

export const clamp = (value: number, low: number, high: number): number =>
  value < low ? low : value > high ? high : value

export const longSide = ({ width, height }: Size): number => Math.max(width, height)

/** `size` times `scale`, with sides rounded to a multiple of `multiple`. */
export function scaled({ width, height }: Size, scale: number, multiple = 1): Size {
  const round = (side: number): number => Math.max(1, Math.round((side * scale) / multiple)) * multiple
  return { width: round(width), height: round(height) }
}

/** `size` in proportion, with a long side of `side` if that is given. */
export const withLongSide = (size: Size, side = longSide(size)): Size => scaled(size, side / longSide(size))

/** `size`, shrunk if its long side is more than `side`. */
export const withinSide = (size: Size, side: number): Size => withLongSide(size, Math.min(side, longSide(size)))

/** `size`, shrunk if it has more than `pixels` pixels. */
export function withinArea(size: Size, pixels: number): Size {
  return scaled(size, Math.min(1, Math.sqrt(pixels / areaOf(size))))
}

/** `a + weight * b` */
export function add(a: Image, b: Image, weight = 1): Image {
  return { ...a, data: combine(new Float32Array(a.data.length), a.data, weight, b.data) }
}

export const subtract = (a: Image, b: Image): Image => add(a, b, -1)

/** The rectangle must lie inside the image. */
export function crop(image: Image, area: Rectangle): Image {
  const result = createImage(area, image.channels)
  const length = area.width * image.channels
  for (let y = 0; y < area.height; y++) {
    const start = ((area.top + y) * image.width + area.left) * image.channels
    result.data.set(image.data.subarray(start, start + length), y * length)
  }
  return result
}

export function paste(target: Image, image: Image, left: number, top: number): void {
  for (let y = 0; y < image.height; y++) rowOf(target, top + y).set(rowOf(image, y), left * image.channels)
}

/** The pixel of a line that a place before or after it shows, if the line is mirrored at both ends. */
export function reflect(at: number, length: number): number {
  const phase = (at < 0 ? -1 - at : at) % (2 * length)
  return Math.min(phase, 2 * length - 1 - phase)
}

/** Grows an image to the right and down, by reflection. */
export function extend(image: Image, { width, height }: Size): Image {
  if (width === image.width && height === image.height) return image
  const result = createImage({ width, height }, image.channels)
  const { channels } = image
  for (let y = 0; y < height; y++) {
    const row = rowOf(result, y)
    row.set(rowOf(image, reflect(y, image.height)))
    for (let x = image.width; x < width; x++)
      row.copyWithin(x * channels, reflect(x, image.width) * channels, (reflect(x, image.width) + 1) * channels)
  }
  return result
}

/** Moves each pixel of `from` toward `to` by its own amount, times `scale`. In place. */
export function mixInto(from: Image, to: Image, amounts: Image, scale = 1): Image {
  const { data, channels } = from
  for (let pixel = 0, at = 0; at < data.length; pixel++) {
    for (let c = 0; c < channels; c++, at++) data[at] += scale * amounts.data[pixel] * (to.data[at] - data[at])
  }
  return from
}

export function rowOf({ data, width, channels }: Image, y: number): Float32Array {
  return data.subarray(y * width * channels, (y + 1) * width * channels)
}

/** The pixels at `indices`, as an image one pixel high. */
export function pixelsAt({ data, channels }: Image, indices: Int32Array): Image {
  const result = createImage({ width: indices.length, height: 1 }, channels)
  for (let index = 0; index < indices.length; index++) {
    for (let c = 0; c < channels; c++) result.data[index * channels + c] = data[indices[index] * channels + c]
  }
  return result
}

/** Left to right. */
export function mirror(image: Image): Image {
  const { width, height } = image
  const opposite = new Int32Array(width * height).map((_, pixel) => pixel + width - 1 - 2 * (pixel % width))
  return { ...image, data: pixelsAt(image, opposite).data }
}

/** `image` with `change` applied to each value. */
export function mapValues(image: Image, change: (value: number, at: number) => number): Image {
  const result = createImage(image, image.channels)
  const { data } = image
  for (let at = 0; at < data.length; at++) result.data[at] = change(data[at], at)
  return result
}
