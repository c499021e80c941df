/** Detail transfer without a network: the source's detail is rotated onto the target's, inside a mask. */
import type { LayerSettings } from '../../shared/relief'
import { bilinear } from '../imaging/bilinear'
import { boundsOf, coverageOf, INSIDE, rampInside } from '../imaging/distance'
import { createImage, longSide, mapValues, scaled, type Image, type Rectangle } from '../imaging/image'
import { resize, resizeArea } from '../imaging/resample'
import type { Layers } from './layers'
import type { Pattern } from './pattern'
import { spanOf, type Shape } from './shape'
import { storeRotated, type Tilts } from './tilts'
import { unroll } from './unroll'

export interface DetailLayer {
  pattern: Pattern
  /** Stretched over the target's frame. Grey applies the detail in part. Without it, the whole figure. */
  mask?: Image
  settings: LayerSettings
}

/** At scale 1, the source's figure is this share of the target's. */
const USUAL_SPAN = 0.75
/** A mask fades in over this share of the figure, inside its own edge. */
const FEATHER = 0.015
const FAINTEST = 0.02

/** How much of a layer each pixel takes. */
export function amountsOf(shape: Shape, mask?: Image): Image {
  const inside = shape.outline.data
  if (!mask) return mapValues(shape.outline, (coverage) => Number(coverage >= INSIDE))
  const painted = resize(mask, shape, 'linear')
  // Only a hard edge gains from feathering: a soft one is already faint where the ramp is.
  const amounts = rampInside(coverageOf(painted, FAINTEST), Math.max(1, FEATHER * spanOf(shape)))
  for (let at = 0; at < inside.length; at++) amounts.data[at] *= inside[at] >= INSIDE ? painted.data[at] : 0
  return amounts
}

/** A sheet at about the size at which it is laid, and how many of its pixels go to one of the target's. */
function sheetFor({ pattern, settings }: DetailLayer, span: number, area: Rectangle): [Tilts, number, number] {
  const { tiles, patch } = pattern
  if (settings.placement === 'fit') {
    const { width, height } = scaled(area, settings.scale)
    const sheet = resize(patch, { width: Math.min(width, patch.width), height: Math.min(height, patch.height) })
    return [sheet, sheet.width / width, sheet.height / height]
  }
  const zoom = (settings.scale * USUAL_SPAN * span) / pattern.span
  const [width, height] = [zoom * tiles[0].width, zoom * tiles[0].height]
  const tile = tiles.findLast((each) => each.width >= 0.9 * width && each.height >= 0.9 * height) ?? tiles[0]
  return [tile, tile.width / width, tile.height / height]
}

/** The layer's pattern over `area` of the target. `shifts` covers that area too, in shares of the frame. */
export function layOut(shape: Shape, layer: DetailLayer, area: Rectangle, shifts?: Image): Tilts {
  const { rotation, strength, followForm, placement } = layer.settings
  const [{ width, height, data }, across, down] = sheetFor(layer, spanOf(shape), area)
  // A repeat is anchored to the figure, so that it stays put while its mask is painted.
  const anchor = placement === 'fit' ? area : shape.bounds
  const left = area.left - anchor.left - (anchor.width - 1) / 2
  const top = area.top - anchor.top - (anchor.height - 1) / 2
  const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)]
  const laid = createImage(area, 2)
  const reach = followForm * longSide(shape)
  const once = placement === 'fit'

  const layRow = (row: number): void => {
    for (let column = 0, at = 2 * row * area.width; column < area.width; column++, at += 2) {
      const x = left + column + (shifts ? reach * shifts.data[at] : 0)
      const y = top + row + (shifts ? reach * shifts.data[at + 1] : 0)
      let u = (cos * x - sin * y) * across + (width - 1) / 2
      let v = (sin * x + cos * y) * down + (height - 1) / 2
      if (once && (u < -0.5 || v < -0.5 || u > width - 0.5 || v > height - 0.5)) continue
      u -= width * Math.floor(u / width)
      v -= height * Math.floor(v / height)
      const i = Math.min(u | 0, width - 1)
      const j = Math.min(v | 0, height - 1)
      const a = 2 * (j * width + i)
      const right = i < width - 1 ? 2 : -2 * i
      const below = j < height - 1 ? 2 * width : -2 * j * width
      const tiltX = bilinear(data, a, right, below, u - i, v - j)
      const tiltY = bilinear(data, a + 1, right, below, u - i, v - j)
      laid.data[at] = strength * (cos * tiltX + sin * tiltY)
      laid.data[at + 1] = strength * (cos * tiltY - sin * tiltX)
    }
  }
  for (let row = 0; row < area.height; row++) layRow(row)
  return laid
}

/** `layers` with one more layer of detail, which changes nothing outside its mask. An empty mask returns `layers`. */
export function transferDetail(
  shape: Shape,
  layers: Layers,
  layer: DetailLayer,
  amounts = amountsOf(shape, layer.mask),
): Layers {
  const area = boundsOf(amounts, Number.MIN_VALUE)
  if (!area) return layers
  const { followForm, replace } = layer.settings
  const shifts = followForm > 0 ? resizeArea(unroll(layers.structure, shape.outline), shape, area, 'linear') : undefined
  const laid = layOut(shape, layer, area, shifts).data
  const detail = layers.detail.data.slice()
  const addRow = (start: number, from: number): void => {
    for (let pixel = start, at = 2 * start; pixel < start + area.width; pixel++, at += 2, from += 2) {
      const amount = amounts.data[pixel]
      const kept = 1 - replace * amount
      if (amount > 0)
        storeRotated(detail, at, amount * laid[from], amount * laid[from + 1], kept * detail[at], kept * detail[at + 1])
    }
  }
  for (let y = 0; y < area.height; y++) addRow((area.top + y) * shape.width + area.left, 2 * y * area.width)
  return { ...layers, detail: { ...layers.detail, data: detail } }
}
