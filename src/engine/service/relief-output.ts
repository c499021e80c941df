/** From a relief's piece to a user's file. */
import { InputError } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import type { Quality } from '../../shared/parameters'
import { checkpoint } from '../media/cancellation'
import { boxOf } from '../media/mesh'
import { isSolidName, writeMesh } from '../media/mesh-files'
import { isMapName, writeMap } from '../media/write-map'
import { heightMapOf, type Piece } from '../relief/piece'

export interface Written {
  output: string
  /** Of the height field, in pixels. */
  width: number
  height: number
  /** Only a solid has these. */
  triangles?: number
  millimetres?: number[]
}

export function checkPieceName(output: string): void {
  if (!isSolidName(output) && !isMapName(output))
    throw new InputError(`Cannot write ${output}: its name must end in .stl, .3mf, .obj, .glb, .png or .tif.`)
}

/** Saves a piece as a solid or as a height map, as its name asks. */
export async function writePiece(
  output: string,
  piece: Piece,
  quality: Quality,
  observer: Observer = {},
): Promise<Written> {
  const written = { output, width: piece.levels.width, height: piece.levels.height }
  if (isMapName(output)) return writeMap(output, heightMapOf(piece)).then(() => written)
  const { solidOf, countBodies } = await import('../relief/solid')
  const solid = solidOf(piece, quality)
  const bodies = piece.footprint ? countBodies(solid) : 1
  if (bodies > 1) observer.note?.(`The cut-out falls into ${bodies} separate parts. A margin can join them`)
  await checkpoint(observer)
  await writeMesh(output, solid)
  return { ...written, triangles: solid.triangles.length / 3, millimetres: boxOf(solid).extents }
}
