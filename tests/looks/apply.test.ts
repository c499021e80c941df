import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { loadOnnxRuntime } from '../../src/engine/nn/session'
import { crop } from '../../src/engine/imaging/image'
import { resize } from '../../src/engine/imaging/resample'
import { applyLook } from '../../src/engine/looks/apply'
import { lookToOnnx } from '../../src/engine/looks/export'
import { washFor } from '../../src/engine/looks/wash'
import { readLook, shippedLooks } from '../../src/engine/media/look-files'
import { copyOf, isDeep, toImage, withDepth } from '../../src/engine/media/picture'
import { Runtime } from '../../src/engine/nn/runtime'
import { drawn, largestDifference, meanColour, meanDifference, pictureOf, psnr } from '../support/images'
import { randomLook, scene } from './support'

const runtime = new Runtime('cpu-float32')
const look = randomLook()
const apply = async (photo, settings = {}, which = look) => toImage(await applyLook(photo, which, settings, runtime))
/** Dither may round the same colour either way. */
const ROUNDING = 1.5 / 255

test.each([false, true])(
  'any cut-out is that part of the whole, so tiles have no seams (photographic: %s)',
  async (photographic) => {
    const [photo, which] = [scene(1400, 700), randomLook(photographic)]
    const whole = await apply(photo, {}, which)
    const sameAsWhole = async (left, top, width, height) => {
      const area = { left, top, width: Math.min(width, 1400 - left), height: Math.min(height, 700 - top) }
      expect(largestDifference((await apply(photo, { area }, which)).data, crop(whole, area).data)).toBeLessThan(
        ROUNDING,
      )
    }
    const length = fc.integer({ min: 1, max: 500 })
    const acrossSeams = [400, 300, 150, 120]
    await fc.assert(fc.asyncProperty(fc.nat(1399), fc.nat(699), length, length, sameAsWhole), {
      numRuns: 6,
      examples: [acrossSeams],
    })
  },
)

test('a photo of any shape gives a result of that shape, and is left as it is', () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 90 }),
      fc.integer({ min: 1, max: 90 }),
      fc.boolean(),
      async (width, height, photographic) => {
        const photo = pictureOf(drawn(width, height, (x, y) => [x / width, y / height, 0.5]))
        const before = copyOf(photo)
        expect(await applyLook(photo, randomLook(photographic), {}, runtime)).toMatchObject({ width, height })
        expect(photo).toEqual(before)
      },
    ),
    {
      numRuns: 8,
      examples: [
        [1, 1, false],
        [3000, 1, false],
        [1, 3000, true],
      ],
    },
  ))

test('keeps depth and transparency', async () => {
  const samples = Uint8Array.from({ length: 4 * 600 * 40 }, (_, at) => (at * 7) % 256)
  const photo = withDepth({ width: 600, height: 40, channels: 4, samples }, true)
  const alpha = (picture) => picture.samples.filter((_, at) => at % 4 === 3)
  const painting = await applyLook(photo, look, {}, runtime)
  expect([isDeep(painting), largestDifference(alpha(painting), alpha(photo))]).toEqual([true, 0])
})

test('strength leads from the photo itself, step by step', async () => {
  const [photo, changes] = [scene(200, 130), []]
  for (const strength of [0, 0.1, 0.3, 1, 2])
    changes.push(meanDifference((await apply(photo, { strength })).data, toImage(photo).data))
  expect(changes[0]).toBe(0)
  changes.slice(1).forEach((change, index) => expect(change).toBeGreaterThan(changes[index]))
})

test('two frames that share a wash agree wherever they show the same', async () => {
  const [first, second] = [scene(1024, 512), scene(1024, 512)]
  for (let y = 0; y < 512; y++) second.samples.fill(255, 3 * 1024 * y, 3 * (1024 * y + 200))
  const settings = { wash: await washFor(first, look), area: { left: 800, top: 0, width: 224, height: 512 } }
  expect(largestDifference((await apply(first, settings)).data, (await apply(second, settings)).data)).toBeLessThan(
    ROUNDING,
  )
})

describe.each(await shippedLooks())('the shipped look $id', async ({ path }) => {
  const shipped = await readLook(path)
  const photo = scene(1024, 640)

  test("takes a photo toward its exemplar's colours, and a small preview shows the large result", async () => {
    const [large, preview] = [
      await apply(photo, {}, shipped),
      await apply(photo, { size: { width: 256, height: 160 } }, shipped),
    ]
    const wanted = meanColour({ width: 1, data: Float32Array.from(shipped.colours, (level) => level / 255) })
    expect(largestDifference(meanColour(large), wanted)).toBeLessThan(0.1)
    expect(psnr(resize(large, preview), preview)).toBeGreaterThan(28)
  })

  test('exports as standard ONNX that gives much the same picture', async () => {
    const model = lookToOnnx(shipped)
    expect(Buffer.from(model).includes('com.microsoft')).toBe(false)
    const { InferenceSession, Tensor } = await loadOnnxRuntime()
    const [{ data, width, height }, session] = [toImage(scene(509, 333)), await InferenceSession.create(model)]
    const pixels = width * height
    const planar = data.map((_, at) => data[3 * (at % pixels) + Math.floor(at / pixels)])
    const { result } = await session.run({ photo: new Tensor(planar, [1, 3, height, width]) })
    expect(result.dims).toEqual([1, 3, height, width])
    const exported = drawn(width, height, (x, y) => [0, 1, 2].map((c) => result.data[c * pixels + y * width + x]))
    const [ours, theirs] = [await apply(scene(509, 333), {}, shipped), exported].map((image) =>
      resize(image, { width: 6, height: 4 }),
    )
    expect(meanDifference(ours.data, theirs.data)).toBeLessThan(0.07)
  })

  if (shipped.photographic) return
  test('paints a flat sky, with no grid and no border', async () => {
    const [width, height] = [512, 384]
    const sky = pictureOf(drawn(width, height, () => [0.5, 0.65, 0.85]))
    const painting = await apply(sky, { wash: await washFor(photo, shipped) }, shipped)
    const green = (within) => meanColour(painting, within)[1]
    const level = green()
    const contrast = meanDifference(
      painting.data.filter((_, at) => at % 3 === 1),
      new Float32Array(width * height).fill(level),
    )
    expect(contrast).toBeGreaterThan(0.025)
    for (let phase = 0; phase < 16; phase++)
      expect(Math.abs(green((x, y) => (x % 4) + 4 * (y % 4) === phase) - level)).toBeLessThan(0.15 * contrast)
    const ring = (inset) => green((x, y) => Math.floor(Math.min(x, y, width - 1 - x, height - 1 - y) / 4) === inset)
    expect(Math.abs(ring(0) - ring(2))).toBeLessThan(0.4 * contrast)
  })
})
