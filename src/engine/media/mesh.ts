/** Triangle meshes, and what all their readers share. */
import { DAMAGED } from './files'

export interface Mesh {
  /** Triples of x, y and z. */
  positions: Float32Array
  /** Triples of vertex numbers, anticlockwise seen from outside. */
  triangles: Uint32Array
}

const MAX_TRIANGLES = 10_000_000

/** Why a file is no mesh, as the end of a sentence. */
export class MeshFault extends Error {}

export function checkCount(triangles: number): void {
  if (triangles > MAX_TRIANGLES)
    throw new MeshFault(`it is over the limit of ${MAX_TRIANGLES / 1e6} million triangles. Decimate it first`)
}

/** What placing a mesh costs, as a count of triangles. An empty one costs something too. */
export const costOf = (vertices: number, corners: number): number => Math.max(1, vertices / 3, corners / 3)

/** A typed array with room for at least `length` entries. */
function withRoom<List extends Float32Array | Uint32Array>(list: List, length: number): List {
  if (length <= list.length) return list
  const larger = new (list.constructor as new (length: number) => List)(2 * length)
  larger.set(list)
  return larger
}

/** Gathers a mesh of unknown size in typed arrays, which hold millions of triangles in little memory. */
export class MeshCollector {
  vertices = 0
  corners = 0
  private positions = new Float32Array(0)
  private triangles = new Uint32Array(0)

  vertex(x: number, y: number, z: number): void {
    checkCount(this.vertices / 3)
    const at = 3 * this.vertices++
    this.positions = withRoom(this.positions, at + 3)
    this.positions[at] = x
    this.positions[at + 1] = y
    this.positions[at + 2] = z
  }

  triangle(a: number, b: number, c: number): void {
    if (!(Math.min(a, b, c) >= 0 && Math.max(a, b, c) < 2 ** 32)) throw new MeshFault(DAMAGED)
    checkCount(this.corners / 3 + 1)
    this.triangles = withRoom(this.triangles, this.corners + 3)
    this.triangles[this.corners++] = a
    this.triangles[this.corners++] = b
    this.triangles[this.corners++] = c
  }

  /** A convex polygon. */
  fan(corners: ArrayLike<number>): void {
    for (let at = 2; at < corners.length; at++) this.triangle(corners[0], corners[at - 1], corners[at])
  }

  /** Each corner makes a triangle with the two before it. -1 starts anew. */
  strip(corners: ArrayLike<number>): void {
    for (let at = 0, run = 0; at < corners.length; at++) {
      run = corners[at] === -1 ? 0 : run + 1
      if (run >= 3) this.triangle(corners[at - 1 - (run & 1)], corners[at - 2 + (run & 1)], corners[at])
    }
  }

  /** Adds a whole mesh. `matrix` is four columns, of which the last is the translation, `stride` numbers apart. */
  place({ positions, triangles }: Mesh, matrix: ArrayLike<number>, stride: number): void {
    const first = this.vertices
    const moved = (at: number, axis: number): number =>
      matrix[axis] * positions[at] +
      matrix[stride + axis] * positions[at + 1] +
      matrix[2 * stride + axis] * positions[at + 2] +
      matrix[3 * stride + axis]
    for (let at = 0; at < positions.length; at += 3) this.vertex(moved(at, 0), moved(at, 1), moved(at, 2))
    for (let at = 0; at < triangles.length; at += 3)
      this.triangle(first + triangles[at], first + triangles[at + 1], first + triangles[at + 2])
  }

  finish(): Mesh {
    const triangles = this.triangles.subarray(0, this.corners)
    for (let at = 0; at < triangles.length; at++)
      if (triangles[at] >= this.vertices) throw new MeshFault('a face names a vertex that the file does not have')
    return { positions: this.positions.subarray(0, 3 * this.vertices), triangles }
  }
}

/** Each triangle's unit normal and area. One without area has a normal of zeros. */
export function facesOf({ positions, triangles }: Mesh): { faceNormals: Float32Array; areas: Float32Array } {
  const [faceNormals, areas] = [new Float32Array(triangles.length), new Float32Array(triangles.length / 3)]
  const edge = (at: number, corner: number, axis: number): number =>
    positions[3 * triangles[at + corner] + axis] - positions[3 * triangles[at] + axis]
  for (let at = 0; at < triangles.length; at += 3) {
    const x = edge(at, 1, 1) * edge(at, 2, 2) - edge(at, 1, 2) * edge(at, 2, 1)
    const y = edge(at, 1, 2) * edge(at, 2, 0) - edge(at, 1, 0) * edge(at, 2, 2)
    const z = edge(at, 1, 0) * edge(at, 2, 1) - edge(at, 1, 1) * edge(at, 2, 0)
    const length = Math.sqrt(x * x + y * y + z * z)
    if (length === 0) continue
    areas[at / 3] = length / 2
    faceNormals[at] = x / length
    faceNormals[at + 1] = y / length
    faceNormals[at + 2] = z / length
  }
  return { faceNormals, areas }
}

/** The least and the greatest x, y and z of the vertices in use. */
export function boxOf({ positions, triangles }: Mesh): { low: number[]; high: number[]; extents: number[] } {
  const [low, high] = [Infinity, -Infinity].map((bound) => [bound, bound, bound])
  for (let corner = 0; corner < triangles.length; corner++) {
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis], positions[3 * triangles[corner] + axis])
      high[axis] = Math.max(high[axis], positions[3 * triangles[corner] + axis])
    }
  }
  return { low, high, extents: high.map((bound, axis) => bound - low[axis]) }
}
