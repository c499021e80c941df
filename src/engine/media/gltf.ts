/** glTF 2, as text or binary: the triangles of its scene, in their rest pose. */
import { Document, Logger, NodeIO, type GLTF, type JSONDocument, type Primitive } from '@gltf-transform/core'
import { checkCount, MeshCollector, MeshFault, type Mesh } from './mesh'

/** Gives the contents of a file that a .gltf names, by its path from that file's folder. */
export type ReadBeside = (path: string) => Promise<Buffer>

const [TRIANGLES, STRIP, FAN] = [4, 5, 6]
const COMPRESSIONS = /draco|meshopt/

const io = new NodeIO().setLogger(new Logger(Logger.Verbosity.SILENT))

/** The two chunks of a .glb, or the text of a .gltf. */
function unpack(bytes: Buffer): JSONDocument {
  const parse = (text: Buffer): GLTF.IGLTF => JSON.parse(new TextDecoder().decode(text)) as GLTF.IGLTF
  if (bytes.toString('latin1', 0, 4) !== 'glTF') return { json: parse(bytes), resources: {} }
  if (bytes.readUInt32LE(8) > bytes.length) throw new RangeError('Shorter than its header says')
  const end = 20 + bytes.readUInt32LE(12)
  return { json: parse(bytes.subarray(20, end)), resources: { '@glb.bin': new Uint8Array(bytes.subarray(end + 8)) } }
}

async function documentOf(bytes: Buffer, readBeside: ReadBeside): Promise<Document> {
  const { json, resources } = unpack(bytes)
  if (json.extensionsRequired?.some((name) => COMPRESSIONS.test(name)))
    throw new MeshFault('its geometry is compressed. Export it without Draco or meshopt compression')
  for (const { count } of json.accessors ?? []) checkCount(count / 3)
  for (const { uri } of json.buffers ?? [])
    if (uri && !uri.startsWith('data:')) resources[uri] = new Uint8Array(await readBeside(decodeURIComponent(uri)))
  // Only geometry is wanted, so textures need not be there and no extension need be understood.
  for (const { primitives } of json.meshes ?? []) for (const primitive of primitives) delete primitive.material
  const bare = { ...json, images: [], textures: [], materials: [], extensionsUsed: [], extensionsRequired: [] }
  return io.readJSON({ json: bare, resources })
}

function meshOf(primitive: Primitive): Mesh {
  const [mesh, points, point] = [new MeshCollector(), primitive.getAttribute('POSITION'), [0, 0, 0]]
  for (let index = 0; points && index < points.getCount(); index++) {
    points.getElement(index, point)
    mesh.vertex(point[0], point[1], point[2])
  }
  const indices = primitive.getIndices()?.getArray() as ArrayLike<number> | undefined
  const corners = indices ?? new Uint32Array(mesh.vertices).map((_, index) => index)
  if (primitive.getMode() === STRIP) mesh.strip(corners)
  if (primitive.getMode() === FAN) mesh.fan(corners)
  if (primitive.getMode() === TRIANGLES)
    for (let at = 2; at < corners.length; at += 3) mesh.triangle(corners[at - 2], corners[at - 1], corners[at])
  return mesh.finish()
}

export async function parseGltf(bytes: Buffer, readBeside: ReadBeside): Promise<Mesh> {
  const [root, whole] = [(await documentOf(bytes, readBeside)).getRoot(), new MeshCollector()]
  ;(root.getDefaultScene() ?? root.listScenes().at(0))?.traverse((node) => {
    for (const primitive of node.getMesh()?.listPrimitives() ?? [])
      whole.place(meshOf(primitive), node.getWorldMatrix(), 4)
  })
  return whole.finish()
}

/** glTF measures in metres, so the node scales the millimetres. */
export async function encodeGlb({ positions, triangles }: Mesh): Promise<Buffer> {
  const document = new Document()
  const buffer = document.createBuffer()
  const [points, corners] = [positions, triangles].map((values) =>
    document.createAccessor().setBuffer(buffer).setArray(values.slice()),
  )
  const plaster = document.createMaterial('Plaster').setMetallicFactor(0).setBaseColorFactor([0.8, 0.78, 0.72, 1])
  const primitive = document.createPrimitive().setAttribute('POSITION', points.setType('VEC3')).setIndices(corners)
  const mesh = document.createMesh().addPrimitive(primitive.setMaterial(plaster))
  const node = document.createNode('Relief').setMesh(mesh).setScale([0.001, 0.001, 0.001])
  document.getRoot().setDefaultScene(document.createScene().addChild(node))
  return Buffer.from(await io.writeBinary(document))
}
