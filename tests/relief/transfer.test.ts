import { expect, test } from 'vitest'
import { Runtime } from '../../src/engine/nn/runtime'
import { decompose } from '../../src/engine/relief/layers'
import { patternOf } from '../../src/engine/relief/pattern'
import { refineDetail } from '../../src/engine/relief/refine'
import { transferDetail } from '../../src/engine/relief/transfer'
import { at, correlation, field, settings, shapeOfField } from './support'

/** Ridges that do not meet across the frame, and repeat 8.3 times in it. */
const ridges = (x) => Math.sin((2 * Math.PI * x) / 12)
const pattern = patternOf(shapeOfField(field(100, 100, ridges)))
const plane = shapeOfField(field(200, 200, () => 0))

const laid = (given, layer = {}, shape = plane, layers = decompose(shape, settings())) =>
  transferDetail(shape, layers, { pattern, settings: settings(given), ...layer }).detail
const part = (tilts, c) => field(tilts.width, tilts.height, (x, y) => at(tilts, x, y, c))
const strength = ({ data }) => Math.sqrt(data.reduce((sum, value) => sum + value * value, 0) / data.length)

/** The distances between rising zero crossings along the middle row. */
function periods(tilts) {
  const row = Array.from({ length: tilts.width }, (_, x) => at(tilts, x, tilts.height >> 1))
  const crossings = row.flatMap((value, x) => (value < 0 && row[x + 1] >= 0 ? x + value / (value - row[x + 1]) : []))
  return crossings.slice(1).map((x, index) => x - crossings[index])
}

test.each([0.5, 1, 2])('at scale %f a pattern repeats in step, though its source does not', (scale) => {
  const found = periods(laid({ scale }))
  expect(found.length).toBeGreaterThan(3)
  for (const period of found) expect(period / (18 * scale)).toBeCloseTo(1, 1)
})

test('rotation turns the pattern and its slopes together, and strength scales them', () => {
  const turned = laid({ rotation: 90 })
  expect(strength(part(turned, 0))).toBeLessThan(1e-4)
  const upright = laid({})
  const wanted = field(200, 200, (x, y) => -at(upright, 199 - y, x))
  expect(correlation(part(turned, 1), wanted)).toBeGreaterThan(0.999)
  expect(strength(laid({ strength: 2 })) / strength(upright)).toBeCloseTo(2, 3)
})

test('layers stack, each inside its own mask', () => {
  const [left, top] = [field(50, 50, (x) => x < 25), field(200, 200, (_, y) => y < 100)]
  const first = { ...decompose(plane, settings()), detail: laid({}, { mask: left }) }
  const both = laid({ rotation: 90, replace: 0 }, { mask: top }, plane, first)
  const quarter = (x0, y0) => [0, 1].map((c) => strength(field(80, 80, (x, y) => at(both, x0 + x, y0 + y, c))) > 0.05)
  expect([quarter(0, 0), quarter(110, 0), quarter(0, 110)]).toEqual([
    [true, true],
    [false, true],
    [true, false],
  ])
  expect(strength(field(97, 100, (x, y) => at(both, 103 + x, 100 + y)))).toBe(0)
  expect(laid({}, { mask: field(8, 8, () => 0) }, plane, first)).toBe(first.detail)
})

test('only the painted part of a source is used, whatever its shape', () => {
  const painted = (x, y) => Math.hypot(x - 60, y - 60) < 45
  const source = shapeOfField(field(120, 120, (x, y) => (Math.hypot(x - 60, y - 60) < 50 ? ridges(x) : ridges(y))))
  const [one, again, other] = [1, 1, 2].map((seed) => patternOf(source, field(120, 120, painted), seed).tiles[0])
  expect(strength(part(one, 1))).toBeLessThan(0.1 * strength(part(one, 0)))
  expect(again).toEqual(one)
  expect(other).not.toEqual(one)
})

test('following the form crowds the pattern where the form turns away', () => {
  const barrel = shapeOfField(field(200, 200, (x) => Math.sqrt(104 ** 2 - (x - 99.5) ** 2)))
  const crowding = (followForm) => {
    const found = periods(laid({ followForm, scale: 0.5, replace: 1 }, {}, barrel))
    return found[0] / found[found.length >> 1]
  }
  expect(crowding(0)).toBeCloseTo(1, 1)
  expect(crowding(1)).toBeLessThan(0.75)
})

test("one shape's detail fits once over another's structure", () => {
  const bump = (x, y) => 2 * Math.exp(-((x - 30) ** 2 + (y - 60) ** 2) / 30)
  const detail = laid({ placement: 'fit', replace: 1 }, { pattern: patternOf(shapeOfField(field(100, 100, bump))) })
  const wanted = shapeOfField(field(200, 200, (x, y) => 2 * bump(x / 2 - 0.25, y / 2 - 0.25))).normals
  expect(correlation(detail, wanted)).toBeGreaterThan(0.98)
})

test('a source without detail, or with an unusable mask, is refused', () => {
  const source = shapeOfField(field(100, 100, ridges))
  const masked = (painted) => () => patternOf(source, field(100, 100, painted))
  expect(() => patternOf(plane)).toThrow('no detail to lend')
  expect(masked(() => 0)).toThrow('selects nothing')
  expect(masked((x, y) => x === y)).toThrow('too thin')
})

test("fine transfer works the target's own detail into the source's texture, and stays inside the mask", async () => {
  const shape = shapeOfField(field(80, 80, (x, y) => 0.4 * Math.sin(y)))
  const layers = decompose(shape, { grain: 10 })
  const layer = { pattern, mask: field(80, 80, (x) => x < 64), settings: settings() }
  const direct = transferDetail(shape, layers, layer).detail
  const { detail } = await refineDetail(shape, layers, layer, new Runtime('cpu'))
  const inside = (tilts, c) => field(56, 80, (x, y) => at(tilts, x, y, c))
  expect(correlation(inside(detail, 0), inside(direct, 0))).toBeGreaterThan(0.7)
  expect(strength(inside(detail, 0))).toBeGreaterThan(0.7 * strength(inside(direct, 0)))
  // The source has no lines that run across.
  expect(strength(inside(detail, 1))).toBeLessThan(0.8 * strength(inside(direct, 1)))
  const beyond = (tilts) => field(16, 80, (x, y) => at(tilts, 64 + x, y, 1))
  expect(beyond(detail)).toEqual(beyond(layers.detail))
})
