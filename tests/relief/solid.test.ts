import { spawnSync } from 'node:child_process'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { uniform } from '../../src/engine/imaging/random'
import { writeMesh } from '../../src/engine/media/mesh-files'
import { heightMapOf, pieceOf } from '../../src/engine/relief/piece'
import { countBodies, solidOf } from '../../src/engine/relief/solid'
import { RELIEF_SOLID } from '../../src/shared/relief'
import { temporaryFolder } from '../support/folder'
import { needs } from '../support/needs'
import { at, dome, expectWatertight, field, reliefOf, settings, shapeOfField } from './support'

const relief = reliefOf(dome().shape)
const piece = (given) => pieceOf(relief, settings({ width: 60, depth: 4, base: 2, ...given }))
const mean = ({ data }) => data.reduce((sum, value) => sum + value) / data.length

test('a rectangle has its size and volume, in far fewer triangles than pixels would give', () => {
  const solid = solidOf(piece())
  const { volume, extents } = expectWatertight(solid)
  expect(extents.map((side) => side.toFixed(1))).toEqual(['60.0', '50.0', '6.0'])
  expect(volume / (60 * 50 * (2 + 4 * mean(relief.heights)))).toBeCloseTo(1, 1)
  expect(solid.triangles.length / 3).toBeLessThan(96 * 80)
  expect(solidOf(piece(), 'draft').triangles.length).toBeLessThan(solid.triangles.length)
})

test('a disc is round, and its rim is as high as the figure', () => {
  const disc = piece({ plate: 'disc', rim: 4, margin: 2 })
  const solid = solidOf(disc)
  const { volume, extents } = expectWatertight(solid)
  expect(extents.map((side) => side.toFixed(1))).toEqual(['60.0', '60.0', '6.0'])
  const covered = disc.footprint.data.filter((inset) => inset > 0).length / disc.footprint.data.length
  expect(volume / (Math.PI * 30 ** 2 * (2 + (4 * mean(heightMapOf(disc))) / covered))).toBeCloseTo(1, 1)
  const inward = (mm) =>
    at(
      disc.levels,
      Math.round(((disc.width / 2 - 30 + mm) / disc.width) * (disc.levels.width - 1)),
      disc.levels.height >> 1,
    )
  expect([inward(1), inward(5.5)]).toEqual([1, 0])
})

test('a cut-out follows the outline, with or without a margin', () => {
  for (const margin of [0, 5]) {
    const { extents } = expectWatertight(solidOf(piece({ plate: 'cut-out', margin })))
    expect(Math.abs(extents[0] - 60)).toBeLessThan(0.4)
    expect(Math.abs(extents[1] - (((60 - 2 * margin) * 67) / 83 + 2 * margin))).toBeLessThan(0.4)
  }
})

test('a sunk figure is round below a high ground, and a hollow one is its negative', () => {
  const [sunk, hollow] = ['sunk', 'hollow'].map((style) => piece({ relief: style }).levels)
  expect([at(sunk, 1, 1), at(hollow, 1, 1)]).toEqual([1, 1])
  expect(at(sunk, 48, 40)).toBeCloseTo(at(relief.heights, 48, 40), 5)
  expect(at(sunk, 10, 40)).toBeLessThan(0.4)
  expect(at(hollow, 30, 30)).toBeCloseTo(1 - at(relief.heights, 30, 30), 5)
})

test('a mould holds the piece, mirrored, inside a wall', () => {
  const mould = piece({ mould: true })
  const wall = (mould.levels.width - 96) / 2
  const { extents } = expectWatertight(solidOf(mould))
  expect(extents[2]).toBeCloseTo(8, 5)
  for (const x of [0, 20, 33, 70]) {
    const hollow = mould.depth * (1 - at(mould.levels, wall + 95 - x, wall + 30))
    expect(hollow).toBeCloseTo(2 + 4 * at(relief.heights, x, 30), 4)
  }
  expect(at(mould.levels, 1, 40)).toBe(1)
  expect((mould.width * 95) / (mould.levels.width - 1)).toBeCloseTo(60, 5)
})

test('a border that leaves no room is refused', () => {
  expect(() => piece({ rim: 20, margin: 10 })).toThrow('leave no room')
})

test('parts that touch at a corner are joined, and parts that do not are counted', () => {
  const bodies = (inside) => {
    const outline = field(12, 12, inside)
    const solid = solidOf(pieceOf(reliefOf(shapeOfField(outline, outline)), settings({ plate: 'cut-out' })))
    expectWatertight(solid)
    return countBodies(solid)
  }
  expect(bodies((x, y) => (x + y) % 2)).toBe(1)
  expect(bodies((x) => x % 4 === 0)).toBe(3)
})

const { plate, relief: styles } = RELIEF_SOLID
const cases = fc.record({
  seed: fc.nat(),
  size: fc.tuple(fc.integer({ min: 2, max: 28 }), fc.integer({ min: 2, max: 28 })),
  cell: fc.integer({ min: 1, max: 4 }),
  cover: fc.constantFrom(0.1, 0.5, 0.9),
  soft: fc.boolean(),
  solid: fc.record({
    plate: fc.constantFrom('cut-out', ...plate.choices),
    relief: fc.constantFrom(...styles.choices),
    width: fc.constantFrom(20, 47.3, 5000),
    margin: fc.constantFrom(0, 0, 1.3),
    rim: fc.constantFrom(0, 0, 2),
    mould: fc.constantFrom(false, false, true),
  }),
})

test('any mask, with its holes, islands and diagonal contacts, gives a watertight solid', () => {
  const property = fc.property(cases, ({ seed, size, cell, cover, soft, solid }) => {
    const random = uniform(seed)
    const cells = field(28, 28, (x, y) => x + y === 0 || random() < cover)
    const blur = () => (soft ? Math.round(4 * random()) / 8 : 0)
    const outline = field(...size, (x, y) =>
      at(cells, Math.floor(x / cell), Math.floor(y / cell)) ? 1 - blur() : blur(),
    )
    const shape = shapeOfField(field(...size, random), outline)
    const { volume, low } = expectWatertight(solidOf(pieceOf(reliefOf(shape), settings(solid))))
    expect(volume).toBeGreaterThan(0)
    expect(low[2]).toBe(0)
  })
  fc.assert(property, { numRuns: 150 })
})

test.for([{}, { plate: 'disc', rim: 3 }, { plate: 'cut-out' }, { plate: 'disc', mould: true }])(
  'a slicer reads %j as manifold, at its size, with nothing to repair',
  async (given, context) => {
    needs(context, !spawnSync('prusa-slicer', ['--help']).error, 'prusa-slicer')
    const [path, solid] = [temporaryFolder(), solidOf(piece(given))]
    const { extents, volume } = expectWatertight(solid)
    for (const name of ['relief.stl', 'relief.3mf']) {
      await writeMesh(path(name), solid)
      const { stdout } = spawnSync('prusa-slicer', ['--datadir', path('settings'), '--info', path(name)], {
        encoding: 'utf8',
      })
      const info = Object.fromEntries([...stdout.matchAll(/^(\w+) = +(.*)$/gm)].map((match) => match.slice(1)))
      expect(info).toMatchObject({
        manifold: 'yes',
        number_of_parts: '1',
        number_of_facets: `${solid.triangles.length / 3}`,
      })
      expect(stdout).not.toMatch(/open_edges|degenerate|fixed|removed|added|reversed|backwards/)
      ;['x', 'y', 'z'].forEach((axis, index) => expect(Number(info[`size_${axis}`])).toBeCloseTo(extents[index], 3))
      expect(info.volume / volume).toBeCloseTo(1, 3)
    }
  },
)
