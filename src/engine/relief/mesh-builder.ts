/** Collects the vertices and triangles of a piece, each vertex once. */
import type { Mesh } from '../media/mesh'
import type { Piece } from './piece'

/** A pixel, or a share of the way from one to another. */
export type Point = [pixel: number, toward?: number, share?: number]
/** Gives the number of a point's vertex on one side of the solid. */
type Side = (...point: Point) => number

export interface Builder {
  top: Side
  underside: Side
  face(a: number, b: number, c: number): void
  /** Under the edge that runs anticlockwise from one point to the next. */
  wall(from: Point, to: Point): void
  finish(): Mesh
}

export function builderOf({ levels, width, length, base, depth }: Piece): Builder {
  const [positions, triangles]: number[][] = [[], []]
  const across = width / (levels.width - 1)
  const down = length / (levels.height - 1)
  const { data } = levels
  const sideOf = (heightAt: (level: number) => number): Side => {
    const onPixels = new Int32Array(data.length)
    const between = new Map<number, number>()
    const added = (pixel: number, toward: number, share: number): number => {
      const mix = (of: (at: number) => number): number => of(pixel) + share * (of(toward) - of(pixel))
      const x = mix((at) => at % levels.width)
      const y = mix((at) => Math.floor(at / levels.width))
      return positions.push(x * across, (levels.height - 1 - y) * down, heightAt(mix((at) => data[at]))) / 3
    }
    return (pixel, toward = pixel, share = 0) => {
      if (toward === pixel) return (onPixels[pixel] ||= added(pixel, pixel, 0)) - 1
      const key = pixel * data.length + toward
      if (!between.has(key)) between.set(key, added(pixel, toward, share))
      return (between.get(key) as number) - 1
    }
  }
  const top = sideOf((level) => base + depth * level)
  const underside = sideOf(() => 0)
  return {
    top,
    underside,
    face: (a, b, c) => triangles.push(a, b, c),
    wall(from, to) {
      triangles.push(top(...to), top(...from), underside(...from), top(...to), underside(...from), underside(...to))
    },
    finish: () => ({ positions: Float32Array.from(positions), triangles: Uint32Array.from(triangles) }),
  }
}
