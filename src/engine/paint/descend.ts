/** Descent on an image, in coordinates that favour what a painter would change first. */
import { add, areaOf, createImage, scaled, type Image } from '../imaging/image'
import { IDENTITY, transformColours } from '../imaging/matrix'
import { resize } from '../imaging/resample'
import { combine } from '../imaging/vectors'
import { minimise, type Descent, type Objective } from '../nn/lbfgs'

/** From pixel to pixel, hue moves this much more slowly than brightness. That is what keeps rainbow speckle out. */
const HUE_PACE = 0.6
const SLOW_HUE = IDENTITY.map((entry) => HUE_PACE * entry + (1 - HUE_PACE) / 3)

/** A longer history converges no sooner here, and its sums are a good part of a step's time. */
const PACE = { firstStep: 0.03, history: 4 }

const halved = (image: Image): Image => resize(image, scaled(image, 0.5), 'linear')

/**
 * The variables are a pyramid of changes, so that large shapes move as readily as small ones. `paces` scales the change
 * at each halving against the one above it.
 */
export async function descend(
  loss: Objective,
  start: Image,
  { steps, paces, tape }: Pick<Descent, 'steps' | 'tape'> & { paces: readonly number[] },
  onStep: (image: () => Image) => void,
): Promise<Image> {
  if (steps === 0) return start
  const sizes = paces.reduce((found) => [...found, scaled(found[found.length - 1], 0.5)], [scaled(start, 1)])
  const bandsOf = (data: Float32Array): Image[] => {
    let end = 0
    return sizes.map((size) => ({ ...size, channels: 3, data: data.subarray(end, (end += 3 * areaOf(size))) }))
  }

  const imageOf = (variables: Float32Array): Image => {
    const [finest, ...coarser] = bandsOf(variables)
    const image = { ...finest, data: finest.data.slice() }
    transformColours(image.data, SLOW_HUE)
    combine(image.data, image.data, 1, start.data)
    if (paces.length === 0) return image
    const change = coarser.reduceRight((sum, band, index) => add(band, resize(sum, band, 'linear'), paces[index + 1]))
    return add(image, resize(change, image, 'linear'), paces[0])
  }

  const length = sizes.reduce((sum, size) => sum + 3 * areaOf(size), 0)
  const objective: Objective = async (variables) => {
    const onPixels = await loss(imageOf(variables).data)
    const gradient = new Float32Array(length)
    const bands = bandsOf(gradient)
    bands[0].data.set(onPixels.gradient)
    // Halving is the transpose of doubling, but for a factor of 4.
    paces.forEach((pace, index) =>
      bands[index + 1].data.set(add(createImage(bands[index + 1]), halved(bands[index]), 4 * pace).data),
    )
    transformColours(bands[0].data, SLOW_HUE)
    return { loss: onPixels.loss, gradient }
  }
  return imageOf(
    await minimise(objective, new Float32Array(length), {
      ...PACE,
      steps,
      tape,
      onStep: (_, x) => onStep(() => imageOf(x)),
    }),
  )
}
