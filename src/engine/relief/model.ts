/** A mesh made ready to be seen from any side. It may be open, non-manifold or wound either way. */
import { boxOf, facesOf, type Mesh } from '../media/mesh'

export interface Model extends Mesh {
  faceNormals: Float32Array
  areas: Float32Array
  /** The triangles at vertex v are `faces[starts[v]]` up to `faces[starts[v + 1]]`. */
  starts: Uint32Array
  faces: Uint32Array
}

/** Centred and scaled to a unit cube, so that areas neither overflow nor vanish whatever the file's units. */
function normalised(mesh: Mesh): Float32Array {
  const { low, high, extents } = boxOf(mesh)
  const { positions } = mesh
  const extent = Math.max(...extents) || 1
  const result = new Float32Array(positions.length)
  for (let at = 0; at < result.length; at++) result[at] = (positions[at] - (low[at % 3] + high[at % 3]) / 2) / extent
  return result
}

/** Joins vertices that coincide, as STL never does and glTF does not along seams, and drops those not in use. */
function welded({ positions, triangles }: Mesh): Mesh {
  const kept = new Float32Array(positions.length + 3)
  const joined = new Uint32Array(triangles.length)
  const bits = new Int32Array(kept.buffer)
  // An open hash table of the kept vertices. A Map would stop short of the limit on triangles.
  const table = new Int32Array(2 ** Math.ceil(Math.log2(positions.length / 2))).fill(-1)
  let next = 0
  for (let corner = 0; corner < triangles.length; corner++) {
    // The vertex is tried in the next free place. Adding 0 makes -0 and 0 alike.
    let hash = 0
    for (let axis = 0; axis < 3; axis++) {
      kept[next + axis] = positions[3 * triangles[corner] + axis] + 0
      hash = Math.imul(hash ^ bits[next + axis] ^ (bits[next + axis] >>> 16), 0x85ebca6b)
    }
    let slot = (hash ^ (hash >>> 15)) & (table.length - 1)
    for (let at = table[slot]; at >= 0; at = table[(slot = (slot + 1) & (table.length - 1))])
      if (bits[at] === bits[next] && bits[at + 1] === bits[next + 1] && bits[at + 2] === bits[next + 2]) break
    if (table[slot] < 0) [table[slot], next] = [next, next + 3]
    joined[corner] = table[slot] / 3
  }
  return { positions: kept.subarray(0, next), triangles: joined }
}

export function modelOf(mesh: Mesh): Model {
  const joined = welded(mesh)
  const model = { ...joined, positions: normalised(joined) }
  const { positions, triangles } = model
  const starts = new Uint32Array(positions.length / 3 + 1)
  const faces = new Uint32Array(triangles.length)
  for (let corner = 0; corner < triangles.length; corner++) starts[triangles[corner]]++
  for (let vertex = 1; vertex < starts.length; vertex++) starts[vertex] += starts[vertex - 1]
  for (let corner = 0; corner < triangles.length; corner++) faces[--starts[triangles[corner]]] = corner / 3
  return { ...model, ...facesOf(model), starts, faces }
}

const CREASE = Math.cos(Math.PI / 4)
const COPLANAR = 1 - 1e-6
/** The hub of a fan may have thousands of triangles, and a sample of them serves. */
const MOST_NEIGHBOURS = 48

/**
 * Stores the unit normal at one corner of a triangle: the mean by area of the faces there that meet it at less than 45
 * degrees, however they are wound. Returns whether the corner lies on a plane face, which a small fillet may not bend.
 */
export function storeCornerNormal(model: Model, face: number, corner: number, normals: Float64Array): boolean {
  const { faceNormals: all, areas, starts, faces, triangles } = model
  const vertex = triangles[3 * face + corner]
  const step = Math.ceil((starts[vertex + 1] - starts[vertex]) / MOST_NEIGHBOURS)
  const own = 3 * face
  let x = 0
  let y = 0
  let z = 0
  let smoothArea = 0
  let planeArea = 0
  for (let next = starts[vertex]; next < starts[vertex + 1]; next += step) {
    const at = 3 * faces[next]
    const cosine = all[own] * all[at] + all[own + 1] * all[at + 1] + all[own + 2] * all[at + 2]
    if (Math.abs(cosine) <= CREASE) continue
    const area = areas[faces[next]]
    const weight = cosine < 0 ? -area : area
    x += weight * all[at]
    y += weight * all[at + 1]
    z += weight * all[at + 2]
    smoothArea += area
    if (Math.abs(cosine) > COPLANAR) planeArea += area
  }
  const plane = planeArea >= 0.8 * smoothArea
  const scale = 1 / Math.sqrt(x * x + y * y + z * z)
  normals[3 * corner] = plane ? all[own] : x * scale
  normals[3 * corner + 1] = plane ? all[own + 1] : y * scale
  normals[3 * corner + 2] = plane ? all[own + 2] : z * scale
  return plane
}
