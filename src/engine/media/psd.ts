/** Layered Photoshop documents. */
import { writePsdBuffer, type Layer, type PixelData } from 'ag-psd'
import type { Coverage } from '../../shared/api'
import { InputError } from '../../shared/errors'
import type { BlendMode } from '../../shared/layers'
import { areaOf, longSide, type Size } from '../imaging/image'
import { writeOutput } from './files'
import { isDeep, whiteOf, type Picture } from './picture'

export interface PsdLayer {
  name: string
  picture: Picture
  blend: BlendMode
  opacity: number
  /** At the picture's size. */
  mask?: Coverage
}

const LONGEST_SIDE = 30_000
const MOST_BYTES = 2e9

/** Throws unless `count` layers of this size are sure to fit the format. */
export function checkPsd(path: string, size: Size, count: number, deep: boolean): void {
  if (longSide(size) > LONGEST_SIDE || (count + 1) * areaOf(size) * (deep ? 8 : 4) > MOST_BYTES)
    throw new InputError(
      `Cannot write ${path}: PSD stops at 2 GB and ${LONGEST_SIDE} px a side. Choose a smaller size.`,
    )
}

/** RGBA in the depth of `like`, from one, three or four channels. */
function pixelsOf({ width, height, samples }: Picture | Coverage, like: Picture): PixelData {
  const [channels, white] = [samples.length / (width * height), whiteOf(like)]
  const data = new (isDeep(like) ? Uint16Array : Uint8Array)(4 * width * height).fill(white)
  if (channels === 1)
    for (let pixel = 0; pixel < samples.length; pixel++) data[4 * pixel] = (samples[pixel] * white) / 255
  else
    for (let from = 0, to = 0; to < data.length; to += 4)
      for (let c = 0; c < channels; c++) data[to + c] = samples[from++]
  return { width, height, data }
}

/** `layers` go from the bottom up. */
export async function writePsd(path: string, layers: readonly PsdLayer[], flattened: Picture): Promise<void> {
  const { width, height, profile, density } = flattened
  const children = layers.map(({ name, picture, blend, opacity, mask }, index): Layer => ({
    name,
    opacity,
    blendMode: blend,
    // Clipped to the photo, a layer keeps to its outline without adding to its opacity.
    clipping: index > 0 && picture.channels === 4,
    imageData: pixelsOf(index > 0 ? opaque(picture) : picture, flattened),
    mask: mask && { imageData: pixelsOf(mask, flattened) },
  }))
  const resolutionInfo = density
    ? ({
        horizontalResolution: density,
        verticalResolution: density,
        horizontalResolutionUnit: 'PPI',
        verticalResolutionUnit: 'PPI',
        widthUnit: 'Centimeters',
        heightUnit: 'Centimeters',
      } as const)
    : undefined
  const document = {
    width,
    height,
    children,
    bitsPerChannel: isDeep(flattened) ? 16 : 8,
    imageData: pixelsOf(flattened, flattened),
    imageResources: { iccProfile: profile, resolutionInfo },
  }
  await writeOutput(path, writePsdBuffer(document, { noBackground: true }))
}

function opaque(picture: Picture): Picture {
  if (picture.channels === 3) return picture
  const [samples, white] = [picture.samples.slice(), whiteOf(picture)]
  for (let at = 3; at < samples.length; at += 4) samples[at] = white
  return { ...picture, samples }
}
