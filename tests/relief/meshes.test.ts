import { readFileSync, writeFileSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js'
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js'
import { expect, test } from 'vitest'
import { boxOf, facesOf } from '../../src/engine/media/mesh'
import { readMesh, writeMesh } from '../../src/engine/media/mesh-files'
import { InputError } from '../../src/shared/errors'
import { temporaryFolder } from '../support/folder'
import { box } from './support'

const cornersOf = ({ positions, triangles }) => [...triangles].flatMap((n) => [...positions.subarray(3 * n, 3 * n + 3)])
function read(name, ...parts) {
  const path = isAbsolute(name) ? name : temporaryFolder()(name)
  writeFileSync(path, Buffer.concat(parts.map((part) => Buffer.from(part))))
  return readMesh(path)
}

const SQUARE = [0, 0, 0, 2, 0, 0, 2, 1, 0, 0, 0, 0, 2, 1, 0, 0, 1, 0]
const brick = box([0.1, 1 / 3, 0], [123.456, 7, 1e-3]).finish()

test.each(['stl', 'obj', '3mf'])('a mesh comes back from %s bit for bit', async (format) => {
  const path = temporaryFolder()(`brick.${format}`)
  await writeMesh(path, brick)
  expect(cornersOf(await readMesh(path))).toEqual(cornersOf(brick))
})

test('a GLB is in metres, to this reader and to another', async () => {
  const path = temporaryFolder()('brick.glb')
  await writeMesh(path, brick)
  expect(boxOf(await readMesh(path)).extents[0]).toBeCloseTo(0.123456, 6)
  const [{ geometry, scale }] = (await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(path)).buffer, '')).scene
    .children
  expect([geometry.attributes.position.array, scale.x]).toEqual([brick.positions, 0.001])
})

test('OBJ: polygons, slashes, negative numbers, exponents, comments and continued lines', async () => {
  const text =
    '\ufeffv 0 0 0\r\nvn 0 0 1\nvt 0 0\n# v 9 9 9\nv +2e0 0. -0 1 1 1\n v 2.0\t1 0\nv 0 .1E1 0\nf 1/1/1 2//1 \\\n -2 -1 # quad'
  expect(cornersOf(await read('a.OBJ', text)).map(Math.abs)).toEqual(SQUARE)
})

test('STL: text, and binary that begins with "solid"', async () => {
  const facet = (start) => [0, 3, 6].map((n) => `VERTEX ${SQUARE.slice(start + n, start + n + 3).join(' ')}\n`).join('')
  const text = [0, 9].map((start) => `facet normal 0 0 1\nouter loop\n${facet(start)}endloop\nendfacet\n`).join('')
  expect(cornersOf(await read('a.stl', `solid vertex\n${text}endsolid`))).toEqual(SQUARE)
  const body = [Uint32Array.of(1).buffer, Float32Array.of(0, 0, 1, ...SQUARE.slice(0, 9)).buffer, [0, 0]]
  expect(cornersOf(await read('a.stl', 'solid'.padEnd(80), ...body))).toEqual(SQUARE.slice(0, 9))
})

const ply = (format, type, faces) =>
  `ply\nformat ${format} 1.0\nelement vertex 4\n${['x', 'y', 'z', 'quality'].map((name) => `property ${type} ${name}\n`).join('')}${faces}\nend_header\n`
const POINTS = [0, 0, 0, 9, 2, 0, 0, 9, 2, 1, 0, 9, 0, 1, 0, 9]

test('PLY: text, big-endian, and strips', async () => {
  const faces = 'element face 1\nproperty list uchar uchar vertex_indices'
  expect(cornersOf(await read('a.ply', ply('ascii', 'float', faces), `${POINTS.join(' ')}\n4 0 1 2 3`))).toEqual(SQUARE)
  const doubles = Buffer.from(Float64Array.from(POINTS).buffer).swap64()
  expect(cornersOf(await read('a.ply', ply('binary_big_endian', 'double', faces), doubles, [4, 0, 1, 2, 3]))).toEqual(
    SQUARE,
  )
  const header = ply('binary_little_endian', 'float', 'element tristrips 1\nproperty list int int vertex_indices')
  const strips = await read(
    'a.ply',
    header,
    Float32Array.from(POINTS).buffer,
    Int32Array.of(8, 0, 1, 3, 2, -1, 0, 1, 2).buffer,
  )
  expect([...facesOf(strips).faceNormals].filter(Boolean)).toEqual([1, 1, 1])
})

const gltf = (uri, more = {}) =>
  JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [
      { translation: [0, 0, 5], children: [1] },
      { mesh: 0, scale: [3, 1, 1] },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ normalTexture: { index: 0 } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'absent.png' }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: 'VEC3' }],
    bufferViews: [{ buffer: 0, byteLength: 72 }],
    buffers: [{ uri, byteLength: 72 }],
    ...more,
  })

test('glTF: nested nodes, buffers inside or beside it, and missing textures', async () => {
  const [path, points] = [temporaryFolder(), Buffer.from(Float32Array.from(SQUARE).buffer)]
  writeFileSync(path('my points.bin'), points)
  for (const uri of ['my%20points.bin', `data:application/octet-stream;base64,${points.toString('base64')}`])
    expect(boxOf(await read(path('a.gltf'), gltf(uri)))).toMatchObject({ low: [0, 0, 5], high: [6, 1, 5] })
  // Contents that were handed over have no folder.
  await expect(readMesh(path('a.gltf'), Buffer.from(gltf('my%20points.bin')))).rejects.toThrow('it needs my points.bin')
})

async function zipOf(parts) {
  const zip = new ZipWriter(new Uint8ArrayWriter())
  for (const [name, text] of Object.entries(parts)) await zip.add(name, new TextReader(text))
  return zip.close()
}
const assembly = (component) =>
  `<model><resources><object id="1"><components><component ${component}/></components></object></resources>
  <build><item objectid="1" transform="2 0 0 0 1 0 0 0 1 0 0 7"/></build></model>`

test('3MF: components in other parts, each with its transform', async () => {
  const bytes = await zipOf({
    '3D/3dmodel.model': assembly('p:path="/3D/part.model" objectid="4" transform="1 0 0 0 1 0 0 0 1 1 0 0"'),
    '3D/part.model': `<model><resources><object id="4"><mesh><vertices><vertex x="0" y="0" z="0"/><vertex z='0' y='0' x='1'/>
      <vertex x="0" y="1" z="0"/></vertices><triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh></object></resources></model>`,
  })
  expect(cornersOf(await read('a.3mf', bytes))).toEqual([2, 0, 7, 4, 0, 7, 2, 1, 7])
})

const FACES = 'property list uchar int vertex_indices'
test.each([
  ['a.obj', '# nothing', 'holds no triangles'],
  ['a.obj', 'v 0 0 0\nv 1 0 0', 'points but no faces'],
  ['a.obj', 'v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3', 'vertex 2 has a coordinate'],
  ['a.obj', 'v 0 0 0\nv 1 0\nv 0 1 0\nf 1 2 3', 'vertex 2 has a coordinate'],
  ['a.obj', 'v 0 0 0\nf 1 2 3', 'names a vertex'],
  ['a.obj', 'v 0 0 0\nf 0 x 1', 'damaged'],
  ['a.stl', 'solid a\nfacet\nouter loop\nvertex 0 0 0\n', 'cut short'],
  ['a.stl', 'x'.repeat(200), 'cut short'],
  ['a.ply', `${ply('binary_little_endian', 'float', `element face 1\n${FACES}`)}abc`, 'cut short'],
  ['a.ply', ply('ascii', 'float', `element face 10000001\n${FACES}`), 'limit of 10 million'],
  ['a.glb', 'glTF and no more of it', 'damaged'],
  ['a.gltf', gltf('../points.bin'), 'not in its folder'],
  ['a.gltf', gltf('absent.bin'), 'no such file'],
  ['a.gltf', gltf('a.bin', { extensionsRequired: ['KHR_draco_mesh_compression'] }), 'compressed'],
  ['a.3mf', 'not a zip', 'damaged'],
  ['a.3mf', zipOf({ '3D/3dmodel.model': assembly('objectid="1"') }), 'damaged'],
])('a bad %s is refused (%#)', async (name, contents, reason) => {
  const reading = read(name, await contents)
  await expect(reading).rejects.toThrow(reason)
  await expect(reading).rejects.toBeInstanceOf(InputError)
})
