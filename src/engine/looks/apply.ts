/** Gives a picture a look, in one pass and with no pretrained model. */
import type { Observer } from '../../shared/job'
import { LOOK, type LookSettings } from '../../shared/looks'
import { settingsFrom } from '../../shared/parameters'
import type { Place } from '../../shared/warp'
import { frameOf, rowOf, withLongSide, type Image, type Rectangle, type Size } from '../imaging/image'
import { resizeArea } from '../imaging/resample'
import type { Look } from '../media/look'
import { copyOf, toImage, writeRow, type Picture } from '../media/picture'
import { resizePicture } from '../media/pipeline'
import type { Runtime } from '../nn/runtime'
import { finish } from '../paint/controls'
import { spans } from '../paint/tiles'
import { recolourPicture } from '../recolour/apply'
import type { Grade } from '../recolour/grade'
import { IN_FULL, type ColourTransform } from '../recolour/transform'
import type { Engine } from '../style/objective'
import { climb, paintingOf, sizesFor, TILE, usualGain, type Rung } from './ladder'
import { fusedOver, photographicTransform } from './photographic'
import { washFor } from './wash'

export interface Application extends LookSettings {
  /** Of the result. Without it, the picture's own. */
  size?: Size
  /** Only this part of the result is made. */
  area?: Rectangle
  /** From `washFor`, where several pictures must share one. */
  wash?: Grade
  /** How far a clip's camera has moved, in fractions of the frame. The noise moves with it. */
  pan?: Place
}

/** A light touch moves shapes less but keeps most of its marks. A heavy one moves shapes more and keeps the same marks. */
const gainAt = (rung: number, strength: number): number =>
  rung < 2 ? Math.min(strength, (1 + strength) / 2) : Math.sqrt(Math.min(1, strength))

function rungsFor({ stages }: Look, photo: Size, size: Size, { brushSize, strength, seed, pan }: Application): Rung[] {
  return sizesFor(photo, size, stages.length, brushSize).map((at, rung) => ({
    size: at,
    stage: stages[Math.min(rung, stages.length - 1)],
    gain: gainAt(rung, strength) * usualGain(rung),
    seed: 16 * seed + rung,
    pan,
  }))
}

/** The resized picture may be the picture itself, which is the caller's. */
async function ownCopy(picture: Picture, size: Size, area: Rectangle): Promise<Picture> {
  const resized = await resizePicture(picture, size, area)
  return resized === picture ? copyOf(picture) : resized
}

/** Yields the painting's area in strips of its full width, from the top. */
async function* strips(
  photo: Picture,
  look: Look,
  settings: Required<Application>,
  engine: Engine,
): AsyncGenerator<Image, void, void> {
  const rungs = rungsFor(look, photo, settings.size, settings)
  const { size, area, wash } = settings
  const last = rungs[rungs.length - 1].size
  const exact = last.width === size.width && last.height === size.height
  const [ground] = (await climb(photo, wash, rungs, exact ? area : frameOf(last), engine)).slice(-1)
  // A small painting is made at the size of its marks, and shrunk.
  if (!exact) return yield resizeArea(await paintingOf(ground, frameOf(last), engine), size, area)
  for (const { start, end } of spans(area.height, TILE.height))
    yield paintingOf(ground, { ...area, top: area.top + start, height: end - start }, engine)
}

async function painted(photo: Picture, look: Look, settings: Required<Application>, engine: Engine): Promise<Picture> {
  // The photo lends the result its alpha, depth and profile.
  const result = await ownCopy(photo, settings.size, settings.area)
  let top = 0
  for await (const strip of strips(photo, look, settings, engine)) {
    const finished = finish(strip, () => toImage(result, { ...frameOf(strip), top }), settings)
    for (let y = 0; y < strip.height; y++) writeRow(result, top + y, rowOf(finished, y))
    top += strip.height
    engine.observer.progress?.({ stage: 'Painting', done: top / result.height })
  }
  return result
}

/** A painting is fused at the size of its marks. */
const FUSED_SIDE = 512

/**
 * A look as a change of colour, for `recolourPicture`. Of a painting look, that is the colour and light of its painting
 * but none of its marks.
 */
export async function lookTransform(
  photo: Picture,
  look: Look,
  runtime: Runtime,
  observer: Observer = {},
  given?: Grade,
): Promise<ColourTransform> {
  const wash = given ?? (await washFor(photo, look))
  if (look.photographic) return photographicTransform(photo, look, wash, { runtime, observer })
  const size = withLongSide(photo, FUSED_SIDE)
  const painting = await applyLook(photo, look, { size, wash }, runtime, { signal: observer.signal })
  return fusedOver(wash, await resizePicture(photo, size), toImage(painting))
}

/** Leaves `photo` as it is. A photographic look heeds only the strength, up to 1. */
export async function applyLook(
  photo: Picture,
  look: Look,
  given: Partial<Application>,
  runtime: Runtime,
  observer: Observer = {},
): Promise<Picture> {
  const { size = { width: photo.width, height: photo.height }, area = frameOf(size), pan = { x: 0, y: 0 } } = given
  const settings = settingsFrom(LOOK, given)
  const engine = { runtime, observer }
  if (settings.strength === 0) return ownCopy(photo, size, area)
  const wash = given.wash ?? (await washFor(photo, look))
  if (!look.photographic) return painted(photo, look, { ...settings, size, area, wash, pan }, engine)
  const transform = await lookTransform(photo, look, runtime, observer, wash)
  const blend = { ...IN_FULL, strength: Math.min(1, settings.strength) }
  return recolourPicture(await ownCopy(photo, size, area), transform, blend, observer, { size, area })
}
