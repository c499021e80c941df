/** What every kind of target and source becomes: a field of normals inside an outline. */
import { InputError } from '../../shared/errors'
import { boundsOf, INSIDE } from '../imaging/distance'
import { boxBlur } from '../imaging/guided-filter'
import { createImage, longSide, mapValues, type Image, type Rectangle, type Size } from '../imaging/image'
import { resize } from '../imaging/resample'
import { storeNormal, type Tilts } from './tilts'

export interface Shape extends Size {
  /** Straight ahead outside the outline. */
  normals: Tilts
  /** How much of each pixel the figure covers. */
  outline: Image
  /** Of the outline. */
  bounds: Rectangle
  /** The rise to the next pixel right and down that the normals do not tell of, as where parts overlap. In pixels. */
  steps?: Image
  /** 1 on plane faces, which must not bend. */
  planes?: Image
}

/** The figure's long side in pixels. Lengths are shares of it, so that a preview matches a larger export. */
export const spanOf = ({ bounds }: Shape): number => longSide(bounds)

export function wholeFrame(size: Size): Image {
  const outline = createImage(size, 1)
  outline.data.fill(1)
  return outline
}

export function areaInside({ data }: Image): number {
  let count = 0
  for (let at = 0; at < data.length; at++) if (data[at] >= INSIDE) count++
  return count
}

export const fillsFrame = (outline: Image): boolean => areaInside(outline) === outline.data.length

/** The bounds of an outline that must not be empty. */
export function figureBounds(outline: Image): Rectangle {
  const bounds = boundsOf(outline)
  if (!bounds) throw new InputError('Nothing lies inside the outline. Paint the figure white, or choose a larger size.')
  return bounds
}

export function shapeFrom(normals: Tilts, outline: Image): Shape {
  return { width: outline.width, height: outline.height, normals, outline, bounds: figureBounds(outline) }
}

/** Calls `visit` with the ends of each run of pixels inside the outline, and their row. */
export function overFigure(
  { outline, bounds }: Pick<Shape, 'outline' | 'bounds'>,
  visit: (start: number, end: number, y: number) => void,
): void {
  const { data, width } = outline
  for (let y = bounds.top; y < bounds.top + bounds.height; y++) {
    const last = y * width + bounds.left + bounds.width
    for (let end = y * width + bounds.left; end < last;) {
      let start = end
      while (start < last && data[start] < INSIDE) start++
      for (end = start; end < last && data[end] >= INSIDE;) end++
      if (end > start) visit(start, end, y)
    }
  }
}

/** The lowest and highest value inside an outline. */
export function extremesOf({ data }: Image, outline?: Image): [number, number] {
  let [low, high] = [Infinity, -Infinity]
  for (let at = 0; at < data.length; at++) {
    if (outline && outline.data[at] < INSIDE) continue
    if (data[at] < low) low = data[at]
    if (data[at] > high) high = data[at]
  }
  return [low, high]
}

/** The normals of heights given in pixels. No difference is taken across the outline. */
export function normalsOf(heights: Image, outline: Image): Tilts {
  const { width, height, data } = heights
  const inside = outline.data
  const normals = createImage(heights, 2)
  const slope = (at: number, back: number, ahead: number): number => {
    const from = back > 0 && inside[at - back] >= INSIDE ? at - back : at
    const to = ahead > 0 && inside[at + ahead] >= INSIDE ? at + ahead : at
    return (data[to] - data[from]) * (from < at && at < to ? 0.5 : 1)
  }
  for (let y = 0, at = 0; y < height; y++) {
    const up = y > 0 ? width : 0
    const down = y < height - 1 ? width : 0
    for (let x = 0; x < width; x++, at++) {
      if (inside[at] < INSIDE) continue
      storeNormal(normals.data, 2 * at, -slope(at, Math.min(x, 1), x < width - 1 ? 1 : 0), -slope(at, up, down), 1)
    }
  }
  return normals
}

/** An outline at another size. It is smoothed before it is much enlarged, so that its stairs do not become waves. */
export const resizeOutline = (outline: Image, size: Size): Image =>
  resize(size.width > 1.5 * outline.width ? boxBlur(outline, 1) : outline, size, 'linear')

/** `shape` at another size, each pixel the mean of those that the figure covers. */
export function resizeShape(shape: Shape, size: Size): Shape {
  if (size.width === shape.width && size.height === shape.height) return shape
  const resized = (image: Image): Image => resize(image, size, 'linear')
  const outline = resizeOutline(shape.outline, size)
  const covered = resized(mapValues(shape.outline, (coverage) => Number(coverage >= INSIDE))).data
  const normals = mapValues(resized(shape.normals), (tilt, at) =>
    outline.data[at >> 1] < INSIDE ? 0 : tilt / Math.max(covered[at >> 1], 0.01),
  )
  return {
    ...shapeFrom(normals, outline),
    // Heights change size as the pixels do, so a rise from pixel to pixel keeps its number.
    steps: shape.steps && resized(shape.steps),
    planes: shape.planes && resized(shape.planes),
  }
}
