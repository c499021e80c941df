/** Paints a photo in the texture of its exemplars, from coarse to fine (Liu et al. 2021, section 3.2). */
import type { Observer } from '../../shared/job'
import type { PaintSettings } from '../../shared/parameters'
import {
  add,
  createImage,
  mixInto,
  paste,
  rowOf,
  subtract,
  withinArea,
  type Image,
  type Rectangle,
  type Size,
} from '../imaging/image'
import { uniform } from '../imaging/random'
import { resize, resizeArea } from '../imaging/resample'
import { copyOf, toImage, writeRow, type Picture } from '../media/picture'
import { resizePicture } from '../media/pipeline'
import type { Runtime } from '../nn/runtime'
import { recolourPicture } from '../recolour/apply'
import { IN_FULL, recombine } from '../recolour/transform'
import { visibleLabels, type Subject } from '../style/regions'
import { startClock } from './clock'
import { focusOf } from './focus'
import { paintLevel } from './level'
import { preparePalette, type Exemplar } from './palette'
import { levelsFor, type Level } from './recipes'
import type { Work } from './work'

export interface Commission extends Pick<
  PaintSettings,
  'strength' | 'brushSize' | 'photoColours' | 'quality' | 'seed'
> {
  photo: Picture
  /** A small copy of the photo, with its mask. */
  subject: Subject
  exemplars: readonly Exemplar[]
  /** From 0 to 1, where the photo's detail is to be kept. */
  protect?: Image
  size: Size
}

/** The content loss is this many times firmer where the photo is wholly held, and as many times looser at strength 2. */
const FIRMNESS = 16
/** Where it is wholly held, each level also ends this far back toward the photo. */
const RETURN = 0.6
/** Below this strength, the painting also fades into the photo. */
const FADE = 0.4
/** Seeded noise on the first wash gives the descent something to build on in flat areas. */
const GRAIN = 0.01
const PREVIEW = { pixels: 300_000, milliseconds: 250 }

/** How far the focus of the picture is held without being asked, at strength 1. */
const FOCUS = 0.6

/** Per pixel of a small frame, from 0 to 1, how closely the photo is held: by a light touch, protection or `focus`. */
function holdOf({ strength, protect }: Commission, focus = createImage({ width: 1, height: 1 }, 1)): Image {
  const share = FOCUS * Math.min(1, 2 - strength)
  const hold = resize(focus, protect ?? focus, 'linear')
  const free = (pixel: number): number =>
    (1 - share * hold.data[pixel]) * (1 - (protect?.data[pixel] ?? 0)) * Math.min(1, strength)
  return { ...hold, data: hold.data.map((_, pixel) => 1 - free(pixel)) }
}

/** A level starts from the one before, enlarged, with some of the detail that the photo gains at this size. */
function startOf(
  level: Level,
  washed: Picture,
  before: Painted | undefined,
  { strength, seed }: Commission,
): (area: Rectangle) => Image {
  if (!before) {
    const random = uniform(seed)
    return (area) => {
      const image = toImage(washed, area)
      return { ...image, data: image.data.map((value) => value + GRAIN * (random() - 0.5)) }
    }
  }
  const detail = level.photoDetail * Math.min(1, 2 - strength)
  const under = add(before.painting, toImage(before.washed), -detail)
  return (area) => add(resizeArea(under, level.size, area), toImage(washed, area), detail)
}

interface Painted {
  painting: Image
  /** The photo at that size, in the exemplars' colours. */
  washed: Picture
}

/** What the last level owes to the photo itself: its colours, if they are kept, and all of it at the lightest touch. */
function finish(strip: Image, original: () => Image, { photoColours, strength }: Commission): Image {
  const toward = (from: Image, to: Image, amount: number): Image => add(from, subtract(to, from), amount)
  let result = strip
  if (photoColours > 0) {
    const coloured = original()
    recombine(coloured.data, strip.data, coloured.data)
    // Squared, since the exemplars have already been recoloured by this amount.
    result = toward(result, coloured, 0.8 * photoColours ** 2)
  }
  return strength < FADE ? toward(original(), result, strength / FADE) : result
}

function previewer(observer: Observer): (image: (() => Image) | undefined, due?: boolean) => void {
  let shownAt = -Infinity
  return (image, due) => {
    if (!observer.preview || !image || !(due || performance.now() - shownAt > PREVIEW.milliseconds)) return
    const whole = image()
    observer.preview(resize(whole, withinArea(whole, PREVIEW.pixels), 'linear'))
    shownAt = performance.now()
  }
}

export async function paint(commission: Commission, runtime: Runtime, observer: Observer = {}): Promise<Picture> {
  const { photo, subject, size, strength, brushSize, seed } = commission
  if (strength === 0) return resizePicture(photo, size)
  const palette = await preparePalette(subject, commission.exemplars, commission.photoColours, observer)
  const labels =
    subject.alpha || palette.regions.count > 1
      ? visibleLabels(palette.regions.photo, subject, subject.image)
      : undefined
  const levels = levelsFor(photo, size, commission.quality, brushSize)
  // The focus guides the levels that place shapes. Finer marks then go everywhere, so that it is no island of photograph.
  const [guiding, asked] = [holdOf(commission, await focusOf(subject.image, { runtime, observer })), holdOf(commission)]
  const looseness = Math.max(0, strength - 1)
  const firmness = { ...guiding, data: guiding.data.map((amount) => FIRMNESS ** (amount - (1 - amount) * looseness)) }
  const [clock, preview] = [startClock(levels, observer), previewer(observer)]

  const photoAt = async (at: Size): Promise<Picture> => {
    const resized = await resizePicture(photo, at)
    return resized === photo ? copyOf(photo) : resized
  }
  const paintStrips = async (
    level: Level,
    before: Painted | undefined,
    store: (strip: Image, area: Rectangle) => void,
  ): Promise<Picture> => {
    const washed = await recolourPicture(await photoAt(level.size), palette.wash, IN_FULL, { signal: observer.signal })
    const hold = level.focus ? guiding : asked
    const held = hold.data.some((amount) => amount > 0)
    const work: Work = {
      runtime,
      observer,
      level,
      palette,
      brushSize,
      seed,
      coarser: before?.painting,
      start: { size: level.size, labels, image: startOf(level, washed, before, commission) },
      content: async (at) => toImage(await resizePicture(photo, at)),
      firmness: (at) => resize(firmness, at, 'linear'),
      onPass(pixels, image) {
        clock.pass(level, pixels)
        preview(image)
      },
    }
    let top = 0
    for await (const strip of paintLevel(work)) {
      const area = { left: 0, top, width: strip.width, height: strip.height }
      store(
        held ? mixInto(strip, toImage(washed, area), resizeArea(hold, level.size, area, 'linear'), RETURN) : strip,
        area,
      )
      top += strip.height
    }
    return washed
  }

  let before: Painted | undefined
  for (const level of levels.slice(0, -1)) {
    const painting = createImage(level.size)
    before = { painting, washed: await paintStrips(level, before, (strip, { top }) => paste(painting, strip, 0, top)) }
    preview(() => painting, true)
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
