/** A relief as a thing in millimetres: on its plate, with its rim, raised or sunk, or as the mould for all that. */
import { InputError } from '../../shared/errors'
import type { SolidSettings } from '../../shared/relief'
import { windowOf } from '../imaging/areas'
import { smoothstep } from '../imaging/distance'
import { clamp, mapValues, mirror, type Image } from '../imaging/image'
import { plateOf, type Plate } from './plate'
import type { Relief } from './surface'

/** A height field. Its first and last pixels lie on its edges, and its top is `base + depth * level` mm high. */
export interface Piece {
  /** From 0 to 1. */
  levels: Image
  /** In millimetres, across and down the levels. */
  width: number
  length: number
  base: number
  depth: number
  /** Positive on the piece, and 0 along its edge, between pixels too. Without it the piece is the whole rectangle. */
  footprint?: Image
}

/** A mould's wall is this share of the piece's width, and at least so many millimetres. */
const WALL = { share: 0.05, least: 3 }
/** The sides of a mould's hollow lean out by 5 degrees, so that the cast comes free. */
const DRAFT = Math.tan((5 * Math.PI) / 180)

/** The figure over a ground of 0, whichever way the ground will lie. */
function figureLevels({ heights, figure }: Relief, style: SolidSettings['relief']): Image {
  if (style === 'raised') return heights
  return mapValues(heights, (height, at) => (style === 'hollow' ? -height : Math.min(0, height - figure.data[at])))
}

function levelsOn(relief: Relief, { area, inset, border, pitch }: Plate, settings: SolidSettings): Image {
  const ground = Number(settings.relief !== 'raised')
  const rim = settings.rim / pitch
  const shoulder = Math.max(1.5, rim / 3)
  return mapValues(windowOf(figureLevels(relief, settings.relief), area), (figure, at) => {
    const level = ground + figure * clamp(inset.data[at] - border + 2, 0, 1)
    return rim > 0 ? level + (1 - level) * smoothstep((Math.max(rim, shoulder) - inset.data[at]) / shoulder) : level
  })
}

/** The piece pressed face down into a block, on a floor as thick as its base. */
function mouldOf(levels: Image, { inset, pitch }: Plate, { base, depth }: SolidSettings): Image {
  const side = Math.max(2, (DRAFT * (base + depth)) / pitch)
  const pressed = mapValues(levels, (level, at) => {
    const hollow = (depth * (1 - level)) / (base + depth)
    return hollow + (1 - hollow) * clamp(-inset.data[at] / side, 0, 1)
  })
  return mirror(pressed)
}

export function pieceOf(relief: Relief, settings: SolidSettings): Piece {
  const { width, base, depth, margin, rim, mould } = settings
  const { heights } = relief
  if (Math.min(heights.width, heights.height) < 2) throw new InputError('A relief needs at least 2 pixels each way.')
  const rectangle = (levels: Image, across: number): Piece => {
    return { levels, width: across, length: (across * levels.height) / levels.width, base, depth }
  }
  if (settings.plate === 'rectangle' && settings.relief === 'raised' && margin + rim === 0 && !mould)
    return rectangle(heights, width)

  const wall = mould ? Math.max(WALL.least, WALL.share * width) + DRAFT * (base + depth) : 0
  const plate = plateOf(relief.outline, settings, wall)
  const levels = levelsOn(relief, plate, settings)
  const [across, length] = [plate.pitch * (levels.width - 1), plate.pitch * (levels.height - 1)]
  if (mould) return { levels: mouldOf(levels, plate, settings), width: across, length, base, depth: base + depth }
  if (settings.plate === 'rectangle') return rectangle(levels, across)
  return { levels, width: across, length, base, depth, footprint: plate.inset }
}

/** The piece's levels, and 0 beyond its edge. */
export const heightMapOf = ({ levels, footprint }: Piece): Image =>
  footprint ? mapValues(levels, (level, at) => (footprint.data[at] > 0 ? level : 0)) : levels
