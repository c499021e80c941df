/** A picture that is known by what it is made of, and of which only the part that is asked for is ever computed. */
import type { Observer } from '../../../shared/job'
import { isLook } from '../../../shared/looks'
import type { Source } from '../../../shared/project'
import { wholeOf, type Cutout, type Size } from '../../imaging/image'
import { decodeLook, type Look } from '../../media/look'
import { copyOf, withDepth, type Picture } from '../../media/picture'
import { resizePicture, type Scalable } from '../../media/pipeline'
import { readPicture } from '../../media/read-picture'
import type { Runtime } from '../../nn/runtime'
import type { Assets } from './assets'
import { keyOf, type Results } from './results'

export interface Portion extends Cutout {
  /** In 16 bits, even from a photo of 8. */
  deep?: boolean
}

export interface Rendering extends Size {
  key: string
  /** The result is shared, and may not be changed. */
  at(portion: Portion): Promise<Picture>
}

/** All that evaluation draws on. */
export interface Workshop {
  assets: Assets
  results: Results
  runtime: Runtime
  observer: Observer
  /** The observer for one layer's slow work, if it is not the same. */
  observerOf?: (layer: string) => Observer
  /** Whether the user has asked for the job to end with what it has. */
  enough?: () => boolean
}

export function portionKey(key: string, { size, area, deep = false }: Portion): string {
  return keyOf(key, size.width, size.height, area.left, area.top, area.width, area.height, deep)
}

export async function portionOf(picture: Picture, { size, area, deep }: Portion): Promise<Picture> {
  const resized = await resizePicture(picture, size, area)
  return deep ? withDepth(resized, true) : resized
}

export const scalableOf = (rendering: Rendering): Scalable => ({
  ...rendering,
  at: async (size) => copyOf(await rendering.at(wholeOf(size))),
})

export function lookIn(source: Source, { assets, results }: Workshop): Promise<Look> {
  return results.remember(`look ${source.hash}`, async () => decodeLook(await assets.contentsOf(source), source.name))
}

/** As a picture, a look is its thumbnail. */
export function decoded(source: Source, workshop: Workshop): Promise<Picture> {
  const { assets, results, observer } = workshop
  const contents = async (): Promise<Buffer> =>
    isLook(source.name) ? Buffer.from((await lookIn(source, workshop)).thumbnail) : assets.contentsOf(source)
  return results.remember(source.hash, async () => readPicture(source.name, observer, await contents()))
}

export function renderingOf(source: Source, workshop: Workshop): Rendering {
  const { hash: key, width, height } = source
  const at = async (portion: Portion): Promise<Picture> => {
    const make = async (): Promise<Picture> => portionOf(await decoded(source, workshop), portion)
    // At its own size the picture is in memory already, and should not count twice.
    const whole = portion.area.width === width && portion.area.height === height
    return whole ? make() : workshop.results.remember(portionKey(key, portion), make)
  }
  return { key, width, height, at }
}
