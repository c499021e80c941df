/** The detail of a source's region, ready to be laid on any target. */
import { InputError } from '../../shared/errors'
import { boundsOf, INSIDE, rampInside } from '../imaging/distance'
import { crop, longSide, mapValues, scaled, type Image } from '../imaging/image'
import { resize } from '../imaging/resample'
import { dot } from '../imaging/vectors'
import { decompose } from './layers'
import { quilt } from './quilt'
import { seamless } from './seamless'
import { fillsFrame, spanOf, type Shape } from './shape'
import type { Tilts } from './tilts'

export interface Pattern {
  /**
   * A tile that repeats without a seam, and has the same strength whatever its source; then the same at ever smaller
   * sizes, so that a change of scale resamples nothing.
   */
  tiles: Tilts[]
  /** The region's detail as it is, within the region's bounds. */
  patch: Tilts
  /** The long side of the source's figure, in the pixels of the patch and the first tile. */
  span: number
}

/** The longest side at which a source is worth reading. */
export const PATTERN_SIDE = 1024

/** A texture is all detail but for its lean. A figure keeps its broad forms to itself, and gives up its creases. */
const SPLITS = { texture: { grain: 15, range: 1e3 }, figure: { grain: 2.5, range: 6 } }
/** A figure's rim is mostly its turning away. This share of it is left out. */
const RIM = 0.012
/** A tile's root mean square tilt, as seen with its source this many pixels long. */
const STRENGTH = { tilt: 0.11, side: 160 }

function normalised(tile: Tilts, span: number): Tilts {
  const { data } = resize(tile, scaled(tile, Math.min(1, STRENGTH.side / span)))
  const tilt = Math.sqrt((2 * dot(data, data)) / data.length)
  if (tilt < 1e-4) throw new InputError("The source's region is smooth, so it has no detail to lend.")
  return mapValues(tile, (value) => (value * STRENGTH.tilt) / tilt)
}

function ladderOf(tile: Tilts): Tilts[] {
  const tiles = [tile]
  for (let step = 1; longSide(tiles[step - 1]) > 4; step++)
    tiles.push(resize(tiles[Math.max(0, step - 2)], scaled(tile, Math.SQRT1_2 ** step)))
  return tiles
}

/** `mask` is stretched over the source. The seed chooses the patches of a region that is not a rectangle. */
export function patternOf(source: Shape, mask?: Image, seed = 0): Pattern {
  const span = spanOf(source)
  const whole = fillsFrame(source.outline)
  const split = whole ? SPLITS.texture : SPLITS.figure
  const painted = mask && resize(mask, source, 'linear').data
  const rim = rampInside(source.outline, RIM * span + 1)
  const amounts = mapValues(rim, (amount, pixel) => amount * (painted ? painted[pixel] : 1))
  const bounds = boundsOf(amounts)
  if (!bounds) throw new InputError("The source's mask selects nothing of the source. Paint the region white.")

  const detail = crop(decompose(source, split, split.range).detail, bounds)
  const shares = crop(amounts, bounds)
  const region = mapValues(shares, (share) => Number(share >= INSIDE))
  return {
    tiles: ladderOf(normalised(seamless(fillsFrame(region) ? detail : quilt(detail, region, seed)), span)),
    patch: mapValues(detail, (tilt, at) => tilt * shares.data[at >> 1]),
    span,
  }
}
