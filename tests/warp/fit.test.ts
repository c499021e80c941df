import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { wholeOf } from '../../src/engine/imaging/image'
import { shiftRows, unfoldedAt, warpOf } from '../../src/engine/warp/field'
import { fitWarp } from '../../src/engine/warp/fit'
import { emptyMatching, keyMatches } from '../../src/engine/warp/matching'
import { sceneryOf } from '../../src/engine/warp/scenery'
import { CONTROLS } from '../../src/engine/warp/spline'
import { strainOf } from '../../src/engine/warp/strain'
import { centreOf } from '../../src/engine/warp/volume'
import { drawn, noise } from '../support/images'
import { leastArea, pin, pinned, sourceOf } from './support'
import { distance } from '../../src/shared/warp'

const between = (low, high) => fc.integer({ min: 0, max: 1000 }).map((step) => low + ((high - low) * step) / 1000)
const anyPin = fc.tuple(...Array(4).fill(between(0, 1))).map((numbers) => pin(...numbers))
const PLAIN = emptyMatching({ width: 1, height: 1 })
const AS_IS = { strength: 1, stiffness: 0.3 }

function leastAreaOf(warp, size) {
  const rows = shiftRows(warp, wholeOf(size))
  const motions = Array.from({ length: size.height }, (_, y) =>
    Array.from(rows(y), (shift, at) => shift * (at & 1 ? size.height : size.width)),
  )
  return leastArea(motions.flat(), size.width)
}

/** Every cell shows the photo at `shows` of its centre. */
function matchingOf(shows) {
  const places = Array.from({ length: 400 }, (_, cell) => centreOf({ width: 20, height: 20 }, cell))
  return { ...PLAIN, matches: places.map((at) => ({ onExemplar: at, onPhoto: shows(at), weight: 1 / 400 })) }
}
const WAVY = matchingOf(({ x, y }) => ({ x, y: y + 0.04 * Math.sin(10 * x) }))

test('no pins, strength or stiffness fold the field at any size', () => {
  const side = fc.integer({ min: 16, max: 300 })
  fc.assert(
    fc.property(fc.array(anyPin, { maxLength: 8 }), between(0, 2), between(0, 1), side, side, (...drawnValues) => {
      const [pins, strength, stiffness, width, height] = drawnValues
      const [warp, size] = [fitWarp(WAVY, { strength, stiffness, pins }), { width, height }]
      expect(leastAreaOf(unfoldedAt(warp, size), size)).toBeGreaterThan(0)
      expect(
        leastArea(
          warp.shifts.data.map((shift) => shift * (warp.shifts.width - 1)),
          warp.shifts.width,
        ),
      ).toBeGreaterThan(0)
    }),
    { numRuns: 20 },
  )
})

test('a spline that folds is eased until it does not', () => {
  expect(leastAreaOf(warpOf(noise(2 * CONTROLS), PLAIN.surround), { width: 250, height: 250 })).toBeGreaterThan(0)
})

test("the strain's gradient agrees with finite differences", () => {
  const [spline, way] = [1, 2].map((seed) => noise(2 * CONTROLS, seed).map((value) => 0.02 * value))
  const at = (step) =>
    strainOf(
      spline.map((value, index) => value + step * way[index]),
      { aspect: 1.5, distortion: 1, outside: 500 },
    )
  const slope = at(0).gradient.reduce((sum, value, index) => sum + value * way[index], 0)
  expect((at(0.01).loss - at(-0.01).loss) / 0.02 / slope).toBeCloseTo(1, 2)
})

test('pins land, alone or against the matches, at any stiffness', () => {
  const drags = fc.array(between(-0.1, 0.1), { minLength: 6, maxLength: 6 })
  fc.assert(
    fc.property(drags, between(0, 1), fc.constantFrom(PLAIN, WAVY), (drag, stiffness, matching) => {
      const pins = [
        [0.25, 0.3],
        [0.75, 0.35],
        [0.5, 0.75],
      ].map(([x, y], index) => pin(x, y, x + drag[2 * index], y + drag[2 * index + 1]))
      const warp = fitWarp(matching, { strength: 1, stiffness, pins })
      for (const { onPhoto, onExemplar } of pins)
        expect(distance(sourceOf(warp, onExemplar), onPhoto)).toBeLessThan(0.002)
    }),
    { numRuns: 15 },
  )
})

test.each([0, 0.5, 2])('at strength %d a pin goes that share of its way', (strength) => {
  const warp = pinned([pin(0.4, 0.5, 0.5, 0.5)], { strength })
  expect(distance(sourceOf(warp, { x: 0.4 + 0.1 * strength, y: 0.5 }), { x: 0.4, y: 0.5 })).toBeLessThan(0.002)
})

test('a pin that is dragged out of the frame by exaggeration still pulls', () => {
  expect(sourceOf(pinned([pin(0.6, 0.5, 0.85, 0.5)], { strength: 2 }), { x: 0.95, y: 0.5 }).x).toBeLessThan(0.65)
})

test("a pin on a flipped exemplar lands on its mirror image's place", () => {
  const warp = fitWarp({ ...PLAIN, flipped: true }, { ...AS_IS, pins: [pin(0.4, 0.5, 0.7, 0.5)] })
  expect(sourceOf(warp, { x: 0.3, y: 0.5 }).x).toBeCloseTo(0.4, 2)
})

test('held areas hold, while the rest moves', () => {
  fc.assert(
    fc.property(between(0.1, 0.5), between(0.5, 2), (edge, strength) => {
      const hold = drawn(100, 60, (x) => [Number(x < 100 * edge)])
      const warp = fitWarp(WAVY, { strength, stiffness: 0.3, hold, pins: [pin(0.8, 0.5, 0.8, 0.6)] })
      for (const place of [0.1, 0.5, 0.9].flatMap((y) => [0.02, edge - 0.02].map((x) => ({ x, y }))))
        expect(distance(sourceOf(warp, place), place)).toBeLessThan(0.001)
      expect(sourceOf(warp, { x: 0.8, y: 0.5 + 0.1 * strength }).y).toBeCloseTo(0.5, 2)
    }),
    { numRuns: 8 },
  )
})

const swayAt = (warp, y) => Math.abs(sourceOf(warp, { x: 0.16, y }).y - sourceOf(warp, { x: 0.47, y }).y)

test('stiffness smooths away bends', () => {
  const [soft, stiff] = [0, 1].map((stiffness) => swayAt(fitWarp(WAVY, { strength: 1, stiffness }), 0.5))
  expect(soft).toBeGreaterThan(0.07)
  expect(stiff).toBeLessThan(0.03)
})

test('a horizon resists bending, and the outline of a disc is not taken for one', () => {
  const swayOver = (pixel) => {
    const scenery = sceneryOf(
      drawn(128, 128, pixel),
      drawn(1, 1, () => [0]),
    )
    return swayAt(fitWarp({ ...WAVY, scenery }, AS_IS), 0.2)
  }
  expect(swayOver((_, y) => (y < 26 ? [0.6, 0.7, 0.9] : [0.1, 0.3, 0.4]))).toBeLessThan(0.012)
  expect(swayOver((x, y) => (Math.hypot(x - 50, y - 70) < 44 ? [0, 0, 0] : [1, 1, 1]))).toBeGreaterThan(0.05)
})

test('the matches that are shown are few and spread out', () => {
  const shown = keyMatches(WAVY)
  const gaps = shown.flatMap((a, index) => shown.slice(0, index).map((b) => distance(a.onExemplar, b.onExemplar)))
  expect([shown.length, Math.min(...gaps) > 0.06, keyMatches(PLAIN)]).toEqual([36, true, []])
})
