/**
 * A painting look works from coarse to fine, as `paint` does: each stage enlarges the painting so far, adds some of the
 * photo's new detail, and paints over that. Its marks so keep their size against the picture, however large that is.
 */
import { add, createImage, crop, frameOf, paste, scaled, type Image, type Rectangle, type Size } from '../imaging/image'
import { resizeArea } from '../imaging/resample'
import { checkpoint } from '../media/cancellation'
import type { Stage } from '../media/look'
import type { Picture } from '../media/picture'
import { resizePicture } from '../media/pipeline'
import { GRID } from '../nn/unet'
import { spanOf } from '../paint/recipes'
import { spans } from '../paint/tiles'
import type { Engine } from '../paint/work'
import type { Grade } from '../recolour/grade'
import { between, grown, reflected, relativeTo, rescaled, within } from './areas'
import { reachOf, runStage, type Inputs } from './network'
import { noiseAt } from './noise'
import { washed } from './wash'

/** The span of the picture at the first stage. It doubles at each of the next. */
export const FIRST_SPAN = 128

export interface Rung {
  size: Size
  stage: Stage
  /** Of the stage's change. */
  gain: number
  seed: number
}

/** A last rung this much larger than its turn saves one that would add little. */
const STRETCH = 1.3

/**
 * The sizes at which `stages` run for a painting of `size`. All but the last stage run at the same sizes whatever that
 * is. The last, which adds the grain, is repeated for as long as the painting is larger.
 */
export function sizesFor(photo: Size, size: Size, stages: number, brushSize: number): Size[] {
  const spanAt = (rung: number): number => (FIRST_SPAN * 2 ** rung) / brushSize
  const sizeAt = (rung: number): Size => scaled(photo, spanAt(rung) / spanOf(photo))
  const sizes = Array.from({ length: stages - 1 }, (_, rung) => sizeAt(rung))
  if (spanOf(size) < 1.05 * spanAt(stages - 2)) return sizes
  while (STRETCH * spanAt(sizes.length) < spanOf(size)) sizes.push(sizeAt(sizes.length))
  return [...sizes, size]
}

/** A rung, ready to be painted within `area`. */
export interface Ground extends Rung {
  area: Rectangle
  /** That area of the photo. */
  photo: Picture
  wash: Grade
  /** The rung below, less the share of its photo that this rung's photo replaces. */
  under?: Image
}

/** The network's inputs over an area that may reach past the picture's edge. */
export function inputsAt(ground: Ground, wanted: Rectangle, seed = ground.seed): Inputs<Image> {
  const { size, stage, under } = ground
  const shown = within(wanted, frameOf(size))
  const photo = washed(ground.photo, ground.wash, relativeTo(shown, ground.area))
  const start = under ? add(resizeArea(under, size, shown), photo, stage.detail) : photo
  return {
    start: reflected(start, shown, wanted),
    photo: reflected(photo, shown, wanted),
    noise: noiseAt(wanted, seed),
  }
}

/** The picture is reflected this far past its edge, where the network's padding would otherwise paint a border. */
export const OVERHANG = 16

/** All that bears on the result in `area`. It lies on the network's grid, so that tiles agree exactly. */
const contextOf = ({ size, stage }: Rung, area: Rectangle): Rectangle =>
  within(grown(area, reachOf(stage.widths), GRID), grown(frameOf(size), OVERHANG, GRID))

interface Tile {
  area: Rectangle
  painting: Image
  /** The photo there, in the exemplar's colours. */
  photo: Image
}

/** Paints `area` of a rung, a row of tiles at a time from the top. */
async function* tilesOf(ground: Ground, area: Rectangle, engine: Engine): AsyncGenerator<Tile, void, void> {
  for (const rows of spans(area.height)) {
    for (const columns of spans(area.width)) {
      const core = between(
        area.left + columns.start,
        area.top + rows.start,
        area.left + columns.end,
        area.top + rows.end,
      )
      await checkpoint(engine.observer)
      const context = contextOf(ground, core)
      const [inputs, own] = [inputsAt(ground, context), relativeTo(core, context)]
      const painting = crop(await runStage(ground.stage, inputs, ground.gain, engine), own)
      yield { area: core, painting, photo: crop(inputs.photo, own) }
    }
  }
}

export async function paintingOf(ground: Ground, area: Rectangle, engine: Engine): Promise<Image> {
  const whole = createImage(area)
  for await (const tile of tilesOf(ground, area, engine))
    paste(whole, tile.painting, tile.area.left - area.left, tile.area.top - area.top)
  return whole
}

/** How far Lanczos's kernel reaches. */
const ENLARGING_REACH = 3

/** Paints all but the last of `rungs`, as far as `area` of the last depends on them. Returns each one's ground. */
export async function climb(
  photo: Picture,
  wash: Grade,
  rungs: readonly Rung[],
  wanted: Rectangle,
  engine: Engine,
): Promise<Ground[]> {
  const [rung, below] = [rungs[rungs.length - 1], rungs.at(-2)]
  const area = within(contextOf(rung, wanted), frameOf(rung.size))
  // The photo is resized on other threads while the rungs below are painted.
  const resizing = resizePicture(photo, rung.size, area)
  resizing.catch(() => {})
  if (!below) return [{ ...rung, area, wash, photo: await resizing }]

  const needed = within(grown(rescaled(area, rung.size, below.size), ENLARGING_REACH), frameOf(below.size))
  const grounds = await climb(photo, wash, rungs.slice(0, -1), needed, engine)
  // Memory that is never written costs nothing, so a cut-out pays only for its own part of this.
  const under = createImage(below.size)
  for await (const tile of tilesOf(grounds[grounds.length - 1], needed, engine))
    paste(under, add(tile.painting, tile.photo, -rung.stage.detail), tile.area.left, tile.area.top)
  return [...grounds, { ...rung, area, wash, under, photo: await resizing }]
}
