import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { rampInside } from '../../src/engine/imaging/distance'
import { resize } from '../../src/engine/imaging/resample'
import { compose, decompose } from '../../src/engine/relief/layers'
import { storeNormal, storeRotated } from '../../src/engine/relief/tilts'
import { largestDifference, meanDifference } from '../support/images'
import { at, correlation, dome, field, reliefOf, shapeOfField } from './support'

test("a rotation of tilts is Rodrigues's rotation of normals", () => {
  const direction = fc
    .tuple(fc.integer({ min: -60, max: 60 }), fc.integer({ min: -60, max: 60 }))
    .map(([x, y]) => [x, y, 100].map((part) => part / Math.hypot(x, y, 100)))
  fc.assert(
    fc.property(direction, direction, ([x, y, z], [a, b, c]) => {
      const along = (a * y - b * x) / (1 + c)
      const tilts = new Float32Array(8)
      storeNormal(tilts, 0, x, y, z)
      storeNormal(tilts, 2, a, b, c)
      storeNormal(tilts, 4, c * x + a * z - b * along, c * y + b * z + a * along, c * z - a * x - b * y)
      storeRotated(tilts, 6, ...tilts.subarray(0, 4))
      expect(largestDifference(tilts.subarray(4, 6), tilts.subarray(6))).toBeLessThan(1e-6)
    }),
  )
})

test('ripples go to the detail and a fold stays in the structure, and together they are the original', () => {
  const shape = shapeOfField(field(200, 60, (x) => 0.6 * Math.abs(x - 99.5) + 0.05 * Math.sin(x)))
  const layers = decompose(shape, { grain: 4 })
  const plain = shapeOfField(field(200, 60, (x) => 0.6 * Math.abs(x - 99.5))).normals
  const ripples = shapeOfField(field(200, 60, (x) => 0.05 * Math.sin(x))).normals
  const blurred = decompose(shape, { grain: 4 }, 1000)
  const errorOf = ({ structure }) => meanDifference(structure.data, plain.data)
  expect(errorOf(layers)).toBeLessThan(0.7 * errorOf(blurred))
  const awayFromFold = field(400, 60, (x) => x > 20 && x < 140)
  expect(correlation(layers.detail, ripples, awayFromFold)).toBeGreaterThan(0.99)
  const whole = compose(shape, layers, { structureGain: 1, detailGain: 1 })
  expect(largestDifference(whole.data, shape.normals.data)).toBeLessThan(1e-6)
})

test('a figure keeps its shape, and rises from a flat plate to the full depth', () => {
  const { shape, heights, outline } = dome()
  const relief = reliefOf(shape, { lift: 0.2 })
  expect(correlation(relief.heights, heights, rampInside(outline, 3))).toBeGreaterThan(0.99)
  expect(relief.heights.data.every((height, pixel) => height > 0 === outline.data[pixel] > 0)).toBe(true)
  expect(Math.max(...relief.heights.data)).toBe(1)
  expect(Math.min(...relief.heights.data.filter((_, pixel) => relief.figure.data[pixel] === 1))).toBeGreaterThan(0.19)
})

test('flatness levels the dome, and detail deepens its lumps', () => {
  const { shape, outline } = dome()
  const lumps = field(96, 80, (x, y) => Math.sin(x / 5) * Math.sin(y / 4))
  const lumpiness = (given) => correlation(reliefOf(shape, { grain: 10, ...given }).heights, lumps, outline)
  expect(lumpiness({ flatness: 2 })).toBeGreaterThan(1.5 * lumpiness({}))
  expect(lumpiness({ detailGain: 3 })).toBeGreaterThan(2 * lumpiness({ detailGain: 0 }))
})

test('a preview matches a relief four times its size', () => {
  const [small, large] = [2, 8].map((zoom) => reliefOf(dome(zoom).shape).heights)
  expect(meanDifference(resize(large, small).data, small.data)).toBeLessThan(0.01)
})

test('a figure without slopes is a level slab', () => {
  const outline = field(40, 40, (x, y) => x > 8 && x < 30 && y > 8 && y < 30)
  const level = field(40, 40, () => 0)
  const { heights } = reliefOf(shapeOfField(level, outline))
  expect([at(heights, 2, 2), at(heights, 13, 13), at(heights, 20, 20)]).toEqual([0, 1, 1])
})
