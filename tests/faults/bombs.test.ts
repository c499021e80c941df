import { readdirSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { decodeLook } from '../../src/engine/media/look'
import { readMesh } from '../../src/engine/media/mesh-files'
import { openProject } from '../../src/engine/service/project/archive'
import { Assets } from '../../src/engine/service/project/assets'
import { temporaryFolder } from '../support/folder'
import { sealedLook, zipOf } from './mutations'

const refusal = (words) => ({ name: 'InputError', message: expect.stringMatching(words) })
const [LOCAL, CENTRAL] = [Buffer.from('PK\x03\x04'), Buffer.from('PK\x01\x02')]

/** A zip of one entry, whose headers give this as its unpacked size. */
function claiming(size, zip) {
  zip.writeUInt32LE(size, zip.indexOf(LOCAL) + 22)
  zip.writeUInt32LE(size, zip.lastIndexOf(CENTRAL) + 24)
  return zip
}

/** A zip of one entry, listed this many times. */
function listing(count, zip) {
  const [start, end] = [zip.lastIndexOf(CENTRAL), Buffer.from(zip.subarray(-22))]
  const entry = zip.subarray(start, -22)
  for (const at of [8, 10]) end.writeUInt16LE(count, at)
  end.writeUInt32LE(count * entry.length, 12)
  return Buffer.concat([zip.subarray(0, start), ...Array(count).fill(entry), end])
}

const renamed = (name, zip) => Buffer.from(zip.toString('latin1').replaceAll('x'.repeat(name.length), name), 'latin1')

test.each([
  [
    'a.impasto',
    'project.json',
    JSON.stringify({
      format: 'impasto',
      version: 3,
      project: { sources: {}, photos: [], references: [], withSources: false },
    }),
  ],
  [
    'a.3mf',
    '3D/3dmodel.model',
    '<object id="1"><vertex x="0" y="0" z="0"/><triangle v1="0" v2="0" v3="0"/></object><build><item objectid="1"/></build>',
  ],
])('%s is refused if it would unpack too large, too often or elsewhere', async (name, entry, text) => {
  const at = temporaryFolder()
  const open = (bytes) => {
    writeFileSync(at(name), bytes)
    return name === 'a.3mf' ? readMesh(at(name)) : openProject(at(name), new Assets(at('inside', 'assets')))
  }
  const zip = (more = '', others = {}) =>
    zipOf({ [entry]: text + more, ...others }, { dataDescriptor: false, zip64: false })
  await open(await zip())

  await expect(open(claiming(2.1e9, await zip()))).rejects.toMatchObject(refusal('would unpack to over (2 GB|50 MB)'))
  await expect(open(claiming(1000, await zip(' '.repeat(5e6))))).rejects.toMatchObject(refusal('damaged'))
  await expect(open(listing(60_000, await zip()))).rejects.toMatchObject(refusal('holds over [15]0,000 files'))
  for (const outside of ['../../escaped', '..\\..\\escaped', 'masks/../../escaped', at('escaped'), 'C:/escaped'])
    await expect(open(renamed(outside, await zip('', { ['x'.repeat(outside.length)]: 'a' })))).rejects.toMatchObject(
      refusal('unpack outside it'),
    )
  expect(readdirSync(at())).toEqual([name])
})

const TRIANGLE = '<object id="0"><vertex x="0" y="0" z="0"/><triangle v1="0" v2="0" v3="0"/></object>'
const tenfold = (_, level) => `<object id="${level + 1}">${`<component objectid="${level}"/>`.repeat(10)}</object>`
const model = (text) => zipOf({ '3D/3dmodel.model': text })
const gltf = (count, nodes) =>
  JSON.stringify({
    asset: { version: '2.0', generator: ' '.repeat(1e4) },
    scenes: [{ nodes: Array.from({ length: nodes }, (_, index) => index) }],
    nodes: Array(nodes).fill({ mesh: 0 }),
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ componentType: 5126, count, type: 'VEC3' }],
  })

test.each([
  [
    'components of components.3mf',
    () => model(`${TRIANGLE}${Array.from({ length: 12 }, tenfold).join('')}<build><item objectid="12"/></build>`),
    '10 million triangles',
  ],
  ['empty objects.3mf', () => model('<object/>'.repeat(200_000)), '100,000 objects'],
  ['nested tags.3mf', () => model('<a>'.repeat(1e6)), 'damaged'],
  ['unfilled array.gltf', () => gltf(29e6, 1), 'damaged'],
  ['many nodes.gltf', () => gltf(30_000, 2000), '10 million triangles'],
  [
    'endless list.ply',
    () => 'ply\nformat ascii 1.0\nelement face 1\nproperty list int int vertex_indices\nend_header\n2000000000 0',
    '10 million triangles',
  ],
])('a small file of %s does not become a huge mesh', async (name, make, words) => {
  await expect(readMesh(name, Buffer.from(await make()))).rejects.toMatchObject(refusal(words))
})

test('a look of lists within lists is refused before they are built', () => {
  const nested = Buffer.alloc(15e6, Buffer.of(0xdc, 0, 128))
  expect(() => decodeLook(sealedLook(nested))).toThrow('damaged')
})
