/** glTF 2, as text or binary: the triangles of its scene, in their rest pose. */
import { Document, Logger, NodeIO, type GLTF, type JSONDocument, type Node, type Primitive } from '@gltf-transform/core'
import { DAMAGED } from './files'
import { checkCount, costOf, MeshCollector, MeshFault, type Mesh } from './mesh'

/** Gives the contents of a file that a .gltf names, by its path from that file's folder. */
export type ReadBeside = (path: string) => Promise<Buffer>

const [TRIANGLES, STRIP, FAN] = [4, 5, 6]
const MOST_BYTES = 2e9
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

/** Only geometry is wanted, so textures need not be there, no extension need be understood, and no other array is built. */
function geometryOf({
  asset,
  scene,
  scenes,
  nodes,
  meshes,
  accessors = [],
  bufferViews,
  buffers,
}: GLTF.IGLTF): GLTF.IGLTF {
  const places = new Map<number, number>()
  const kept = (index?: number): number | undefined =>
    index === undefined ? index : places.getOrInsert(index, places.size)
  const bare = ({ attributes, indices, mode }: GLTF.IMeshPrimitive): GLTF.IMeshPrimitive[] =>
    'POSITION' in attributes
      ? [{ attributes: { POSITION: kept(attributes.POSITION) as number }, indices: kept(indices), mode }]
      : []
  return {
    ...{ asset, scene, scenes, bufferViews, buffers },
    nodes: nodes?.map((node) => ({ ...node, skin: undefined, camera: undefined })),
    meshes: meshes?.map(({ primitives }) => ({ primitives: primitives.flatMap(bare) })),
    accessors: Array.from(places.keys(), (index) => accessors[index]),
  }
}

async function documentOf(bytes: Buffer, readBeside: ReadBeside): Promise<Document> {
  const { json: whole, resources } = unpack(bytes)
  if (whole.extensionsRequired?.some((name) => COMPRESSIONS.test(name)))
    throw new MeshFault('its geometry is compressed. Export it without Draco or meshopt compression')
  const json = geometryOf(whole)
  const counts = (json.accessors ?? []).flatMap(({ count, sparse }) => [count, sparse?.count ?? 0])
  counts.forEach((count) => checkCount(count / 3))
  let held = bytes.length
  for (const { uri } of json.buffers ?? []) {
    if (!uri || uri.startsWith('data:') || uri in resources) continue
    resources[uri] = new Uint8Array(await readBeside(decodeURIComponent(uri)))
    if ((held += resources[uri].length) > MOST_BYTES) throw new MeshFault('its buffers are larger than 2 GB')
  }
  // An array may claim any length, and is made that long before it is filled.
  if (!(counts.reduce((sum, count) => sum + Math.abs(count), 0) <= 4 * held)) throw new MeshFault(DAMAGED)
  return io.readJSON({ json, resources })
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

function costOfPrimitive(primitive: Primitive): number {
  const vertices = primitive.getAttribute('POSITION')?.getCount() ?? 0
  const corners = primitive.getIndices()?.getCount() ?? vertices
  return costOf(vertices, primitive.getMode() > TRIANGLES ? 3 * corners : corners)
}

export async function parseGltf(bytes: Buffer, readBeside: ReadBeside): Promise<Mesh> {
  const [root, whole] = [(await documentOf(bytes, readBeside)).getRoot(), new MeshCollector()]
  const eachPrimitive = (visit: (primitive: Primitive, node: Node) => void): unknown =>
    (root.getDefaultScene() ?? root.listScenes().at(0))?.traverse((node) =>
      node
        .getMesh()
        ?.listPrimitives()
        .forEach((primitive) => visit(primitive, node)),
    )
  // Any number of nodes may show one mesh, so they are counted before one is placed.
  let cost = 0
  eachPrimitive((primitive) => checkCount((cost += costOfPrimitive(primitive))))
  eachPrimitive((primitive, node) => whole.place(meshOf(primitive), node.getWorldMatrix(), 4))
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
