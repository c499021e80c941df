import { expect, test } from 'vitest'
import { rampInside } from '../../src/engine/imaging/distance'
import { uniform } from '../../src/engine/imaging/random'
import { MeshCollector } from '../../src/engine/media/mesh'
import { modelOf } from '../../src/engine/relief/model'
import { shapeOf, sourceKind } from '../../src/engine/relief/source'
import { normalMapOf } from '../../src/engine/relief/tilts'
import { drawn, largestDifference, mapped, pictureOf } from '../support/images'
import { at, box, correlation, dome, field, mapOf, reliefOf, settings } from './support'

const grey = (image, Samples) =>
  pictureOf(
    drawn(image.width, image.height, (x, y) => Array(3).fill(at(image, x, y))),
    Samples,
  )
const ring = (width) => grey(field(160, 160, (x, y) => Math.abs(Math.hypot(x - 80, y - 80) - 55) > width / 2))
const seen = async (mesh, given) => shapeOf({ model: modelOf(mesh) }, settings({ size: 100, ...given }))

test('each kind of picture is told from the others', () => {
  const [{ shape, heights }, random] = [dome(2), uniform(0)]
  const tones = mapped(heights, (height) => Math.max(0, height / 22))
  const pictures = [
    ['normals', mapOf(shape)],
    ['normals', mapOf(shape, Uint8Array)],
    ['height', grey(tones, Uint16Array)],
    ['height', grey(tones)],
    ['photo', grey(mapped(tones, (tone) => 0.8 * tone + 0.1 * random()))],
    ['photo', ring(3)],
    ['photo', pictureOf(drawn(64, 64, (x, y) => [0.3 + y / 400, 0.6 + x / 900, 0.95]))],
  ]
  expect(pictures.map(([, picture]) => sourceKind({ picture }, settings()))).toEqual(pictures.map(([kind]) => kind))
  expect(sourceKind({ picture: mapOf(shape) }, { as: 'photo' })).toBe('photo')
})

test.each([Uint8Array, Uint16Array])('a normal map reads the same with green up or down (%o)', async (Samples) => {
  const { shape, outline } = dome()
  const flipped = mapped(normalMapOf(shape.normals), (value, c) => (c === 1 ? 1 - value : value))
  for (const picture of [mapOf(shape, Samples), pictureOf(flipped, Samples)]) {
    const { normals } = await shapeOf({ picture }, settings(), outline)
    expect(largestDifference(normals.data, shape.normals.data)).toBeLessThan(0.005)
  }
  const forced = await shapeOf({ picture: mapOf(shape) }, settings({ green: 'down' }), outline)
  expect(at(forced.normals, 48, 15, 1)).toBeCloseTo(-at(shape.normals, 48, 15, 1), 3)
})

test.each([[[0, 0, 0]], [[1, 1, 1]], [[0.5, 0.5, 0.5]], [[0.5, 0.5, 1]]])(
  'the outline of a normal map is found on a background of %j',
  async (colour) => {
    const { shape, outline } = dome()
    const map = normalMapOf(shape.normals)
    const picture = pictureOf(
      drawn(96, 80, (x, y) => colour.map((own, c) => (at(outline, x, y) ? at(map, x, y, c) : own))),
    )
    expect((await shapeOf({ picture }, settings())).outline.data.map(Math.round)).toEqual(outline.data)
  },
)

test('a height map comes back as it was, cliffs and all, when nothing is asked of it', async () => {
  const heights = field(90, 70, (x, y) => 0.3 + 0.2 * Math.sin(x / 9 + y / 13) + (x > 40 && y > 30 ? 0.4 : 0))
  const shape = await shapeOf({ picture: grey(heights, Uint16Array) }, settings())
  expect(correlation(reliefOf(shape, { flatness: 0, detailGain: 1 }).heights, heights)).toBeGreaterThan(0.9999)
})

test('line art is filled and inflated, and a bold letter stays open', async () => {
  const heightsOf = async (picture, given) => reliefOf(await shapeOf({ picture }, settings(given))).heights
  const drawing = await heightsOf(ring(2))
  expect(at(drawing, 80, 80)).toBeGreaterThan(0.95)
  expect(at(drawing, 80, 35)).toBeLessThan(0.8)
  expect(at(drawing, 5, 5)).toBe(0)
  const letter = await heightsOf(ring(20))
  expect(at(letter, 80, 80)).toBe(0)
  expect(at(letter, 80, 25)).toBeGreaterThan(0.9)
  expect(at(await heightsOf(ring(20), { enclosed: 'fill' }), 80, 80)).toBeGreaterThan(0.9)
  expect(at(await heightsOf(ring(2), { enclosed: 'open' }), 80, 80)).toBe(0)
})

test("a photo's dark line is a groove, or a ridge if asked", async () => {
  const picture = grey(field(120, 120, (x, y) => (Math.abs(x - 60) < 2 ? 0.1 : 0.5 + y / 300)))
  const rise = async (carve) => {
    const { heights } = reliefOf(await shapeOf({ picture }, settings({ as: 'photo', carve })))
    return at(heights, 60, 60) - at(heights, 50, 60)
  }
  expect(await rise(1)).toBeLessThan(-0.2)
  expect(await rise(-1)).toBeGreaterThan(0.2)
})

test('overlapping parts keep their order, and their faces stay flat', async () => {
  const stack = box([4, 4, 9], [3, 3, 1], box([2, 2, 5], [6, 6, 1], box([0, 0, 0], [10, 10, 1]))).finish()
  const { heights } = reliefOf(await seen(stack))
  const [back, middle, front] = [12, 30, 54].map((x) => at(heights, x, 46))
  expect(middle - back).toBeGreaterThan(0.3)
  expect(front - middle).toBeGreaterThan(0.3)
  expect(Math.abs(at(heights, 26, 72) - middle)).toBeLessThan(0.01)
})

test('inside-out, mixed, open and non-manifold meshes look as the sound one does', async () => {
  const view = { yaw: 30, pitch: 25 }
  const { positions, triangles } = box([0, 0, 0], [3, 2, 1]).finish()
  const sound = await seen({ positions, triangles }, view)
  const mixed = triangles.slice()
  for (let start = 0; start < mixed.length; start += 6) mixed.subarray(start, start + 3).reverse()
  const doubled = Uint32Array.from([...triangles, ...triangles.subarray(6, 12), 0, 0, 1])
  for (const faulty of [triangles.toReversed(), mixed, triangles.subarray(6), doubled]) {
    const { normals } = await seen({ positions, triangles: faulty }, view)
    expect(largestDifference(normals.data, sound.normals.data)).toBeLessThan(1e-5)
  }
})

test('a view turns the front right, the top forward and the picture anticlockwise', async () => {
  const slab = box([0, 0, 0], [4, 2, 0.01]).finish()
  const middle = ({ normals, width, height }) => [0, 1].map((c) => at(normals, width >> 1, height >> 1, c))
  expect(middle(await seen(slab, { yaw: 40 }))[0]).toBeCloseTo(Math.tan(Math.PI / 9), 4)
  expect(middle(await seen(slab, { pitch: 40 }))[1]).toBeCloseTo(Math.tan(Math.PI / 9), 4)
  expect(middle(await seen(slab, { yaw: 40, roll: 90 }))[1]).toBeCloseTo(-Math.tan(Math.PI / 9), 4)
  expect(await seen(slab)).toMatchObject({ width: 100, height: 54 })
})

test('a coarse ball is smooth', async () => {
  const mesh = new MeshCollector()
  for (let row = 0, n = 0; row <= 12; row++) {
    for (let column = 0; column <= 24; column++, n++) {
      const [down, round] = [(row * Math.PI) / 12, (column * Math.PI) / 12]
      mesh.vertex(Math.sin(down) * Math.sin(round), Math.cos(down), -Math.sin(down) * Math.cos(round))
      if (row && column) mesh.fan([n, n - 25, n - 26, n - 1])
    }
  }
  const { normals, outline } = await seen(mesh.finish())
  const wanted = field(100, 100, (x, y) => (x - 49.5) / (46 + Math.sqrt(46 ** 2 - (x - 49.5) ** 2 - (y - 49.5) ** 2)))
  const across = field(100, 100, (x, y) => at(normals, x, y))
  expect(correlation(across, wanted, rampInside(outline, 6))).toBeGreaterThan(0.9995)
})

test('a mesh that shows no surface, and an empty outline, are refused', async () => {
  const sheet = { positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 0, 1), triangles: Uint32Array.of(0, 1, 2) }
  await expect(seen(sheet)).rejects.toThrow('shows no surface')
  const nothing = field(8, 8, () => 0)
  await expect(shapeOf({ picture: mapOf(dome().shape) }, settings(), nothing)).rejects.toThrow('Nothing lies inside')
})
