/** The schedule of each quality level: which sizes are painted, how deep in the network, and for how long. */
import type { Quality } from '../../shared/parameters'
import { areaOf, clamp, longSide, scaled, type Size } from '../imaging/image'
import type { Layer } from '../style/vgg'

export interface Stage {
  steps: number
  /** How many of VGG's blocks the texture is matched on. */
  depth: number
  /** The weight of the content loss, if there is one. */
  content: number
  /** How many halvings of the picture add their own loss (Liu et al., eq. 12). */
  pyramid: number
  /** How much of the photo's newly visible detail the stage starts with. */
  photoDetail: number
  /** And how much of the exemplar's. */
  marks: number
  /** Whether it ends by restoring some of the photo where the focus is. */
  focus: boolean
  /** How readily large shapes move: see `descend`. */
  paces: number[]
}

export interface Level extends Stage {
  size: Size
}

export const CONTENT_LAYER: Layer = 'relu4_1'
export const TEXTURE_LAYERS: Layer[] = ['relu1_1', 'relu2_1', 'relu3_1', 'relu4_1']

/** Blocks in the large shapes. */
const SHAPES = { depth: 4, content: 0.005, pyramid: 0, photoDetail: 0.5, marks: 0.8, focus: true, paces: [0.8, 1.5] }
/** Draws the subject. */
const FORMS = { depth: 4, content: 0.004, pyramid: 0, photoDetail: 0.6, marks: 0.8, focus: true, paces: [0.5, 1] }
/** Lays the brush marks. The subject is in place by now, so it needs neither deep layers nor a content loss. */
const MARKS = { depth: 3, content: 0, pyramid: 0, photoDetail: 0.6, marks: 0.7, focus: false, paces: [] }
/** Adds the grain of the paint. */
const GRAIN = { ...MARKS, depth: 2, photoDetail: 0.15 }

/** Stages by the span of the picture, in pixels. The last one serves all larger spans. */
const RECIPES: Record<Quality, Record<number, Stage>> = {
  // Few steps stay near the photo by themselves, so a draft does without the content loss and its deep layers.
  draft: {
    128: { ...SHAPES, steps: 10, depth: 3, content: 0, paces: [0.5] },
    256: { ...MARKS, steps: 8, photoDetail: 0.75, marks: 1 },
    512: { ...MARKS, steps: 0, photoDetail: 0.5, marks: 1.3 },
    1024: { ...GRAIN, steps: 0, marks: 1 },
  },
  standard: {
    128: { ...SHAPES, steps: 50 },
    256: { ...FORMS, steps: 22 },
    512: { ...MARKS, steps: 8 },
    1024: { ...MARKS, steps: 5, photoDetail: 0.25 },
    2048: { ...GRAIN, steps: 4 },
  },
  fine: {
    128: { ...SHAPES, steps: 120, content: 0.006 },
    256: { ...FORMS, steps: 50, content: 0.006 },
    512: { ...FORMS, steps: 70, pyramid: 3, content: 0.0175, marks: 0.7, paces: [] },
    1024: { ...MARKS, steps: 20, photoDetail: 0.25 },
    2048: { ...MARKS, steps: 10, photoDetail: 0.15 },
  },
}

/** A picture's long side, except that a panorama counts by its area, so that its marks suit its height. */
export const spanOf = (size: Size): number => Math.min(longSide(size), Math.sqrt(2 * areaOf(size)))

/** The subject is drawn at this span. Thumbnails are painted at it too and shrunk, so that they predict the large picture. */
export const FORM_SPAN = 256
/** Up to this span a level is painted in full and shrunk. Past it, the last level is painted at the size asked for. */
export const PREVIEW_SPAN = 512

/**
 * The levels up to `size`. All but the last are the same whatever that is, and so is the composition. Their shape comes
 * from `photo`, which no rounding of `size` affects.
 */
export function levelsFor(photo: Size, size: Size, quality: Quality, brushSize = 1): Level[] {
  const recipe = RECIPES[quality]
  const spans = Object.keys(recipe).map(Number)
  const wanted = spanOf(size)
  const levels: Level[] = []
  // A large brush starts smaller, where the network can see its marks whole.
  for (let span = spans[0] / 2 ** Math.max(0, Math.round(Math.log2(brushSize))); ; span *= 2) {
    const stageAt = recipe[clamp(span, spans[0], spans[spans.length - 1])]
    const last = span >= Math.max(FORM_SPAN, wanted / 1.1)
    const exact = last && (span > PREVIEW_SPAN || wanted > span * 0.99)
    levels.push({ ...stageAt, size: exact ? size : scaled(photo, span / spanOf(photo)) })
    if (last) return levels
  }
}
