import { readFileSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { decode, encode } from '@msgpack/msgpack'
import { Uint8ArrayWriter } from '@zip.js/zip.js'
import * as fc from 'fast-check'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { indexClip } from '../../src/engine/media/clip'
import { encodeGlb } from '../../src/engine/media/gltf'
import { decodeLook, encodeLook } from '../../src/engine/media/look'
import { readMesh } from '../../src/engine/media/mesh-files'
import { encodeObj } from '../../src/engine/media/obj'
import { toImage } from '../../src/engine/media/picture'
import { readPicture } from '../../src/engine/media/read-picture'
import { encodeStl } from '../../src/engine/media/stl'
import { encode3mf } from '../../src/engine/media/three-mf'
import { writePicture } from '../../src/engine/media/write-picture'
import { entriesOf } from '../../src/engine/media/zip'
import { unpackProject } from '../../src/engine/service/project/archive'
import { masksOf, sourcesInUse } from '../../src/shared/layers'
import { Project } from '../../src/shared/project'
import { randomLook, scene } from '../looks/support'
import { box } from '../relief/support'
import { temporaryFolder } from '../support/folder'
import { ffmpeg, needsFfmpeg } from '../video/support'
import { fuzz, mutantsOf, sealedLook, variantsOf, zipOf } from './mutations'

const brick = box([0, 0, 0], [3, 2, 1]).finish()
const ply = (format, last) =>
  `ply\nformat ${format} 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n` +
  `element ${last} 1\nproperty list int int vertex_indices\nend_header\n`
const corners = Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer)
const GLTF = {
  asset: { version: '2.0' },
  scene: 0,
  scenes: [{ nodes: [0] }],
  nodes: [
    { children: [1, 2], scale: [1, 2, 3] },
    { mesh: 0, children: [] },
    { mesh: 0, rotation: [0, 0, 0, 1] },
  ],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, mode: 4 }] }],
  accessors: [
    { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' },
    {
      componentType: 5121,
      count: 3,
      type: 'SCALAR',
      sparse: { count: 2, indices: { bufferView: 1, componentType: 5121 }, values: { bufferView: 1 } },
    },
  ],
  bufferViews: [
    { buffer: 0, byteLength: 36, byteStride: 12 },
    { buffer: 0, byteOffset: 36, byteLength: 2 },
  ],
  buffers: [{ byteLength: 38, uri: `data:;base64,${Buffer.concat([corners, Buffer.of(1, 2)]).toString('base64')}` }],
}
const MODEL = `<model><resources><object id="1"><mesh><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="1" z="0"/>
  <triangle v1="0" v2="1" v3="2"/></mesh></object><object id="2"><component objectid="1" transform="1 0 0 0 1 0 0 0 1 4 5 6"/>
  <component objectid="1"/></object></resources><build><item objectid="2"/></build></model>`
const as3mf = (model) => zipOf({ '3D/3dmodel.model': model }, { level: 0 })

test.each([
  ['a.obj', encodeObj(brick)],
  ['binary.stl', encodeStl(brick)],
  [
    'text.stl',
    'solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1e0 0\nendloop\nendfacet\nendsolid',
  ],
  ['text.ply', `${ply('ascii', 'face')}0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n`],
  [
    'binary.ply',
    Buffer.concat([
      Buffer.from(ply('binary_little_endian', 'tristrips')),
      corners,
      Buffer.from(Int32Array.of(3, 0, 1, 2).buffer),
    ]),
  ],
  ['a.glb', await encodeGlb(brick)],
  ['a.gltf', GLTF, variantsOf, JSON.stringify],
  ['zip.3mf', await encode3mf(brick)],
  ['model.3mf', MODEL, mutantsOf, as3mf],
])('a changed %s is a sound mesh or is refused', async (name, sound, change = mutantsOf, write = (bytes) => bytes) => {
  const read = async (input) => {
    const { positions, triangles } = await readMesh(name, Buffer.from(await write(input)))
    expect(positions.every(Number.isFinite) && triangles.every((corner) => 3 * corner < positions.length)).toBe(true)
  }
  await read(sound)
  await fuzz(change(sound), name, read)
})

test('a look that is changed under a right checksum has sound weights or is refused', async () => {
  const body = encodeLook(randomLook(true)).subarray(48)
  const bodies = fc.oneof(
    mutantsOf(body),
    variantsOf(decode(body)).map((look) => encode(look)),
  )
  expect(decodeLook(sealedLook(body)).name).toBe('Random')
  await fuzz(bodies, 'a.look', (changed) => {
    const { stages } = decodeLook(sealedLook(changed), 'a.look')
    expect(stages.every(({ weights }) => weights.every((matrix) => matrix.every(Number.isFinite)))).toBe(true)
  })
})

test.each([1, 2, 3])('a changed project of version %i opens whole or is refused', async (version) => {
  const path = temporaryFolder()('a.impasto')
  const file = readFileSync(fileURLToPath(new URL(`../fixtures/projects/version-${version}.impasto`, import.meta.url)))
  const parts = {}
  for (const entry of await entriesOf(file, { entries: 100, bytes: 1e7 }, ''))
    parts[entry.filename] = await entry.getData(new Uint8ArrayWriter())
  const documents = variantsOf(JSON.parse(Buffer.from(parts['project.json']).toString()))
  const open = async (input) => {
    writeFileSync(
      path,
      Buffer.isBuffer(input) ? input : await zipOf({ ...parts, 'project.json': JSON.stringify(input) }, { level: 0 }),
    )
    const written = new Set()
    const project = await unpackProject(path, { write: (entry) => written.add(entry) })
    expect(Project.parse(project)).toEqual(project)
    expect(masksOf(project).every((id) => written.has(`masks/${id}.png`))).toBe(true)
    expect(sourcesInUse(project).every((id) => Object.hasOwn(project.sources, id))).toBe(true)
  }
  await fuzz(fc.oneof(mutantsOf(file), documents, documents), 'a.impasto', open, 25)
})

test.each(['jpg', 'png', 'tif', 'webp'])(
  'a .%s with a changed profile or metadata is saved again or is refused',
  async (format) => {
    const at = temporaryFolder()
    const { icc } = await sharp(
      await sharp({ create: { width: 1, height: 1, channels: 3, background: 'red' } })
        .withIccProfile('p3')
        .png()
        .toBuffer(),
    ).metadata()
    const fields = { Artist: 'A <b>', Copyright: 'C', DateTimeOriginal: '2020:01:02 03:04:05', FNumber: '28/10' }
    const metadata = { fields, position: { latitude: 50, longitude: -4 } }
    await writePicture(at(`sound.${format}`), { ...scene(8, 8), profile: icc, density: 300, metadata }, true)
    await fuzz(
      mutantsOf(readFileSync(at(`sound.${format}`))),
      'changed',
      async (bytes) => {
        const picture = await readPicture('changed', {}, bytes)
        // A header may now claim any size within the limit.
        if (picture.width * picture.height > 1e4) return
        expect(toImage(picture).data.every(Number.isFinite)).toBe(true)
        await writePicture(at(`out.${format}`), picture, true)
      },
      40,
    )
  },
)

test.for(['mp4', 'mkv', 'gif'])('a changed .%s has frames in order or is refused', async (format, context) => {
  needsFfmpeg(context)
  const at = temporaryFolder()
  const [sound, path] = [at(`sound.${format}`), at(`changed.${format}`)]
  ffmpeg(
    '-f lavfi -i testsrc2=s=16x16:r=5:d=1 -bitexact -metadata',
    'title=matches no streams [error] partial file',
    sound,
  )
  const read = async (bytes) => {
    writeFileSync(path, bytes)
    const { width, height, timescale, times } = await indexClip(path, { rate: 24 })
    expect([width, height, timescale, times.length].every((count) => Number.isInteger(count) && count > 0)).toBe(true)
    expect(times.every((time, index) => Number.isSafeInteger(time) && !(time <= times[index - 1]))).toBe(true)
  }
  await read(readFileSync(sound))
  await fuzz(mutantsOf(readFileSync(sound)), 'changed', read, 6)
})
