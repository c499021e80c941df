/** A photo, logo or drawing as a shape: its outline inflated, and its tones carved into that. */
import type { PictureSettings } from '../../shared/relief'
import { coverageOf, rampInside } from '../imaging/distance'
import { domainTransform } from '../imaging/domain-transform'
import { boxBlur } from '../imaging/guided-filter'
import { add, areaOf, clamp, createImage, longSide, mapValues, mixInto, type Image } from '../imaging/image'
import { combine } from '../imaging/vectors'
import { alphaOf, type Picture } from '../media/picture'
import { backdropOf, contrastWith, fillEnclosed } from './backdrop'
import { inflate, membraneOf } from './inflate'
import { areaInside, figureBounds, fillsFrame, normalsOf, shapeFrom, wholeFrame, type Shape } from './shape'
import { tonesOf } from './tones'

/** What differs from a plain background. Its edge lies half way to the fainter inks, clear of a scan's noise. */
function inkOf(picture: Picture): Image | undefined {
  const backdrop = backdropOf(picture, 0.05, 0.75)
  if (!backdrop) return undefined
  const contrast = contrastWith(picture, backdrop)
  const step = Math.ceil(areaOf(picture) / 200_000)
  const marks = contrast.data.filter((value, at) => at % step === 0 && value > 0.08).sort()
  return marks.length > 0 ? coverageOf(contrast, clamp(marks[marks.length >> 2] / 2, 0.08, 0.25)) : undefined
}

/** Thin strokes that enclose much more than they cover draw a figure. Lettering and logos are the figure themselves. */
function isLineArt(ink: Image, filled: Image): boolean {
  const { data, width } = ink
  let edges = 0
  for (let at = width; at < data.length; at++)
    edges += Math.abs(data[at] - data[at - 1]) + Math.abs(data[at] - data[at - width])
  const strokeWidth = (2.5 * areaInside(ink)) / edges
  return strokeWidth < 0.025 * longSide(figureBounds(ink)) && areaInside(filled) > 2.5 * areaInside(ink)
}

/** Takes the mean of an image around each pixel, each counted by its weight. */
function weightedBlur(weights: Image, radius: number): (values: Image) => Image {
  const totals = boxBlur(weights, radius).data
  return (values) => {
    const weighed = createImage(values, 1)
    for (let at = 0; at < totals.length; at++) weighed.data[at] = values.data[at] * (weights.data[at] + 1e-4)
    const means = boxBlur(weighed, radius)
    for (let at = 0; at < totals.length; at++) means.data[at] /= totals[at] + 1e-4
    return means
  }
}

/** For each octave of the tones: its blur, and its height from black to white, both as shares of the figure. */
const OCTAVES = [
  [0.0007, 0.007],
  [0.002, 0.008],
  [0.006, 0.014],
  [0.019, 0.025],
]

/** Light is high. Broad tones count for more than fine ones, as in a modelled surface, and grain is left out. */
function carvingOf(tones: Image, outline: Image): Image {
  const span = longSide(figureBounds(outline))
  const heights = createImage(outline, 1)
  // Pixels on the outline are part background, and would raise a lip.
  const pure = rampInside(outline, 3)
  const trusted = mapValues(pure, (weight) => (weight < 1 ? weight ** 8 : 1))
  const clean = mixInto(weightedBlur(trusted, 3)(tones), tones, trusted)
  let blurred = domainTransform(clean, clean, { spatial: span / 250, range: 0.12 })
  for (const [reach, height] of OCTAVES) {
    const blur = weightedBlur(pure, Math.round(reach * span))
    blurred = blur(blur(blurred))
    combine(heights.data, heights.data, height * span, blurred.data)
  }
  return heights
}

function outlineOf(picture: Picture, alpha: Image | undefined, enclosed: PictureSettings['enclosed']): Image {
  const ink = alpha ?? inkOf(picture)
  if (!ink || enclosed === 'open') return ink ?? wholeFrame(picture)
  const filled = fillEnclosed(ink)
  if (enclosed === 'fill' || isLineArt(ink, filled)) return filled
  // In a photo on a plain ground, a few small holes are highlights.
  return !alpha && areaInside(filled) < 1.04 * areaInside(ink) ? filled : ink
}

/** What takes time to find in a picture, and does not depend on its roundness or carving. */
export interface Modelling {
  outline: Image
  /** Absent if the picture fills its frame. */
  membrane?: Image
  /** Heights in pixels. */
  carving: Image
}

export function modellingOf(
  picture: Picture,
  { enclosed }: Pick<PictureSettings, 'enclosed'>,
  given?: Image,
): Modelling {
  const alpha = alphaOf(picture)
  const outline = given ?? outlineOf(picture, alpha, enclosed)
  // What is transparent reads as white paper.
  const tones = alpha ? mixInto(wholeFrame(picture), tonesOf(picture), alpha) : tonesOf(picture)
  return {
    outline,
    carving: carvingOf(tones, outline),
    membrane: fillsFrame(outline) ? undefined : membraneOf(outline),
  }
}

export function shapeOfModelling(
  { outline, membrane, carving }: Modelling,
  { roundness, carve }: Pick<PictureSettings, 'roundness' | 'carve'>,
): Shape {
  const body = membrane ? inflate(membrane, roundness) : createImage(outline, 1)
  return shapeFrom(normalsOf(add(body, carving, carve), outline), outline)
}
