/** Where a relief lies on its plate, and where the plate ends. */
import { InputError } from '../../shared/errors'
import type { SolidSettings } from '../../shared/relief'
import { distanceInside } from '../imaging/distance'
import { areaOf, createImage, crop, frameOf, mapValues, paste, type Image, type Rectangle } from '../imaging/image'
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

/** `area` of an image, with zeros where it passes the frame. */
export function windowOf(image: Image, area: Rectangle): Image {
  const [left, top] = [Math.max(area.left, 0), Math.max(area.top, 0)]
  const width = Math.min(area.left + area.width, image.width) - left
  const height = Math.min(area.top + area.height, image.height) - top
  const result = createImage(area, 1)
  paste(result, crop(image, { left, top, width, height }), left - area.left, top - area.top)
  return result
}

function grown({ left, top, width, height }: Rectangle, pixels: number): Rectangle {
  const area = { left: left - pixels, top: top - pixels, width: width + 2 * pixels, height: height + 2 * pixels }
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

/** The area reaches `surround` millimetres past the plate's edge, and always a little past one that is not straight. */
export function plateOf(outline: Image, { plate, width, margin, rim }: SolidSettings, surround: number): Plate {
  const inner = width - 2 * (margin + rim)
  if (inner < width / 5)
    throw new InputError(`The margin and rim leave no room for the figure on a piece ${width} mm wide.`)
  if (plate === 'rectangle') {
    const border = Math.round(((margin + rim) * (outline.width - 1)) / inner)
    const pitch = width / (outline.width - 1 + 2 * border)
    const area = grown(frameOf(outline), border + Math.ceil(surround / pitch))
    const inset = measuredOver(area, (x, y) => border + Math.min(x, y, outline.width - 1 - x, outline.height - 1 - y))
    return { area, pitch, border, inset }
  }

  const around = (bounds: Rectangle, across: number): Omit<Plate, 'inset'> => {
    const pitch = inner / across
    return {
      area: grown(bounds, Math.ceil((margin + rim + surround) / pitch) + 3),
      pitch,
      border: (margin + rim) / pitch,
    }
  }
  if (plate === 'disc') {
    const { x: cx, y: cy, radius } = circleOf(outline)
    const side = Math.ceil(2 * radius) + 1
    const disc = around(
      { left: Math.round(cx - radius), top: Math.round(cy - radius), width: side, height: side },
      2 * radius,
    )
    const inset = measuredOver(disc.area, (x, y) => disc.border + radius - Math.sqrt((x - cx) ** 2 + (y - cy) ** 2))
    return { ...disc, inset }
  }
  const bounds = figureBounds(outline)
  const cut = around(bounds, bounds.width)
  const figure = windowOf(outline, cut.area)
  const ground = mapValues(figure, (coverage) => 1 - coverage)
  const outside = distanceInside(ground, bounds.left - cut.area.left).data
  return { ...cut, inset: mapValues(distanceInside(figure, 3), (inside, at) => cut.border + (inside || -outside[at])) }
}
