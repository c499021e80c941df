import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { crop, wholeOf } from '../../src/engine/imaging/image'
import { outpaint } from '../../src/engine/imaging/outpaint'
import { resize } from '../../src/engine/imaging/resample'
import { toImage } from '../../src/engine/media/picture'
import { warpLabels, warpMask, warpPicture } from '../../src/engine/warp/render'
import { drawn, largestDifference, meanColour, meanDifference, noise, pictureOf } from '../support/images'
import { pin, pinned, sample } from './support'

const photo = await sample('lake', 300)
const NOTHING = drawn(1, 1, () => [0])
/** It shrinks the photo toward the right, and so uncovers the other three sides. */
const SHRUNK = pinned([pin(0, 0, 0.3, 0.2), pin(0, 1, 0.3, 0.8), pin(1, 0, 1, 0.2), pin(1, 1, 1, 0.8)])
const WARP = { ...SHRUNK, surround: outpaint(toImage(photo), NOTHING) }

test('a warp that moves nothing gives back every sample, in 16 bits with alpha', () => {
  const samples = Uint16Array.from(noise(4 * 40 * 30), (value) => 33_000 + 32_000 * value)
  expect(warpPicture({ width: 40, height: 30, channels: 4, samples }, pinned([])).samples).toEqual(samples)
})

test('any cutout is that part of the whole', () => {
  const size = { width: 200, height: 130 }
  const whole = toImage(warpPicture(photo, WARP, wholeOf(size)))
  const upTo = (max) => fc.integer({ min: 1, max })
  fc.assert(
    fc.property(fc.record({ left: upTo(100), top: upTo(65), width: upTo(100), height: upTo(65) }), (area) => {
      expect(largestDifference(toImage(warpPicture(photo, WARP, { size, area })).data, crop(whole, area).data)).toBe(0)
    }),
    { numRuns: 10 },
  )
})

test('every size has the same inpainting', () => {
  const [small, large] = [1, 4].map((scale) =>
    toImage(warpPicture(photo, WARP, wholeOf({ width: 150 * scale, height: 100 * scale }))),
  )
  expect(meanDifference(small.data, resize(large, small).data)).toBeLessThan(0.01)
})

test('inpainting carries a horizon on, and leaves no ghost of a subject near the edge', () => {
  const onSubject = (x, y) => Math.hypot(x - 22, y - 30) < 12
  const scene = drawn(160, 120, (x, y) => (onSubject(x, y) ? [1, 0, 0] : y < 60 ? [0, 0, 1] : [0, 1, 0]))
  const surround = outpaint(
    scene,
    drawn(160, 120, (x, y) => [Number(onSubject(x, y))]),
  )
  const result = toImage(warpPicture(pictureOf(scene), { ...SHRUNK, surround }))
  expect(meanColour(result, (x, y) => x < 40 && y < 56)[2]).toBeGreaterThan(0.98)
  expect(meanColour(result, (x, y) => x < 40 && y > 64)[1]).toBeGreaterThan(0.98)
})

test('fine stripes that shrink turn grey, and do not alias', () => {
  const stripes = pictureOf(drawn(400, 200, (x) => Array(3).fill(x % 2)))
  const result = toImage(warpPicture(stripes, SHRUNK, wholeOf({ width: 150, height: 80 })))
  expect(
    crop(result, { left: 60, top: 30, width: 70, height: 20 }).data.every((value) => Math.abs(value - 0.5) < 0.15),
  ).toBe(true)
})

test('the colour of transparent pixels does not bleed', () => {
  const samples = Uint8Array.from(drawn(60, 40, (x) => (x % 20 < 10 ? [0, 0, 200, 255] : [255, 0, 0, 0])).data)
  const result = warpPicture({ width: 60, height: 40, channels: 4, samples }, WARP).samples
  expect(result.every((value, at) => at % 4 !== 0 || value === 0)).toBe(true)
})

test('masks move with the photo', () => {
  const onDisc = (x, y) => Number(Math.hypot(x - 50, y - 50) < 30)
  const mask = drawn(150, 100, (x, y) => [onDisc(x, y)])
  const picture = toImage(warpPicture(pictureOf(drawn(150, 100, (x, y) => Array(3).fill(onDisc(x, y)))), WARP))
  const moved = warpMask(mask, WARP).data
  expect(
    meanDifference(
      moved,
      picture.data.filter((_, at) => at % 3 === 0),
    ),
  ).toBeLessThan(0.02)
  expect(warpLabels({ ...mask, labels: Uint8Array.from(mask.data) }, WARP).labels).toEqual(Uint8Array.from(moved))
})
