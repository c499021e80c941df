/** The features that shapes are matched by (Liu et al. 2021, section 3.1.1), on a grid of about a thousand cells. */
import type { Observer } from '../../shared/job'
import { clamp, scaled, type Image, type Size } from '../imaging/image'
import { resize } from '../imaging/resample'
import { overGround, type Picture } from '../media/picture'
import { mean, sub, unitRows } from '../nn/ops'
import { toFloat } from '../nn/quantised'
import type { Program, Runtime } from '../nn/runtime'
import { CELL, describeImage, gridFor } from '../style/dino'
import { saliencyOf } from '../style/saliency'
import { imageInput, imageValues } from '../style/statistics'
import { channelsOf, strideOf, vgg16 } from '../style/vgg'

export interface Features extends Size {
  /** DINOv2's last two blocks, which know what a part is, and VGG's relu4_3, which knows its outline. Of length 1. */
  layers: Image[]
  saliency: Image
}

const LAYER = 'relu4_3'
const LONGEST_ASPECT = 3

const OUTLINES: Program<'features'> = {
  key: 'warp outlines',
  async build(layers, observer) {
    const rows = toFloat((await vgg16(imageInput(), [LAYER], layers, observer))[LAYER])
    return { features: unitRows(sub(rows, mean(rows, [0]))) }
  },
}

/** The size at which a picture is looked at. */
export const lookingSize = ({ width, height }: Size): Size =>
  scaled(gridFor({ width: clamp(width / height, 1 / LONGEST_ASPECT, LONGEST_ASPECT), height: 1 }), CELL)

/** What is transparent is seen as grey, against which both ink and chalk show. */
export const flattened = (picture: Picture): Image => overGround(picture, 0.5)

/** `image` has its `lookingSize`. */
export async function featuresOf(image: Image, runtime: Runtime, observer: Observer = {}): Promise<Features> {
  const description = await describeImage(image, runtime, observer)
  const { width, height, blocks } = description
  const small = resize(image, scaled(description, strideOf(LAYER)), 'linear')
  const { features } = await runtime.run(OUTLINES, { image: imageValues(small) }, observer)
  return {
    width,
    height,
    layers: [...blocks, { width, height, channels: channelsOf(LAYER), data: features.data }],
    saliency: await saliencyOf(description, runtime, observer),
  }
}
