/** Conversions between the working colours (sRGB, extended past 0..1) and other RGB spaces. */
import { applyCurves, inverted, tabulate, type Curve, type Curves } from './curves'
import { createImage, type Image } from './image'
import { IDENTITY, inverse, product, transformColours, type Matrix } from './matrix'

export interface RgbSpace {
  /** From each channel's stored value to linear light. */
  curves: readonly Curve[]
  /** From linear RGB to XYZ under D50, as in ICC profiles. */
  toXyz: Matrix
}

/** Mirrored about zero, so that colours outside the gamut keep their values. */
const srgbToLinear: Curve = (value) =>
  Math.sign(value) * (Math.abs(value) <= 0.04045 ? Math.abs(value) / 12.92 : ((Math.abs(value) + 0.055) / 1.055) ** 2.4)
const linearToSrgb: Curve = (value) =>
  Math.sign(value) *
  (Math.abs(value) <= 0.0031308 ? Math.abs(value) * 12.92 : 1.055 * Math.abs(value) ** (1 / 2.4) - 0.055)

const thrice = (curve: Curve): Curve[] => [curve, curve, curve]

export const SRGB: RgbSpace = {
  curves: thrice(srgbToLinear),
  toXyz: [0.43607, 0.38515, 0.14307, 0.22249, 0.71687, 0.06061, 0.01392, 0.09708, 0.7141],
}

export const luma = (red: number, green: number, blue: number): number => 0.299 * red + 0.587 * green + 0.114 * blue

/** An RGB image's luma, from 0 to `white`. */
export function lumaOf(image: Image, white = 1): Image {
  const tones = createImage(image, 1)
  const { data } = image
  for (let pixel = 0; pixel < tones.data.length; pixel++)
    tones.data[pixel] = white * luma(data[3 * pixel], data[3 * pixel + 1], data[3 * pixel + 2])
  return tones
}

export function isSrgb({ curves, toXyz }: RgbSpace): boolean {
  const primaries = product(inverse(SRGB.toXyz), toXyz).every(
    (entry, index) => Math.abs(entry - IDENTITY[index]) < 0.002,
  )
  return (
    primaries &&
    curves.every((curve) => [0.03, 0.1, 0.3, 0.6, 0.9].every((x) => Math.abs(linearToSrgb(curve(x)) - x) < 0.001))
  )
}

const SEGMENTS = 4096

export interface Conversion {
  decode: Curves
  matrix: Matrix
  /** Indexed by the square root of the light, since encoding curves are steep at black. */
  encode: Curves
}

export interface SpaceConversions {
  toWorking: Conversion
  fromWorking: Conversion
}

export function conversionsFor(space: RgbSpace): SpaceConversions {
  const table = (curves: readonly Curve[], low: number, high: number): Curves => tabulate(curves, low, high, SEGMENTS)
  const ofRoot =
    (curve: Curve): Curve =>
    (root) =>
      curve(root * Math.abs(root))
  const matrix = product(inverse(SRGB.toXyz), space.toXyz)
  return {
    toWorking: { decode: table(space.curves, 0, 1), matrix, encode: table(thrice(ofRoot(linearToSrgb)), -2, 2) },
    fromWorking: {
      decode: table(SRGB.curves, -2, 2),
      matrix: inverse(matrix),
      encode: table(space.curves.map(inverted).map(ofRoot), 0, 1),
    },
  }
}

/** In place, on RGB triples. */
export function convert(colours: Float32Array, { decode, matrix, encode }: Conversion): void {
  applyCurves(colours, decode)
  transformColours(colours, matrix)
  for (let at = 0; at < colours.length; at++)
    colours[at] = colours[at] < 0 ? -Math.sqrt(-colours[at]) : Math.sqrt(colours[at])
  applyCurves(colours, encode)
}
