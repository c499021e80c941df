/** Where a relief lies on its plate, and where the plate ends. */
import { InputError } from '../../shared/errors'
import type { SolidSettings } from '../../shared/relief'
import { grown, windowOf } from '../imaging/areas'
import { distanceInside } from '../imaging/distance'
import { areaOf, createImage, frameOf, mapValues, type Image, type Rectangle } from '../imaging/image'
import { figureBounds, fillsFrame, overFigure } from './shape'

export interface Plate {
  /** The pixels of the piece, counted in the relief's frame, which they may pass. */
  area: Rectangle
  /** Millimetres from one pixel to the next. */
  pitch: number
  /** The width of margin and rim together, in pixels. */
  border: number
  /** How many pixels each one lies inside the plate's edge, negative outside. Exact only near the edge and the border. */
  inset: Image
}

/** A disc is this much wider than its figure. */
const DISC_ROOM = 1.06
const MOST_PIXELS = 42e6

/** Nearly the smallest circle around a figure (Badoiu and Clarkson), or the largest inside a full frame. */
function circleOf(outline: Image): { x: number; y: number; radius: number } {
  const { width, height } = outline
  let x = (width - 1) / 2
  let y = (height - 1) / 2
  let radius = Math.max(1, (Math.min(width, height) - 1) / 2)
  if (fillsFrame(outline)) return { x, y, radius }
  const ends: number[] = []
  overFigure({ outline, bounds: figureBounds(outline) }, (start, end, row) => {
    if (ends.at(-1) === row) ends[ends.length - 2] = (end - 1) % width
    else ends.push(start % width, row, (end - 1) % width, row)
  })
  for (let step = 1, far = 0; step <= 200; step++) {
    x += (ends[far] - x) / step
    y += (ends[far + 1] - y) / step
    radius = 0
    for (let at = 0; at < ends.length; at += 2) {
      const distance = Math.sqrt((ends[at] - x) ** 2 + (ends[at + 1] - y) ** 2)
      if (distance > radius) [radius, far] = [distance, at]
    }
  }
  return { x, y, radius: DISC_ROOM * (radius + 1) }
}

function bordered(inner: Rectangle, pixels: number): Rectangle {
  const area = grown(inner, pixels)
  if (areaOf(area) > MOST_PIXELS)
    throw new InputError(
      `With its border the piece would be ${area.width} x ${area.height} px. Choose a smaller size, margin or rim.`,
    )
  return area
}

function measuredOver(area: Rectangle, inset: (x: number, y: number) => number): Image {
  const result = createImage(area, 1)
  for (let y = 0, at = 0; y < area.height; y++)
    for (let x = 0; x < area.width; x++) result.data[at++] = inset(area.left + x, area.top + y)
  return result
}

/** In millimetres: the figure's own width, the margin and rim together, and how far past the plate's edge to reach. */
type Widths = Record<'inner' | 'border' | 'surround', number>

function rectangleFor(outline: Image, widths: Widths, width: number): Plate {
  const [right, bottom] = [outline.width - 1, outline.height - 1]
  const border = Math.round((widths.border * right) / widths.inner)
  const pitch = width / (right + 2 * border)
  const area = bordered(frameOf(outline), border + Math.ceil(widths.surround / pitch))
  return { area, pitch, border, inset: measuredOver(area, (x, y) => border + Math.min(x, y, right - x, bottom - y)) }
}

/** For a figure that is `across` pixels wide. It always reaches a little past the edge, which is not straight. */
function around(bounds: Rectangle, across: number, { inner, border, surround }: Widths): Omit<Plate, 'inset'> {
  const pitch = inner / across
  return { area: bordered(bounds, Math.ceil((border + surround) / pitch) + 3), pitch, border: border / pitch }
}

function discFor(outline: Image, widths: Widths): Plate {
  const { x: cx, y: cy, radius } = circleOf(outline)
  const side = Math.ceil(2 * radius) + 1
  const bounds = { left: Math.round(cx - radius), top: Math.round(cy - radius), width: side, height: side }
  const disc = around(bounds, 2 * radius, widths)
  const inset = measuredOver(disc.area, (x, y) => disc.border + radius - Math.sqrt((x - cx) ** 2 + (y - cy) ** 2))
  return { ...disc, inset }
}

function cutOutFor(outline: Image, widths: Widths): Plate {
  const bounds = figureBounds(outline)
  const cut = around(bounds, bounds.width, widths)
  const figure = windowOf(outline, cut.area)
  const ground = mapValues(figure, (coverage) => 1 - coverage)
  const outside = distanceInside(ground, bounds.left - cut.area.left).data
  return { ...cut, inset: mapValues(distanceInside(figure, 3), (inside, at) => cut.border + (inside || -outside[at])) }
}

const PLATES = { rectangle: rectangleFor, disc: discFor, 'cut-out': cutOutFor }

/** The area reaches `surround` millimetres past the plate's edge. */
export function plateOf(outline: Image, { plate, width, margin, rim }: SolidSettings, surround: number): Plate {
  const border = margin + rim
  const inner = width - 2 * border
  if (inner < width / 5)
    throw new InputError(`The margin and rim leave no room for the figure on a piece ${width} mm wide.`)
  return PLATES[plate](outline, { inner, border, surround }, width)
}
