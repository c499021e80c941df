import { readFileSync } from 'node:fs'
import { initializeCanvas, readPsd } from 'ag-psd'
import * as fc from 'fast-check'
import sharp from 'sharp'
import { expect, test, vi } from 'vitest'
import { composite } from '../../src/engine/imaging/compositing'
import { crop, wholeOf } from '../../src/engine/imaging/image'
import { toImage } from '../../src/engine/media/picture'
import { readPicture } from '../../src/engine/media/read-picture'
import { sheetOf } from '../../src/engine/media/sheets'
import { linkSource } from '../../src/engine/service/project/assets'
import { evaluate } from '../../src/engine/service/project/evaluate'
import { exportScene } from '../../src/engine/service/project/export'
import { Results } from '../../src/engine/service/project/results'
import { impasto } from '../support/cli'
import { largestDifference, load } from '../support/images'
import { sketchbook } from '../support/projects'

const AS_IT_IS = { depth: 'auto', keepLocation: false }

test.each(['recolour', 'paint'])('one %s layer gives the pixels of the command', async (kind) => {
  const { at, scene, workshop, addLayer } = await sketchbook()
  addLayer(kind)
  await exportScene(scene, at('layer.png'), AS_IT_IS, workshop)
  await impasto([
    kind,
    at('noon.png'),
    '--style',
    at('dusk.png'),
    '--quality',
    'draft',
    '--device',
    'cpu-int7',
    '-o',
    at('command.png'),
  ])
  expect(largestDifference((await load(at('layer.png'))).data, (await load(at('command.png'))).data)).toBe(0)
})

test('a change recomputes only what follows it, in another process too', async () => {
  const { at, scene, workshop, addLayer } = await sketchbook()
  const disk = { folder: at('results'), edition: '' }
  const layers = [addLayer('recolour'), addLayer('paint'), addLayer('recolour')]
  const recomputed = async () => {
    const results = new Results(1e8, disk)
    const [keep, made] = [results.keep.bind(results), []]
    vi.spyOn(results, 'keep').mockImplementation((key, make) => (made.push(!results.has(key)), keep(key, make)))
    await evaluate(scene, 'final', { ...workshop, results })
    return made
  }
  expect(await recomputed()).toEqual([true, true, true])
  Object.assign(layers[2], { opacity: 0.5, name: 'Other', blend: 'screen' }).settings.strength = 0.3
  expect(await recomputed()).toEqual([false, false, false])
  layers[1].opacity = 0.5
  expect(await recomputed()).toEqual([false, false, true])
  layers[1].settings.brushSize = 1.2
  expect(await recomputed()).toEqual([false, true, true])
})

test('a draft gives way to the finished result once that exists', async () => {
  const { scene, workshop, addLayer } = await sketchbook()
  addLayer('recolour', { settings: { quality: 'standard' } })
  expect((await evaluate(scene, 'draft', workshop)).stage).toBe('draft')
  const { picture } = await evaluate(scene, 'final', workshop)
  expect(await evaluate(scene, 'draft', workshop)).toMatchObject({ stage: 'final', picture: { key: picture.key } })
})

test('any area of a picture is that area of the whole', async () => {
  const { scene, size, workshop, addLayer, mask } = await sketchbook()
  const sky = await mask((_, y) => (y < 45 ? 255 : 0))
  const layer = addLayer('recolour', {
    settings: { quality: 'standard' },
    blend: 'overlay',
    mask: await mask((x) => x),
  })
  layer.regions = [{ label: 4, name: 'Sky', onPhoto: sky, onReferences: { [layer.reference]: sky } }]
  const { picture } = await evaluate(scene, 'final', workshop)
  const whole = toImage(await picture.at({ ...wholeOf(size), deep: true }))
  const [offset, length] = [fc.nat(49), fc.integer({ min: 1, max: 50 })]
  await fc.assert(
    fc.asyncProperty(fc.record({ left: offset, top: offset, width: length, height: length }), async (area) => {
      const part = toImage(await picture.at({ size, area, deep: true }))
      expect(largestDifference(part.data, crop(whole, area).data)).toBeLessThan(0.001)
    }),
    { numRuns: 25 },
  )
})

test('an export keeps profile and transparency, takes the depth asked for, and is what the screen shows', async () => {
  const { at, scene, size, workshop, addLayer } = await sketchbook()
  await sharp(at('noon.png')).ensureAlpha(0.6).withIccProfile('p3').toFile(at('wide.png'))
  scene.sources[scene.photo.source] = await linkSource(at('wide.png'))
  addLayer('recolour', { opacity: 0.7, blend: 'multiply' })
  await exportScene(scene, at('deep.tif'), { ...AS_IT_IS, depth: '16' }, workshop)
  const result = await readPicture(at('deep.tif'))
  expect(result.profile).toEqual((await readPicture(at('wide.png'))).profile)
  expect(new Set(result.samples).size).toBeGreaterThan(1000)
  const screen = sheetOf(await (await evaluate(scene, 'draft', workshop)).picture.at(wholeOf(size)))
  expect(largestDifference(sheetOf(result).samples, screen.samples)).toBeLessThanOrEqual(3)
  expect(screen.samples[3]).toBe(153)
})

test.each(['8', '16'])("a %s-bit PSD's layers make up the exported picture", async (depth) => {
  const { at, scene, size, workshop, addLayer, mask } = await sketchbook()
  addLayer('recolour', { name: 'Grade é', settings: { strength: 0.6 }, blend: 'soft light' })
  addLayer('paint', { opacity: 0.6, mask: await mask((x) => x) })
  for (const name of ['out.psd', 'out.png']) await exportScene(scene, at(name), { ...AS_IT_IS, depth }, workshop)
  initializeCanvas(undefined, (width, height) => ({ width, height, data: new Uint8ClampedArray(4 * width * height) }))
  const psd = readPsd(readFileSync(at('out.psd')), { useImageData: true, skipThumbnail: true })
  expect([psd.bitsPerChannel, ...psd.children.map(({ name }) => name)]).toEqual([
    Number(depth),
    'Photo',
    'Grade é',
    'Paint',
  ])

  const toByte = (value) => (depth === '16' ? Math.round(value / 257) : value)
  const rasterOf = ({ imageData }) => ({ ...size, channels: 4, samples: Uint8Array.from(imageData.data, toByte) })
  const stacked = rasterOf(psd.children[0])
  for (const layer of psd.children.slice(1)) {
    const coverage = layer.mask && { ...size, samples: rasterOf(layer.mask).samples.filter((_, at) => at % 4 === 0) }
    composite(
      stacked,
      stacked,
      rasterOf(layer),
      { strength: 1, blend: layer.blendMode, opacity: layer.opacity },
      coverage,
    )
  }
  const { samples } = sheetOf(await readPicture(at('out.png')))
  for (const each of [stacked, rasterOf(psd)]) expect(largestDifference(each.samples, samples)).toBeLessThanOrEqual(2)
})

test('a LUT follows the stack, and is refused for brushwork', async () => {
  const { at, scene, workshop, addLayer } = await sketchbook()
  addLayer('recolour', { opacity: 0.5 })
  for (const name of ['out.cube', 'out.png']) await exportScene(scene, at(name), AS_IT_IS, workshop)
  const table = readFileSync(at('out.cube'), 'utf8').trim().split('\n').slice(2)
  const [photo, result] = [await load(at('noon.png')), await load(at('out.png'))]
  for (let place = 0; place < photo.data.length; place += 3 * 499) {
    const [red, green, blue] = Array.from(photo.data.subarray(place, place + 3), (value) => Math.round(32 * value))
    expect(
      largestDifference(table[red + 33 * (green + 33 * blue)].split(' ').map(Number), result.data.subarray(place)),
    ).toBeLessThan(0.05)
  }
  addLayer('paint')
  await expect(exportScene(scene, at('paint.cube'), AS_IT_IS, workshop)).rejects.toThrow('no brushwork')
})
