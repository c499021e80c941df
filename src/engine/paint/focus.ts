/**
 * Finds what a painter would draw with care: the parts that are like nothing else in the picture. Hair, leaves and
 * waves repeat, and survive any brush; an eye or a spire does not.
 */
import { boxBlur } from '../imaging/guided-filter'
import { clamp, createImage, scaled, type Image } from '../imaging/image'
import { resize } from '../imaging/resample'
import { ANY, input } from '../nn/graph'
import { add, div, matmul, mean, mul, sqrt, square, sub, sum, transpose } from '../nn/ops'
import { largestInRows } from '../nn/plumbing'
import type { Program } from '../nn/runtime'
import type { Engine } from '../style/objective'
import { SIDE_MULTIPLE, sizeAt } from '../style/statistics'
import { channelsOf } from '../style/vgg'
import { CONTENT_LAYER, FORM_SPAN, spanOf } from './recipes'
import { contentOf } from './texture'

const NEIGHBOURS = 24
/** At most this share of the picture is in focus, and this share wholly. */
const [WIDEST, CORE] = [0.3, 0.06]

/** Per cell, one less its mean cosine with the cells most like it, weighed by how much it stands out. */
const RARITY: Program<'rarity'> = {
  key: 'rarity',
  build() {
    const features = input('features', [ANY, channelsOf(CONTENT_LAYER)])
    const centred = sub(features, mean(features, [0]))
    const length = sqrt(add(sum(square(centred), [1]), 1e-3))
    const unit = div(centred, length)
    const closest = largestInRows(matmul(unit, transpose(unit)), NEIGHBOURS)
    return Promise.resolve({ rarity: mul(sub(1, mean(closest, [1])), sqrt(length)) })
  },
}

/** From 0 to 1, on a coarse grid over the photo. */
export async function focusOf(photo: Image, engine: Engine): Promise<Image> {
  const small = resize(photo, scaled(photo, FORM_SPAN / spanOf(photo), SIDE_MULTIPLE), 'linear')
  const { rarity } = await engine.runtime.run(RARITY, { features: await contentOf(small, engine) }, engine.observer)

  // Subjects are seldom at the edge, where the network's padding also makes cells look rare.
  const cells = createImage(sizeAt(small, CONTENT_LAYER), 1)
  const central = (at: number, length: number): number => Math.sin((Math.PI * (at + 0.5)) / length) ** 0.25
  cells.data = rarity.data.map(
    (value, cell) =>
      value * central(cell % cells.width, cells.width) * central(Math.floor(cell / cells.width), cells.height),
  )
  const { data } = boxBlur(boxBlur(cells, 1), 1)
  const sorted = data.toSorted()
  const [low, high] = [WIDEST, CORE].map((share) => sorted[Math.floor((1 - share) * sorted.length)])
  return { ...cells, data: data.map((value) => clamp((value - low) / (high - low + 1e-6), 0, 1)) }
}
