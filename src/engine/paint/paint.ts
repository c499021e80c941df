/** Paints a photo in the texture of its exemplars, from coarse to fine (Liu et al. 2021, section 3.2). */
import type { Observer } from '../../shared/job'
import type { PaintSettings } from '../../shared/parameters'
import { createImage, paste, rowOf, type Image, type Rectangle, type Size } from '../imaging/image'
import { resize } from '../imaging/resample'
import { unlessCancelled } from '../media/cancellation'
import { toImage, writeRow, type Picture } from '../media/picture'
import { resizePicture, type Scalable } from '../media/pipeline'
import type { Runtime } from '../nn/runtime'
import { recolourPicture } from '../recolour/apply'
import { IN_FULL } from '../recolour/transform'
import { visibleLabels, type Subject } from '../style/regions'
import { finish, firmnessOf, holdOf, restorer, startOf, type Controls, type Painted } from './controls'
import { focusOf } from './focus'
import { paintLevel } from './level'
import { exemplarsAt, preparePalette, type Exemplar } from './palette'
import { reporter } from './progress'
import { levelsFor, spanOf, type Level } from './recipes'
import { eased, hastened, startOver, type Underpainting } from './underpainting'
import type { Work } from './work'

/** The most pixels in the small copies of the photo and of each exemplar. */
export const ANALYSED_PIXELS = 100_000

export interface Commission extends Controls, Pick<PaintSettings, 'brushSize' | 'quality'> {
  photo: Scalable
  /** A small copy of the photo, with its mask. */
  subject: Subject
  exemplars: readonly Exemplar[]
  size: Size
  underpainting?: Underpainting
}

export async function paint(commission: Commission, runtime: Runtime, observer: Observer = {}): Promise<Picture> {
  const { photo, subject, size, brushSize, seed, underpainting } = commission
  if (commission.strength === 0) return photo.at(size)
  const palette = await preparePalette(subject, commission.exemplars, commission.photoColours, observer)
  const inParts = subject.alpha ?? palette.regions.count > 1
  const labels = inParts ? visibleLabels(palette.regions.photo, subject, subject.image) : undefined
  const usual = levelsFor(photo, size, commission.quality, brushSize)
  const levels = underpainting ? hastened(usual, underpainting) : usual
  // The focus guides the levels that place shapes. Finer marks then go everywhere, so that it is no island of photograph.
  const guiding = holdOf(commission, await focusOf(subject.image, { runtime, observer }))
  const asked = holdOf(commission)
  const firmness = firmnessOf(commission, guiding)
  const report = reporter(levels, observer)

  const photoAt = (at: Size): Promise<Picture> => unlessCancelled(photo.at(at), observer)
  /** Hands each painted strip to `store`, and returns the washed photo. */
  const paintStrips = async (
    level: Level,
    before: Painted | undefined,
    store: (strip: Image, area: Rectangle) => void,
  ): Promise<Picture> => {
    const washed = await recolourPicture(await photoAt(level.size), palette.wash, IN_FULL, { signal: observer.signal })
    const hold = level.focus ? guiding : asked
    const bare = startOf(level, washed, before, commission)
    const restore = restorer(underpainting ? eased(hold, underpainting) : hold, washed, before)
    const work: Work = {
      runtime,
      observer,
      level,
      palette,
      exemplars: await exemplarsAt(palette, spanOf(level.size) * brushSize),
      brushSize,
      seed,
      coarser: before?.painting,
      underpainting,
      start: {
        size: level.size,
        labels,
        image: underpainting ? startOver(underpainting, level.size, before, bare) : bare,
      },
      content: async (at) => toImage(await photo.at(at)),
      firmness: (at) => resize(firmness, at, 'linear'),
      onPass: (pixels, image) => report(level, pixels, image),
    }
    let top = 0
    for await (const strip of paintLevel(work)) {
      const area = { left: 0, top, width: strip.width, height: strip.height }
      store(restore(strip, area), area)
      top += strip.height
    }
    return washed
  }

  let before: Painted | undefined
  for (const level of levels.slice(0, -1)) {
    const painting = createImage(level.size)
    before = { painting, washed: await paintStrips(level, before, (strip, { top }) => paste(painting, strip, 0, top)) }
  }

  // The last level goes straight into the result, and so is never held as floats. The photo lends it its alpha.
  const last = levels[levels.length - 1]
  const result = await photoAt(last.size)
  await paintStrips(last, before, (strip, area) => {
    const finished = finish(strip, () => toImage(result, area), commission)
    for (let y = 0; y < area.height; y++) writeRow(result, area.top + y, rowOf(finished, y))
  })
  return resizePicture(result, size)
}
