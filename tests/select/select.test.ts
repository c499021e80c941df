import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { DUSK, landscape, NOON } from '../../bench/scenes'
import { conductionOf, smoothAlong } from '../../src/engine/imaging/global-smoother'
import { upsample, upsamplingFor } from '../../src/engine/imaging/joint-bilateral'
import { scalable } from '../../src/engine/media/pipeline'
import { Runtime } from '../../src/engine/nn/runtime'
import { clickable, territoryOf } from '../../src/engine/select/click'
import { divisible, matchedRegions } from '../../src/engine/select/regions'
import { survey } from '../../src/engine/select/survey'
import { drawn, largestDifference, noise, pictureOf } from '../support/images'

const runtime = new Runtime('cpu-float32')
const surveyOf = (image) => survey(scalable(pictureOf(image)), runtime)
const [noon, dusk] = [landscape({ width: 480, height: 320 }, NOON, 1), landscape({ width: 300, height: 300 }, DUSK, 2)]
const isLand = ({ mask }, pixel) => mask.data[3 * pixel] > 0.5
const shareOf = (values, holds) => values.reduce((count, value, at) => count + holds(value, at), 0) / values.length

test('automatic regions never cross a skyline, and pair sky with sky', async () => {
  const scenes = [noon, dusk]
  const pictures = []
  for (const { image } of scenes) pictures.push(await divisible(await surveyOf(image), runtime))
  const maps = matchedRegions(pictures)
  const isLandRegion = (label) =>
    shareOf(maps[0].labels, (own, pixel) => own === label && isLand(noon, pixel)) >
    shareOf(maps[0].labels, (own) => own === label) / 2
  const kinds = Array.from({ length: 8 }, (_, label) => isLandRegion(label))
  scenes.forEach((scene, side) =>
    expect(shareOf(maps[side].labels, (label, pixel) => kinds[label] === isLand(scene, pixel))).toBeGreaterThan(0.997),
  )
  expect(new Set(maps[0].labels)).toEqual(new Set(maps[1].labels))
})

test('a click stops at the skyline, and yields to a click of the other sign', async () => {
  const picture = await clickable(await surveyOf(noon.image), runtime)
  const [left, right] = [0.2, 0.8].map((x) => ({ x, y: 0.85, adds: true }))
  const { samples } = territoryOf(picture, left, [])
  expect(shareOf(samples, (value, pixel) => value > 127 && !isLand(noon, pixel))).toBeLessThan(0.002)
  expect(shareOf(samples, (value) => value > 127)).toBeGreaterThan(0.3)

  const taken = territoryOf(picture, { ...right, adds: false }, [left])
  const at = ({ x, y }) => taken.samples[y * taken.height * taken.width + x * taken.width]
  expect([at(left), at(right)]).toEqual([0, 255])
  expect(territoryOf(picture, { ...left, adds: false }, [left]).samples).toEqual(samples)
})

test.each([
  [1, 1],
  [2000, 3],
])('a blank picture of %i x %i is one region, and can be clicked', async (width, height) => {
  const surveyed = await surveyOf(drawn(width, height, () => [0.5, 0.5, 0.5]))
  const picture = await divisible(surveyed, runtime)
  expect(picture.features.data.every(Number.isFinite)).toBe(true)
  const [{ labels }] = matchedRegions([picture, picture])
  expect(Math.max(...labels)).toBeLessThan(8)
  expect(territoryOf(picture, { x: 1, y: 1, adds: true }, []).samples.length).toBe(labels.length)
})

const sizes = fc.record({ width: fc.integer({ min: 1, max: 24 }), height: fc.integer({ min: 1, max: 24 }) })
const speckled = (size, channels, seed) => ({
  ...size,
  channels,
  data: noise(size.width * size.height * channels, seed).map((value) => 0.5 + 0.05 * value),
})
const sum = (data) => data.reduce((total, value) => total + value, 0)

test('the global smoother keeps the sum and stays within the values', () =>
  fc.assert(
    fc.property(sizes, fc.nat(), (size, seed) => {
      const signal = speckled(size, 1, seed)
      const { data } = smoothAlong(structuredClone(signal), conductionOf(speckled(size, 3, seed + 1), 0.05), 20)
      expect(sum(data) / sum(signal.data)).toBeCloseTo(1, 3)
      expect(Math.max(...data)).toBeLessThanOrEqual(Math.max(...signal.data) + 1e-4)
    }),
  ))

test('the global smoother evens out a flat area, and lets nothing past its edge', () => {
  const guide = drawn(40, 10, (x) => Array(3).fill(x < 20 ? 0.2 : 0.8))
  const spilt = drawn(40, 10, (x) => [Number(x >= 16)])
  const { data } = smoothAlong(spilt, conductionOf(guide, 0.012), 100)
  expect(largestDifference(data, drawn(40, 10, (x) => [x < 20 ? 0.2 : 1]).data)).toBeLessThan(0.01)
})

test('joint bilateral upsampling keeps a constant, from any grid to any guide', () =>
  fc.assert(
    fc.property(sizes, sizes, fc.nat(), (grid, size, seed) => {
      const constant = drawn(grid.width, grid.height, () => [0.7])
      const { data } = upsample(constant, upsamplingFor(grid, speckled(size, 3, seed)))
      expect(
        largestDifference(
          data,
          data.map(() => 0.7),
        ),
      ).toBeLessThan(1e-5)
    }),
  ))
