/** STL, binary and text. */
import { DAMAGED } from './files'
import { checkCount, facesOf, MeshCollector, MeshFault, type Mesh } from './mesh'
import { Words } from './words'

const [HEADER, FACET] = [84, 50]

const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length)

function parseText(bytes: Buffer): Mesh {
  const [words, mesh] = [new Words(bytes), new MeshCollector()]
  let ended = false
  while (words.more()) {
    ended ||= words.sees('endsolid')
    if (words.takes('solid') || words.takes('endsolid')) words.skipLine()
    else if (!words.takes('vertex')) words.skipWord()
    else {
      ended = false
      mesh.vertex(words.numberOnLine(), words.numberOnLine(), words.numberOnLine())
      if (mesh.vertices % 3 === 0) mesh.triangle(mesh.vertices - 3, mesh.vertices - 2, mesh.vertices - 1)
    }
  }
  if (!ended || mesh.vertices % 3 !== 0) throw new MeshFault(DAMAGED)
  return mesh.finish()
}

export function parseStl(bytes: Buffer): Mesh {
  const count = bytes.length >= HEADER ? bytes.readUInt32LE(HEADER - 4) : Infinity
  // Binary files often begin with "solid" too, so the length decides.
  if (bytes.length < HEADER + FACET * count) {
    if (/^\W*solid/i.test(bytes.toString('latin1', 0, HEADER))) return parseText(bytes)
    throw new MeshFault(DAMAGED)
  }
  checkCount(count)
  const [view, positions, triangles] = [viewOf(bytes), new Float32Array(9 * count), new Uint32Array(3 * count)]
  for (let facet = 0; facet < count; facet++) {
    for (let index = 0; index < 9; index++)
      positions[9 * facet + index] = view.getFloat32(HEADER + FACET * facet + 12 + 4 * index, true)
  }
  for (let corner = 0; corner < triangles.length; corner++) triangles[corner] = corner
  return { positions, triangles }
}

export function encodeStl(mesh: Mesh): Buffer {
  const { positions, triangles } = mesh
  const [bytes, normals] = [Buffer.alloc(HEADER + (FACET * triangles.length) / 3), facesOf(mesh).faceNormals]
  const view = viewOf(bytes)
  bytes.write('Impasto relief, in millimetres')
  bytes.writeUInt32LE(triangles.length / 3, HEADER - 4)
  for (let at = 0, facet = HEADER; at < triangles.length; at += 3, facet += FACET) {
    for (let axis = 0; axis < 3; axis++) {
      view.setFloat32(facet + 4 * axis, normals[at + axis], true)
      for (let corner = 0; corner < 3; corner++)
        view.setFloat32(facet + 12 * (corner + 1) + 4 * axis, positions[3 * triangles[at + corner] + axis], true)
    }
  }
  return bytes
}
