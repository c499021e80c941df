/** Binds the painting loss to one level's targets, as a function of the pixels alone. */
import { add, areaOf, createImage, crop, extend, frameOf, paste, scaled, type Size } from '../imaging/image'
import { pixelsOf, resizeLabels, type LabelMap } from '../imaging/labels'
import { resize } from '../imaging/resample'
import type { Objective } from '../nn/lbfgs'
import { scalarValue, type Feeds, type Values } from '../nn/session'
import { pixelObjective } from '../style/objective'
import { nameOf, regionRows, sizeAt, tapsOf, type Tap } from '../style/statistics'
import { strideOf } from '../style/vgg'
import { paddedSize, type Canvas } from './canvas'
import { lossProgram } from './objective'
import { exemplarsAt } from './palette'
import { CONTENT_LAYER, FORM_SPAN, spanOf, TEXTURE_LAYERS, type Level } from './recipes'
import { contentOf, textureTargets } from './texture'
import type { Work } from './work'

export const tapsFor = ({ level, palette }: Work, labels?: LabelMap): Tap[] =>
  tapsOf(TEXTURE_LAYERS.slice(0, level.depth), labels && palette.regions.count)

/** Each block counts a quarter of the one before, and together they count about 1. */
export const weightOf = ({ layer }: Tap): number => 0.75 / strideOf(layer) ** 2

/** In a pyramid, only the size nearest `FORM_SPAN` holds the content. The others are left free for the texture. */
const holds = ({ content, pyramid }: Level, size: Size): boolean =>
  content > 0 && (pyramid === 0 || Math.abs(Math.log2(spanOf(size) / FORM_SPAN)) < 0.5)

/** The loss of a canvas that shows the picture at `size`, or a sample of it. `onPulls` gets each step's pulls. */
export async function lossOf(
  work: Work,
  { image, labels }: Canvas,
  size: Size,
  onPulls?: (pulls: Feeds) => void,
): Promise<Objective> {
  const { level, palette, exemplars } = work
  const taps = tapsFor(work, labels)
  const content = holds(level, size)
  const weights = palette.exemplars.map(({ weight }) => weight)
  const targets = await textureTargets(exemplars, weights, taps, work)
  const rows = labels && regionRows(labels, taps)
  const feeds: Record<string, Values> = { ...targets, ...rows?.feeds }

  const pixels = labels ? pixelsOf(labels).length : areaOf(image)
  taps.forEach(
    (tap, index) => (feeds[nameOf(tap, 'weight')] = scalarValue(weightOf(tap) * pixels * (rows?.shares[index] ?? 1))),
  )
  if (content) {
    feeds.content = await contentOf(extend(await work.content(size), image), work)
    const { data } = resize(extend(work.firmness(size), image), sizeAt(image, CONTENT_LAYER), 'linear')
    feeds['content weights'] = {
      data: data.map((firmness) => firmness * level.content * pixels),
      shape: [data.length, 1],
    }
  }

  return pixelObjective(lossProgram(taps, content, Boolean(onPulls)), feeds, image, work, onPulls)
}

/** How hard each level of a pyramid pulls on a pixel, against the level above. */
const PYRAMID_PULL = 0.5

/** The loss summed over a pyramid of the canvas (Liu et al., eq. 12). */
export async function pyramidLoss(work: Work, canvas: Canvas, size: Size, halvings: number): Promise<Objective> {
  const here = await lossOf(work, canvas, size)
  if (halvings === 0) return here
  const smaller = scaled(size, 0.5)
  const { image, labels } = canvas
  const half = createImage(paddedSize(smaller))
  const below = await pyramidLoss(
    { ...work, exemplars: await exemplarsAt(work.palette, spanOf(smaller) * work.brushSize) },
    { image: half, labels: labels && resizeLabels(labels, half) },
    smaller,
    halvings - 1,
  )
  return async (data) => {
    const fine = await here(data)
    const coarse = await below(extend(resize(crop({ ...image, data }, frameOf(size)), smaller), half).data)
    // Doubling is the transpose of halving, times 4.
    const back = createImage(image)
    paste(back, resize(crop({ ...half, data: coarse.gradient }, frameOf(smaller)), size), 0, 0)
    return {
      loss: fine.loss + 4 * PYRAMID_PULL * coarse.loss,
      gradient: add({ ...image, data: fine.gradient }, back, PYRAMID_PULL).data,
    }
  }
}
