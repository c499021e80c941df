import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { DUSK, landscape, NOON } from '../../bench/scenes'
import { luma } from '../../src/engine/imaging/colour'
import { mirror, subtract, wholeOf } from '../../src/engine/imaging/image'
import { snapToLabels } from '../../src/engine/imaging/labels'
import { resize } from '../../src/engine/imaging/resample'
import { dot } from '../../src/engine/imaging/vectors'
import { toImage } from '../../src/engine/media/picture'
import { Runtime } from '../../src/engine/nn/runtime'
import { recolourPicture } from '../../src/engine/recolour/apply'
import { byColours, colourTable } from '../../src/engine/recolour/by-colours'
import { applyGrid, gridLength, neutralGrid, splatGradient } from '../../src/engine/recolour/grid'
import { fitFusion, fitRecolouring, RECIPES } from '../../src/engine/recolour/recolour'
import { matchingCurve } from '../../src/engine/recolour/tone-curve'
import { recolourImage, rowRecolourer } from '../../src/engine/recolour/transform'
import { drawn, largestDifference, mapped, meanColour, meanDifference, noise, pictureOf, psnr } from '../support/images'

const runtime = new Runtime()
const size = { width: 120, height: 80 }
const [noon, dusk] = [landscape(size, NOON, 1), landscape({ width: 90, height: 70 }, DUSK, 2)]
const masked = ({ image, mask }) => ({ image, mask: snapToLabels(mask) })
const fit = (photo, reference, quality = 'draft', observer) =>
  fitRecolouring(photo, reference, RECIPES[quality], 0, runtime, observer)
const recolour = async (photo, ...rest) => recolourImage(photo.image, await fit(photo, ...rest))
const colourIn = (image, mask, level) => meanColour(image, (x, y) => mask.data[3 * (y * mask.width + x)] === level)

describe.each(['draft', 'standard', 'fine'])('%s', (quality) => {
  test("each region takes its partner's colour", async () => {
    const result = await recolour(masked(noon), masked(dusk), quality)
    for (const level of [0, 1])
      expect(
        largestDifference(colourIn(result, noon.mask, level), colourIn(dusk.image, dusk.mask, level)),
      ).toBeLessThan(0.03)
  })

  test('a photo is its own fixed point', async () => {
    expect(psnr(await recolour({ image: noon.image }, { image: noon.image }, quality), noon.image)).toBeGreaterThan(50)
  })

  test.each([
    [1, 1],
    [3, 200],
    [40, 30],
  ])('a flat %i x %i picture on either side gives numbers', async (width, height) => {
    const flat = { image: drawn(width, height, () => [0.5, 0.5, 0.5]) }
    const [photo, reference] = [noon, dusk].map(({ image }) => ({ image: resize(image, { width: 48, height: 32 }) }))
    for (const sides of [
      [flat, reference],
      [photo, flat],
    ]) {
      const result = await recolour(...sides, quality)
      expect(largestDifference(meanColour(result), meanColour(sides[1].image))).toBeLessThan(0.2)
    }
  })
})

test('a known grade is recovered from a mirrored copy', async () => {
  const truth = mapped(noon.image, (value, c) => value ** [0.7, 1, 1.4][c])
  expect(psnr(await recolour({ image: noon.image }, { image: mirror(truth) }, 'standard'), truth)).toBeGreaterThan(40)
})

test('one seed gives one picture', async () => {
  const twice = [
    await recolour(masked(noon), masked(dusk), 'standard'),
    await recolour(masked(noon), masked(dusk), 'standard'),
  ]
  expect(largestDifference(twice[0].data, twice[1].data)).toBe(0)
})

test('what transparency hides has no say', async () => {
  const alpha = drawn(90, 70, (x) => [Number(x < 45)])
  const hidden = (colour) => ({
    alpha,
    image: {
      ...dusk.image,
      data: dusk.image.data.map((value, at) => (alpha.data[Math.floor(at / 3)] ? value : colour)),
    },
  })
  expect(
    psnr(await recolour({ image: noon.image }, hidden(0)), await recolour({ image: noon.image }, hidden(1))),
  ).toBeGreaterThan(60)
})

describe('a region without a partner', () => {
  const withSquare = ({ image, mask }, side) => {
    const labels = snapToLabels(mask)
    for (let y = 5; y < 5 + side; y++) labels.labels.fill(2, y * mask.width + 5, y * mask.width + 5 + side)
    return { image, mask: labels }
  }
  test.each([
    [/red region is missing from the reference/, withSquare(noon, 20), masked(dusk)],
    [/red region is only on the reference/, masked(noon), withSquare(dusk, 20)],
    [/red region is too small on the photo/, withSquare(noon, 1), withSquare(dusk, 20)],
  ])('%s', async (note, photo, reference) => {
    const notes = []
    const result = await recolour(photo, reference, 'standard', { note: (text) => notes.push(text) })
    expect(notes).toEqual([expect.stringMatching(note)])
    expect(largestDifference(meanColour(result), meanColour(dusk.image))).toBeLessThan(0.08)
  })
})

describe('controls', async () => {
  const transform = await fit({ image: noon.image }, { image: dusk.image })
  const apply = async (blend, Samples) =>
    toImage(await recolourPicture(pictureOf(noon.image, Samples), transform, { strength: 1, ...blend }))
  const lumas = ({ data }) =>
    Float32Array.from({ length: data.length / 3 }, (_, pixel) => luma(...data.subarray(3 * pixel, 3 * pixel + 3)))

  test('half strength is half the change', async () => {
    const [half, whole] = [subtract(await apply({ strength: 0.5 }), noon.image), subtract(await apply({}), noon.image)]
    expect(
      meanDifference(
        half.data,
        whole.data.map((value) => value / 2),
      ),
    ).toBeLessThan(0.003)
  })

  test('keep luminance changes only colour', async () => {
    const result = await apply({ keepLuminance: true })
    expect(largestDifference(lumas(result), lumas(noon.image))).toBeLessThan(0.01)
    expect(meanDifference(result.data, noon.image.data)).toBeGreaterThan(0.05)
  })

  test('keep colour changes only light', async () => {
    const result = await apply({ keepColour: true })
    expect(meanDifference(lumas(result), lumas(await apply({})))).toBeLessThan(0.005)
    const [red, , blue] = colourIn(result, noon.mask, 0)
    expect(blue).toBeGreaterThan(1.3 * red)
  })

  test('8 and 16 bits agree', async () =>
    expect(psnr(await apply({}), await apply({}, Uint16Array))).toBeGreaterThan(46))
})

test("fusion takes another picture's colour but not its marks", () => {
  const [warm, marks] = [mapped(noon.image, (value, c) => value + [0.1, 0, -0.1][c]), noise(noon.image.data.length)]
  const stylised = { ...warm, data: warm.data.map((value, at) => value + 0.15 * marks[at]) }
  expect(psnr(recolourImage(noon.image, fitFusion(noon.image, stylised)), warm)).toBeGreaterThan(
    psnr(stylised, warm) + 12,
  )
})

test('a tone curve always rises', () =>
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 300 }), fc.integer({ min: 1, max: 9 }), (seed, count, levels) => {
      const from = noise(count, seed).map((value) => Math.round(Math.abs(value) * levels) / levels)
      const curve = matchingCurve(
        from,
        noise(200, seed + 1).map((value) => value ** 4),
        { gain: [0.15, 3], swing: 2, steepest: 3 },
      )
      for (let x = -0.2; x < 1.2; x += 0.02) expect(curve(x + 0.02)).toBeGreaterThan(curve(x))
    }),
  ))

test("splatting is the transpose of a grid's slicing", () =>
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 2, max: 9 }), fc.nat(9), (seed, side, y) => {
      const [colours, gradient, run] = [
        noise(60, seed),
        noise(60, seed + 1),
        { size: { width: 25, height: 10 }, x: 5, y },
      ]
      const [grid, sums, corrected] = [
        { ...neutralGrid(side, colours), values: noise(gridLength(side), seed + 2) },
        neutralGrid(side, colours),
        colours.slice(),
      ]
      applyGrid(corrected, grid, run)
      splatGradient(sums, colours, gradient, run)
      expect(dot(corrected, gradient) - dot(colours, gradient)).toBeCloseTo(dot(grid.values, sums.values), 3)
    }),
  ))

test.for([3, 4])('a table of colours gives what each pixel would get, in %i channels', async (channels) => {
  const [transform, blend] = [await fit({ image: noon.image }, { image: dusk.image }), { strength: 0.8 }]
  // Few levels, so that colours come again within a row and in later ones.
  const samples = Uint8Array.from(noise(60 * 40 * channels, 1), (value) => 51 * Math.floor(6 * Math.abs(value % 1)))
  const picture = () => ({ width: 60, height: 40, channels, samples: samples.slice() })
  const [tabled, plain] = [picture(), await recolourPicture(picture(), transform, blend)]
  const recolour = byColours(tabled, colourTable(), rowRecolourer(transform, wholeOf(tabled), blend))
  for (let y = 0; y < 40; y++) recolour(y)
  expect(largestDifference(tabled.samples, plain.samples)).toBeLessThanOrEqual(1)
  expect(meanDifference(tabled.samples, samples)).toBeGreaterThan(10)
})
