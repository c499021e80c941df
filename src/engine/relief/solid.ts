/**
 * A piece as a closed mesh: an adaptive top, upright walls and a flat underside. Every vertex is shared by number, and
 * none comes within a twentieth of a pixel of another, so the mesh stays closed in float32.
 */
import { createRequire } from 'node:module'
import { InputError } from '../../shared/errors'
import type { Quality } from '../../shared/parameters'
import { clamp, type Image, type Size } from '../imaging/image'
import { partInside, type Vertex } from '../imaging/marching-squares'
import { uniform } from '../imaging/random'
import type { Mesh } from '../media/mesh'
import { builderOf, type Builder, type Point } from './mesh-builder'
import type { Piece } from './piece'

interface Net {
  /** Pairs of x and y. */
  coords: number[]
  triangles: number[]
  refine(): void
  getMaxError(): number
}

// The package has no types, and a plain import loses its default export in the CommonJS build.
const { default: Delatin } = createRequire(import.meta.url)('delatin') as {
  default: new (heights: ArrayLike<number>, width: number, height: number) => Net
}

/** How far the top may lie from the height field, as a share of the depth. */
const TOLERANCES: Record<Quality, number> = { draft: 0.01, standard: 0.004, fine: 0.0015 }
/** A top that is all grain stops here, short of its tolerance. */
const MOST_TRIANGLES = 3_000_000
const MOST_EDGE_CELLS = 400_000

/** Garland and Heckbert's greedy Delaunay insertion. Returns the triangles' corners as pixels, anticlockwise. */
function triangulate(levels: ArrayLike<number>, { width, height }: Size, tolerance: number): number[] {
  const net = new Delatin(levels, width, height)
  while (net.getMaxError() > (net.triangles.length < 3 * MOST_TRIANGLES ? tolerance : 1)) net.refine()
  return net.triangles.map((point) => net.coords[2 * point + 1] * width + net.coords[2 * point])
}

/** Walls stand on whichever vertices the top has on the frame, and the underside is a fan from the middle. */
function closeRectangle(builder: Builder, levels: Image, tolerance: number): void {
  const { width, height, data } = levels
  const corners = triangulate(data, levels, tolerance)
  const middle: Point = [0, data.length - 1, 0.5]
  const onFrame = (a: number, b: number): boolean =>
    [0, width - 1].some((x) => a % width === x && b % width === x) ||
    Math.max(a, b) < width ||
    Math.min(a, b) >= (height - 1) * width
  for (let at = 0; at < corners.length; at += 3) {
    builder.face(builder.top(corners[at]), builder.top(corners[at + 1]), builder.top(corners[at + 2]))
    for (let edge = 0; edge < 3; edge++) {
      const from = corners[at + edge]
      const to = corners[at + ((edge + 1) % 3)]
      if (!onFrame(from, to)) continue
      builder.wall([from], [to])
      builder.face(builder.underside(to), builder.underside(from), builder.underside(...middle))
    }
  }
}

/**
 * The cells that the footprint's edge crosses are cut by marching squares. The rest is triangulated with a spike at
 * each corner of those cells: that makes the corners vertices, and so the cells faces, of the top and of the underside alike.
 */
function closeFootprint(builder: Builder, levels: Image, { width, data: inset }: Image, tolerance: number): void {
  const cornersOf = (cell: number): number[] => [cell, cell + width, cell + width + 1, cell + 1]
  const crossed = new Set<number>()
  for (let cell = 0; cell + width + 1 < inset.length; cell++) {
    const on = inset[cell] > 0
    if (inset[cell + 1] > 0 !== on || inset[cell + width] > 0 !== on || inset[cell + width + 1] > 0 !== on)
      crossed.add(cell)
    if (crossed.size > MOST_EDGE_CELLS)
      throw new InputError('The outline is too intricate to cut out. Add a margin, or choose a smaller size.')
  }

  const pointOf = ([on, off]: Vertex<number>): Point =>
    off === undefined ? [on] : [on, off, clamp(inset[on] / (inset[on] - inset[off]), 0.05, 0.95)]
  for (const cell of crossed) {
    const polygon = partInside(cornersOf(cell), (corner) => inset[corner] > 0).map(pointOf)
    const [top, underside] = [builder.top, builder.underside].map((side) => polygon.map((point) => side(...point)))
    polygon.forEach((point, index) => {
      const next = polygon[(index + 1) % polygon.length]
      if (point.length > 1 && next.length > 1) builder.wall(point, next)
      if (index < 2) return
      builder.face(top[0], top[index - 1], top[index])
      builder.face(underside[0], underside[index], underside[index - 1])
    })
  }

  for (const side of [builder.top, builder.underside]) {
    const spiked = new Float64Array(inset.length)
    const random = uniform(0)
    if (side === builder.top) for (let at = 0; at < inset.length; at++) if (inset[at] > 0) spiked[at] = levels.data[at]
    for (const cell of crossed) for (const corner of cornersOf(cell)) spiked[corner] = 1e9 * (1 + random())
    const corners = triangulate(spiked, levels, tolerance)
    for (let at = 0; at < corners.length; at += 3) {
      const three = corners.slice(at, at + 3)
      const cell = Math.floor(Math.min(...three) / width) * width + Math.min(...three.map((pixel) => pixel % width))
      const isCut = crossed.has(cell) && three.every((pixel) => cornersOf(cell).includes(pixel))
      if (isCut || !three.every((pixel) => inset[pixel] > 0)) continue
      const [a, b, c] = (side === builder.top ? three : three.reverse()).map((pixel) => side(pixel))
      builder.face(a, b, c)
    }
  }
}

/** In millimetres: x runs right, y up the picture, and z from the underside toward the viewer. */
export function solidOf(piece: Piece, quality: Quality = 'standard'): Mesh {
  const builder = builderOf(piece)
  if (piece.footprint) closeFootprint(builder, piece.levels, piece.footprint, TOLERANCES[quality])
  else closeRectangle(builder, piece.levels, TOLERANCES[quality])
  return builder.finish()
}

/** How many parts of a solid do not touch, by union-find over its vertices. */
export function countBodies({ positions, triangles }: Mesh): number {
  const parents = new Int32Array(positions.length / 3).map((_, vertex) => vertex)
  const rootOf = (vertex: number): number => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]]
    return vertex
  }
  triangles.forEach((vertex, corner) => (parents[rootOf(vertex)] = rootOf(triangles[corner - (corner % 3)])))
  return parents.filter((parent, vertex) => parent === vertex).length
}
