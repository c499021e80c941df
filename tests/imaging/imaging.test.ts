import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { domainTransform } from '../../src/engine/imaging/domain-transform'
import { boxBlur, guidedUpsampling, localAffineRows } from '../../src/engine/imaging/guided-filter'
import { rowOf } from '../../src/engine/imaging/image'
import { LABELS, snapToLabels } from '../../src/engine/imaging/labels'
import { IDENTITY, inverse, mapEigenvalues, product, transposed } from '../../src/engine/imaging/matrix'
import { mattes } from '../../src/engine/imaging/matting'
import { stratified, uniform } from '../../src/engine/imaging/random'
import { resize } from '../../src/engine/imaging/resample'
import { drawn, largestDifference, noise } from '../support/images'

const side = fc.integer({ min: 1, max: 24 })
const step = (width, edge) => drawn(width, 40, (x) => (x < edge ? [0.1, 0.2, 0.1] : [0.8, 0.8, 0.9]))

test('resizing keeps a flat colour, between any sizes', () =>
  fc.assert(
    fc.property(side, side, side, side, fc.constantFrom('linear', 'lanczos'), (a, b, width, height, kernel) => {
      const { data } = resize(
        drawn(a, b, () => [0.2, 0.7]),
        { width, height },
        kernel,
      )
      expect(largestDifference(data, drawn(width, height, () => [0.2, 0.7]).data)).toBeLessThan(1e-5)
    }),
  ))

test('shrinking does not alias', () => {
  const { data } = resize(
    drawn(90, 1, (x) => [x % 2]),
    { width: 10, height: 1 },
  )
  expect(largestDifference(data, Array(10).fill(0.5))).toBeLessThan(0.05)
})

test('a box blur is the mean of each window', () =>
  fc.assert(
    fc.property(side, side, fc.nat(6), (width, height, radius) => {
      const image = { width, height, channels: 1, data: noise(width * height) }
      const direct = drawn(width, height, (x, y) => {
        const window = image.data.filter(
          (_, at) => Math.abs((at % width) - x) <= radius && Math.abs(Math.floor(at / width) - y) <= radius,
        )
        return [window.reduce((a, b) => a + b) / window.length]
      })
      expect(largestDifference(boxBlur(image, radius).data, direct.data)).toBeLessThan(1e-5)
    }),
  ))

test('the domain transform smooths noise but keeps an edge', () => {
  const [clean, grain] = [step(80, 40), noise(80 * 40 * 3)]
  const noisy = { ...clean, data: clean.data.map((value, at) => value + 0.1 * grain[at]) }
  expect(largestDifference(domainTransform(noisy, clean, { spatial: 20, range: 0.2 }).data, clean.data)).toBeLessThan(
    0.03,
  )
})

test("guided upsampling takes the large picture's edge", () => {
  const [large, small] = [step(80, 41), resize(step(80, 41), { width: 20, height: 10 }, 'linear')]
  const signal = drawn(20, 10, (x, y) => [small.data[3 * (20 * y + x)] * 2])
  const row = localAffineRows(guidedUpsampling(signal, small), large)(rowOf(large, 20), 20)
  expect([row[40], row[41]]).toEqual([expect.closeTo(0.2, 1), expect.closeTo(1.6, 1)])
})

test('a matte moves a rough border onto the real edge', () => {
  const photo = step(400, 200)
  const rough = { width: 400, height: 40, labels: Uint8Array.from(drawn(400, 40, (x) => [Number(x >= 203)]).data) }
  const row = localAffineRows(mattes(rough, 2, photo), photo)(rowOf(photo, 20), 20)
  expect(row[2 * 199 + 1]).toBeLessThan(0.1)
  expect(row[2 * 201 + 1]).toBeGreaterThan(0.85)
})

describe('labels', () => {
  const label = fc.nat(LABELS.length - 1)
  test('a soft edge between any two brings in no third', () =>
    fc.assert(
      fc.property(label, label, fc.integer({ min: 1, max: 20 }), (a, b, softness) => {
        const blend = (t) => LABELS[a].colour.map((value, c) => value + t * (LABELS[b].colour[c] - value))
        const { labels } = snapToLabels(drawn(80, 10, (x) => blend(Math.min(1, Math.max(0, (x - 30) / softness)))))
        expect(new Set(labels)).toEqual(new Set([a, b]))
      }),
    ))

  test('impure colours take the nearest', () => {
    const { labels } = snapToLabels(drawn(20, 10, (x) => (x < 10 ? [0.8, 0.15, 0.1] : [0.45, 0.5, 0.55])))
    expect([labels[9], labels[10]].map((index) => LABELS[index].name)).toEqual(['red', 'grey'])
  })
})

test('matrix roots and inverses', () =>
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const factor = Array.from(noise(9, seed))
      const matrix = product(factor, transposed(factor)).map((entry, at) => entry + 0.01 * IDENTITY[at])
      const root = mapEigenvalues(matrix, Math.sqrt)
      expect(largestDifference(product(root, root, inverse(matrix)), IDENTITY)).toBeLessThan(1e-6)
    }),
  ))

test('a stratified sample has no repeats', () =>
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 300 }), fc.integer({ min: 1, max: 300 }), fc.nat(), (length, count, seed) => {
      const sample = stratified(
        Int32Array.from({ length }, (_, index) => index),
        count,
        uniform(seed),
      )
      expect(new Set(sample).size).toBe(Math.min(length, count))
    }),
  ))
