import { existsSync, readFileSync } from 'node:fs'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { readMesh, writeMesh } from '../../src/engine/media/mesh-files'
import { writeMap } from '../../src/engine/media/write-map'
import { normalMapOf } from '../../src/engine/relief/tilts'
import { readSelection, readSource } from '../../src/engine/service/relief-sources'
import { impasto } from '../support/cli'
import { temporaryFolder } from '../support/folder'
import { largestDifference, load } from '../support/images'
import { at, box, dome, expectWatertight, field, reliefOf, shapeOfField } from './support'

async function studio() {
  const [path, { shape, outline }] = [temporaryFolder(), dome()]
  const maps = {
    'dome.png': normalMapOf(shape.normals),
    'outline.png': outline,
    'ridges.png': normalMapOf(shapeOfField(field(64, 64, (x, y) => Math.sin(x / 2) + Math.sin(y / 3))).normals),
    'left.png': field(96, 80, (x) => x < 30),
    'right.png': field(96, 80, (x) => x > 66),
    'corner.png': field(96, 80, (x, y) => x + y < 8),
    'black.png': field(96, 80, () => 0),
  }
  for (const [name, map] of Object.entries(maps)) await writeMap(path(name), map)
  return { path, relief: (line) => impasto(['relief', ...line.split(' ')], { cwd: path() }) }
}

test.each(['png', 'tiff'])('a height map is a grey %s that is exact to 16 bits', async (format) => {
  const { path, relief } = await studio()
  const { stdout } = await relief(`dome.png --outline outline.png -o height.${format} --json`)
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, results: [{ kind: 'normals', width: 96, height: 80 }] })
  expect(await sharp(path(`height.${format}`)).metadata()).toMatchObject({
    channels: 1,
    depth: 'ushort',
    hasProfile: false,
  })
  const heights = await readSelection(path(`height.${format}`))
  expect(largestDifference(heights.data, reliefOf(dome().shape).heights.data)).toBeLessThan(1e-4)
})

test('a turned mesh becomes a solid in millimetres', async () => {
  const { path, relief } = await studio()
  await writeMesh(path('brick.obj'), box([0, 0, 0], [3, 2, 1]).finish())
  const { stdout } = await relief(
    'brick.obj --view 30,20 --size 96 --plate disc --width 40 --depth 3 --base 1 -o coin.stl --json',
  )
  const { extents } = expectWatertight(await readMesh(path('coin.stl')))
  expect(extents.map((side) => side.toFixed(1))).toEqual(['40.0', '40.0', '4.0'])
  expect(JSON.parse(stdout).results[0]).toMatchObject({ kind: 'mesh', millimetres: extents })
})

test('each layer takes its own mask and settings, and the layers can be written', async () => {
  const { path, relief } = await studio()
  await relief('dome.png -o plain.png --normals before.png --structure-layer bare.png')
  const layers =
    '--detail ridges.png --mask left.png --strength 1 --detail ridges.png --mask right.png --strength 0 --replace 0'
  await relief(
    `dome.png -o a.png ${layers} --normals after.png --structure-layer structure.png --detail-layer detail.png`,
  )
  const [before, after, detail] = await Promise.all(
    ['before', 'after', 'detail'].map((name) => load(path(`${name}.png`))),
  )
  const columns = (image, from, count) => field(count, 80, (x, y) => at(image, from + x, y)).data
  expect(largestDifference(columns(before, 0, 30), columns(after, 0, 30))).toBeGreaterThan(0.1)
  expect(largestDifference(columns(before, 30, 66), columns(after, 30, 66))).toBe(0)
  expect(Math.max(...columns(detail, 0, 30))).toBeGreaterThan(0.6)
  expect(readFileSync(path('structure.png'))).toEqual(readFileSync(path('bare.png')))
})

test("a file's contents read as the file does", async () => {
  const { path } = await studio()
  const { picture } = await readSource('dropped.png', readFileSync(path('dome.png')))
  expect(picture.samples).toEqual((await readSource(path('dome.png'))).picture.samples)
})

test.each([
  ['dome.png -o a.jpg', 'must end in .stl'],
  ['dome.png -o a.stl --normals a.jpg', 'must end in .png or .tif'],
  ['dome.png -o a.stl --outline outline.png --normals outline.png --force', 'also an input'],
  ['dome.png -o black.png', 'already exists'],
  ['absent.obj -o a.stl', 'no such file'],
  ['dome.png -o a.stl --outline black.png', 'black.png selects nothing'],
  ['dome.png -o a.stl --detail ridges.png --mask corner.png', 'corner.png selects nothing of the figure'],
  ['dome.png -o a.stl --detail black.png', 'black.png: '],
  ['dome.png -o a.stl --mask left.png', '--mask goes with --detail'],
  ['dome.png -o a.stl --detail ridges.png --scale 1 --scale 2', 'once for each --detail'],
  ['dome.png -o a.stl --detail ridges.png --scale big', 'Scale must be a number'],
  ['dome.png -o a.stl --view 30', 'two or three angles'],
  ['dome.png -o a.stl --size 5000', 'Size must be'],
])('relief %s is refused', async (line, reason) => {
  const { path, relief } = await studio()
  expect(await relief(line)).toMatchObject({ code: 2, stderr: expect.stringContaining(reason) })
  expect(existsSync(path('a.stl'))).toBe(false)
})
