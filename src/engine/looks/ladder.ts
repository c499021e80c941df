/**
 * A painting look works from coarse to fine, as `paint` does: each stage enlarges the painting so far, adds some of the
 * photo's new detail, and paints over that. Its marks so keep their size against the picture, however large that is.
 */
import type { Place } from '../../shared/warp'
import { between, grown, reflectOutward, relativeTo, rescaled, within } from '../imaging/areas'
import { createImage, frameOf, rowOf, scaled, type Image, type Rectangle, type Size } from '../imaging/image'
import { KERNELS, resizeArea } from '../imaging/resample'
import { combine } from '../imaging/vectors'
import { checkpoint } from '../media/cancellation'
import type { Stage } from '../media/look'
import { readRow, type Picture } from '../media/picture'
import { resizePicture } from '../media/pipeline'
import { GRID } from '../nn/unet'
import { spanOf } from '../paint/recipes'
import { spans } from '../paint/tiles'
import { applyGrade, type Grade } from '../recolour/grade'
import type { Engine } from '../style/objective'
import { reachOf, runStage, type Inputs } from './network'
import { noiseAt } from './noise'

/** The span of the picture at the first stage. It doubles at each of the next. */
export const FIRST_SPAN = 128

/** In full, the shapes that the first stage invents would drown a quiet subject. That is left to higher strengths. */
export const usualGain = (rung: number): number => (rung === 0 ? 0.7 : 1)

export interface Rung {
  size: Size
  stage: Stage
  /** Of the stage's change. */
  gain: number
  seed: number
  pan?: Place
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
  const { size, stage, under, pan = { x: 0, y: 0 } } = ground
  const shown = within(wanted, frameOf(size))
  const [known, source] = [relativeTo(shown, wanted), relativeTo(shown, ground.area)]
  const photo = createImage(wanted)
  const enlarged = under && resizeArea(under, size, shown)
  const start = enlarged ? createImage(wanted) : photo
  const line = (image: Image, y: number): Float32Array =>
    rowOf(image, known.top + y).subarray(3 * known.left, 3 * (known.left + known.width))
  // A row at a time, while it is in the processor's cache.
  for (let y = 0; y < shown.height; y++) {
    const colours = line(photo, y)
    readRow(ground.photo, source.top + y, colours, source.left)
    applyGrade(colours, ground.wash)
    if (enlarged) combine(line(start, y), rowOf(enlarged, y), stage.detail, colours)
  }
  for (const image of [photo, start]) reflectOutward(image, known)
  const [left, top] = [wanted.left + Math.round(pan.x * size.width), wanted.top + Math.round(pan.y * size.height)]
  return { start, photo, noise: noiseAt({ ...wanted, left, top }, seed) }
}

/** The picture is reflected this far past its edge, where the network's padding would otherwise paint a border. */
export const OVERHANG = 16

/** All that bears on the result in `area`. It lies on the network's grid, so that tiles agree exactly. */
const contextOf = ({ size, stage }: Rung, area: Rectangle): Rectangle =>
  within(grown(area, reachOf(stage.widths), GRID), grown(frameOf(size), OVERHANG, GRID))

/** Tiles are this wide and high at most. Their margins are then a small part of the work. */
export const TILE = { width: 1536, height: 512 }

/** Paints `area` of a rung into `target`, which shows `shown`, less a `share` of the photo. */
async function paintInto(
  target: Image,
  shown: Rectangle,
  ground: Ground,
  area: Rectangle,
  share: number,
  engine: Engine,
): Promise<void> {
  for (const rows of spans(area.height, TILE.height)) {
    for (const columns of spans(area.width, TILE.width)) {
      await checkpoint(engine.observer)
      const core = between(
        area.left + columns.start,
        area.top + rows.start,
        area.left + columns.end,
        area.top + rows.end,
      )
      const context = contextOf(ground, core)
      const inputs = inputsAt(ground, context)
      const tile = await runStage(ground.stage, inputs, ground.gain, engine)
      if (share > 0) combine(tile.data, tile.data, -share, inputs.photo.data)
      const [from, to] = [relativeTo(core, context), relativeTo(core, shown)]
      for (let y = 0; y < core.height; y++)
        rowOf(target, to.top + y).set(
          rowOf(tile, from.top + y).subarray(3 * from.left, 3 * (from.left + core.width)),
          3 * to.left,
        )
    }
  }
}

export async function paintingOf(ground: Ground, area: Rectangle, engine: Engine): Promise<Image> {
  const painting = createImage(area)
  await paintInto(painting, area, ground, area, 0, engine)
  return painting
}

/** Paints all but the last of `rungs`, as far as `area` of the last depends on them. Returns each one's ground. */
export async function climb(
  photo: Picture,
  wash: Grade,
  rungs: readonly Rung[],
  wanted: Rectangle,
  engine: Engine,
): Promise<Ground[]> {
  const rung = rungs[rungs.length - 1]
  const below = rungs.at(-2)
  const area = within(contextOf(rung, wanted), frameOf(rung.size))
  // The photo is resized on other threads while the rungs below are painted.
  const resizing = resizePicture(photo, rung.size, area)
  resizing.catch(() => {})
  if (!below) return [{ ...rung, area, wash, photo: await resizing }]

  const needed = within(grown(rescaled(area, rung.size, below.size), KERNELS.lanczos.reach), frameOf(below.size))
  const grounds = await climb(photo, wash, rungs.slice(0, -1), needed, engine)
  // Memory that is never written costs nothing, so a cut-out pays only for its own part of this.
  const under = createImage(below.size)
  await paintInto(under, frameOf(below.size), grounds[grounds.length - 1], needed, rung.stage.detail, engine)
  return [...grounds, { ...rung, area, wash, under, photo: await resizing }]
}
