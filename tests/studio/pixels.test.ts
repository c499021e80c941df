import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { composite } from '../../src/engine/imaging/compositing'
import { createCoverage, divide, sampleCoverage } from '../../src/engine/imaging/coverage'
import { wholeOf } from '../../src/engine/imaging/image'
import { withDepth } from '../../src/engine/media/picture'
import { areaWithin } from '../../src/renderer/canvas/views'
import { boundsOf, sweep, yielding } from '../../src/renderer/masks/shapes'
import { BLEND_MODES } from '../../src/shared/layers'
import { largestDifference, noise } from '../support/images'
import { newPage } from '../support/studio'

const bytes = (length, seed) => Uint8Array.from(noise(length, seed), (value) => 128 + 128 * value)
const opaque = (seed) => ({
  width: 40,
  height: 25,
  channels: 4,
  samples: bytes(4000, seed).map((value, at) => (at % 4 === 3 ? 255 : value)),
})
const sizes = fc.record({ width: fc.integer({ min: 1, max: 60 }), height: fc.integer({ min: 1, max: 60 }) })
const masks = fc
  .tuple(sizes, fc.nat())
  .map(([size, seed]) => ({ ...size, samples: bytes(size.width * size.height, seed) }))
const dabs = fc.record({
  x: fc.integer({ min: -20, max: 80 }),
  y: fc.integer({ min: -20, max: 80 }),
  radius: fc.integer({ min: 1, max: 30 }),
})

test("every blend mode agrees with Chromium's canvas, in 8 bits and in 16", async (context) => {
  const page = await newPage(context)
  const [under, over] = [opaque(1), opaque(2)]
  for (const blend of BLEND_MODES) {
    const wanted = await page.evaluate(
      ([mode, ...pictures]) => {
        const [below, above] = pictures.map((samples) => {
          const drawing = new OffscreenCanvas(40, 25).getContext('2d')
          drawing.putImageData(new ImageData(new Uint8ClampedArray(samples), 40), 0, 0)
          return drawing
        })
        Object.assign(below, { globalCompositeOperation: mode, globalAlpha: 0.8 }).drawImage(above.canvas, 0, 0)
        return [...below.getImageData(0, 0, 40, 25).data]
      },
      [blend.replace(' ', '-').replace('normal', 'source-over'), [...under.samples], [...over.samples]],
    )
    for (const deep of [false, true]) {
      const result = withDepth(opaque(3), deep)
      composite(result, withDepth(under, deep), withDepth(over, deep), { blend, strength: 1, opacity: 0.8 })
      expect(largestDifference(wanted, withDepth(result, false).samples), blend).toBeLessThanOrEqual(2)
    }
  }
})

test('black in a mask leaves the content exactly, and white gives the effect exactly', () => {
  for (const deep of [false, true]) {
    const [under, over] = [1, 2].map((seed) => withDepth(opaque(seed), deep))
    for (const [value, wanted] of [
      [0, under],
      [255, over],
    ]) {
      const result = withDepth(opaque(3), deep)
      composite(result, under, over, { blend: 'normal', strength: 1, opacity: 1 }, createCoverage(under, value))
      expect(result.samples).toEqual(wanted.samples)
    }
  }
})

test('a stroke only adds or only removes, and redrawing its bounds alone shows all of it', () => {
  fc.assert(
    fc.property(masks, sizes, dabs, dabs, fc.boolean(), (original, size, from, to, erasing) => {
      const [coverage, view] = [{ ...original, samples: original.samples.slice() }, wholeOf(size)]
      sweep({ original, coverage, erasing, opacity: 0.7 }, from, to, 0.5)
      expect(
        coverage.samples.every((value, at) =>
          erasing ? value <= original.samples[at] : value >= original.samples[at],
        ),
      ).toBe(true)
      const part = areaWithin(boundsOf([from, to], original), original, view)
      expect(sampleCoverage(coverage, view, sampleCoverage(original, view), part)).toEqual(
        sampleCoverage(coverage, view),
      )
    }),
  )
})

test('regions never claim more than the whole of a pixel', () => {
  fc.assert(
    fc.property(masks, masks, sizes, (first, second, size) => {
      const rival = sampleCoverage(second, wholeOf(first))
      expect(yielding(rival, first).samples.every((value, at) => value + first.samples[at] <= 255)).toBe(true)
      const shares = [
        ...divide(
          new Map([
            [2, first],
            [5, second],
          ]),
          size,
        ).shares.values(),
      ]
      expect(shares[0].every((rest, at) => Math.abs(rest + shares[1][at] + shares[2][at] - 1) < 1e-5)).toBe(true)
    }),
  )
})
