/** A photo, logo or drawing as a shape: its outline inflated, and its tones carved into that. */
import type { PictureSettings } from '../../shared/relief'
import { rampInside } from '../imaging/distance'
import { domainTransform } from '../imaging/domain-transform'
import { boxBlur } from '../imaging/guided-filter'
import { areaOf, clamp, createImage, longSide, mapValues, mixInto, type Image } from '../imaging/image'
import { combine } from '../imaging/vectors'
import { alphaOf, type Picture } from '../media/picture'
import { backdropOf, contrastWith, coverageOf, fillEnclosed } from './backdrop'
import { inflate } from './inflate'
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

/** The mean of `values` around each pixel, each counted by its weight. */
function weightedBlur(values: Image, weights: Image, radius: number): Image {
  const sums = boxBlur(
    mapValues(values, (value, at) => value * (weights.data[at] + 1e-4)),
    radius,
  )
  const totals = boxBlur(weights, radius).data
  return mapValues(sums, (sum, at) => sum / (totals[at] + 1e-4))
}

/** For each octave of the tones: its blur, and its height from black to white, both as shares of the figure. */
const OCTAVES = [
  [0.001, 0.007],
  [0.003, 0.008],
  [0.009, 0.014],
  [0.027, 0.025],
]

/** Light is high. Broad tones count for more than fine ones, as in a modelled surface, and grain is left out. */
function addCarving(heights: Image, tones: Image, outline: Image, carve: number): void {
  const span = longSide(figureBounds(outline))
  // Pixels on the outline are part background, and would raise a lip.
  const pure = rampInside(outline, 3)
  const trusted = mapValues(pure, (weight) => weight ** 8)
  const clean = mixInto(weightedBlur(tones, trusted, 3), tones, trusted)
  let blurred = domainTransform(clean, clean, { spatial: span / 250, range: 0.12 })
  for (const [blur, height] of OCTAVES) {
    const radius = Math.round(blur * span * 0.7)
    for (let pass = 0; pass < 2 && radius > 0; pass++) blurred = weightedBlur(blurred, pure, radius)
    combine(heights.data, heights.data, carve * height * span, blurred.data)
  }
}

function outlineOf(picture: Picture, alpha: Image | undefined, enclosed: PictureSettings['enclosed']): Image {
  const ink = alpha ?? inkOf(picture)
  if (!ink || enclosed === 'open') return ink ?? wholeFrame(picture)
  const filled = fillEnclosed(ink)
  if (enclosed === 'fill' || isLineArt(ink, filled)) return filled
  // In a photo on a plain ground, a few small holes are highlights.
  return !alpha && areaInside(filled) < 1.04 * areaInside(ink) ? filled : ink
}

export function shapeOfPhoto(picture: Picture, { enclosed, roundness, carve }: PictureSettings, given?: Image): Shape {
  const alpha = alphaOf(picture)
  const outline = given ?? outlineOf(picture, alpha, enclosed)
  // What is transparent reads as white paper.
  const tones = alpha ? mixInto(wholeFrame(picture), tonesOf(picture), alpha) : tonesOf(picture)
  const heights = fillsFrame(outline) ? createImage(picture, 1) : inflate(outline, roundness)
  addCarving(heights, tones, outline, carve)
  return shapeFrom(normalsOf(heights, outline), outline)
}
