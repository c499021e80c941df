import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { landscape, NOON, strokes } from '../../bench/scenes'
import { busyness } from '../../src/engine/imaging/edges'
import { crop, frameOf } from '../../src/engine/imaging/image'
import { snapToLabels } from '../../src/engine/imaging/labels'
import { resize } from '../../src/engine/imaging/resample'
import { alphaOf, toImage } from '../../src/engine/media/picture'
import { scalable } from '../../src/engine/media/pipeline'
import { Runtime } from '../../src/engine/nn/runtime'
import { paint } from '../../src/engine/paint/paint'
import { levelsFor } from '../../src/engine/paint/recipes'
import { spans } from '../../src/engine/paint/tiles'
import { drawn, largestDifference, meanColour, meanDifference, pictureOf } from '../support/images'

const runtime = new Runtime()
const noon = landscape({ width: 256, height: 144 }, NOON, 1)
// prettier-ignore
const [reds, blues] = [[[0.9, 0.2, 0.1], [1, 0.7, 0.2], [0.4, 0.05, 0.1]], [[0.1, 0.2, 0.8], [0.5, 0.8, 1], [0.05, 0.1, 0.3]]]
  .map((palette) => ({ image: strokes({ width: 320, height: 200 }, palette, 1), weight: 1 }))

function painting({ exemplars = [reds], ...changes } = {}, observer) {
  const usual = {
    photo: scalable(pictureOf(noon.image)),
    subject: { image: noon.image },
    exemplars: exemplars.map((each) => ({ ...each, picture: pictureOf(each.image) })),
    size: noon.image,
  }
  return paint(
    { ...usual, strength: 1, brushSize: 1, photoColours: 0, quality: 'draft', seed: 0, ...changes },
    runtime,
    observer,
  )
}
const painted = async (changes) => toImage(await painting(changes))
const average = ({ data }) => data.reduce((sum, value) => sum + value, 0) / data.length
const contrast = (image) => average(busyness(image, 0))
const warmth = (image, within) => meanColour(image, within)[0] - meanColour(image, within)[2]

async function expectRising(settings, measure) {
  const values = []
  for (const changes of settings) values.push(measure(await painted(changes)))
  values.slice(1).forEach((value, index) => expect(value).toBeGreaterThan(values[index]))
}

test.each(['draft', 'standard', 'fine'])(
  "%s takes the exemplar's colours, and paints the flat sky",
  async (quality) => {
    const [result, sky] = [await painted({ quality }), { left: 0, top: 0, width: 256, height: 40 }]
    expect(largestDifference(meanColour(result), meanColour(reds.image))).toBeLessThan(0.06)
    expect(contrast(crop(result, sky))).toBeGreaterThan(4 * contrast(crop(noon.image, sky)))
  },
)

test('a seed decides the picture', async () => {
  const [first, again, other] = [await painted(), await painted(), await painted({ seed: 1 })]
  expect(largestDifference(first.data, again.data)).toBe(0)
  expect(meanDifference(first.data, other.data)).toBeGreaterThan(0.01)
})

describe('each control moves one way', () => {
  test('strength', () =>
    expectRising(
      [0, 0.2, 0.6, 1].map((strength) => ({ strength })),
      ({ data }) => meanDifference(data, noon.image.data),
    ))
  test('brush size', () =>
    expectRising(
      [2, 1, 0.5].map((brushSize) => ({ brushSize })),
      contrast,
    ))
  test('photo colours', () =>
    expectRising(
      [1, 0.5, 0].map((photoColours) => ({ photoColours })),
      (image) => warmth(image),
    ))
  test('the weights of a blend', () =>
    expectRising(
      [0, 0.3, 0.7, 1].map((weight) => ({
        exemplars: [
          { ...reds, weight },
          { ...blues, weight: 1 - weight },
        ],
      })),
      (image) => warmth(image),
    ))
  test('protection', () =>
    expectRising(
      [1, 0.5, 0].map((level) => ({ protect: drawn(8, 8, () => [level]) })),
      (image) => contrast(crop(image, { left: 0, top: 0, width: 256, height: 40 })),
    ))
})

test('each region is painted from its partner', async () => {
  const halves = drawn(320, 200, (x) => (x < 160 ? [0, 0, 0] : [1, 1, 1]))
  const image = {
    ...reds.image,
    data: reds.image.data.map((value, at) => (halves.data[at] ? blues.image.data[at] : value)),
  }
  const result = await painted({
    subject: { image: noon.image, mask: snapToLabels(noon.mask) },
    exemplars: [{ image, mask: snapToLabels(halves), weight: 1 }],
  })
  expect(warmth(result, (_, y) => y < 40)).toBeGreaterThan(0.3)
  expect(warmth(result, (_, y) => y > 105)).toBeLessThan(-0.2)
})

test('transparent areas stay transparent', async () => {
  const { samples } = pictureOf(noon.image)
  const photo = {
    ...frameOf(noon.image),
    channels: 4,
    samples: new Uint8Array(256 * 144 * 4).map((_, at) => (at % 4 < 3 ? samples[at - (at >> 2)] : (at >> 2) % 256)),
  }
  const result = await painting({ photo: scalable(photo), subject: { image: noon.image, alpha: alphaOf(photo) } })
  expect(largestDifference(alphaOf(result).data, alphaOf(photo).data)).toBe(0)
  expect(warmth(toImage(result), (x) => x > 128)).toBeGreaterThan(0.3)
})

test.each([
  ['black', drawn(64, 64, () => [0, 0, 0])],
  ['flat grey', drawn(64, 64, () => [0.5, 0.5, 0.5])],
  ['one pixel', drawn(1, 1, () => [0.9, 0.2, 0.2])],
  ['tiny', resize(reds.image, { width: 9, height: 5 })],
])('a %s exemplar still gives a painting', async (_, image) => {
  const result = await painted({ exemplars: [{ image, weight: 1 }] })
  expect(average(result)).toBeGreaterThan(0.15)
  expect(contrast(result)).toBeGreaterThan(0.002)
  expect(meanDifference(result.data, noon.image.data)).toBeGreaterThan(0.05)
})

test.each([
  [1, 1],
  [301, 7],
  [33, 271],
])('a %i x %i photo keeps its size', async (width, height) => {
  const image = resize(noon.image, { width, height })
  const result = await painted({ photo: scalable(pictureOf(image)), subject: { image }, size: image })
  expect([result.width, result.height]).toEqual([width, height])
  expect(warmth(result)).toBeGreaterThan(0.2)
})

test('a tiled painting has no seams, and is the small one with finer marks', async () => {
  const [width, height, quality] = [1280, 720, 'standard']
  // The photo has no edge of its own that could pass for a seam.
  const image = drawn(256, 144, (x, y) => [0, 1, 2].map((c) => 0.5 + 0.4 * Math.sin(x / 17 + c) * Math.cos(y / 13)))
  const scene = { photo: scalable(pictureOf(image)), subject: { image }, quality }
  const [large, small] = [await painted({ ...scene, size: { width, height } }), await painted(scene)]
  expect(meanDifference(resize(large, small).data, small.data)).toBeLessThan(0.04)
  expect(contrast(large)).toBeGreaterThan(1.3 * contrast(resize(small, large)))

  // Strokes make straight edges too, and one may lie on a border. Seams would make all the borders stand out.
  const column = (left) => crop(large, { left, top: 0, width: 1, height }).data
  const row = (top) => crop(large, { left: 0, top, width, height: 1 }).data
  const [onBorders, elsewhere] = [[], []]
  for (const [line, length] of [
    [column, width],
    [row, height],
  ]) {
    const step = (at) => meanDifference(line(at - 1), line(at))
    const jump = (at) => step(at) / Math.max(step(at - 1), step(at + 1))
    const borders = spans(length)
      .slice(1)
      .map(({ start }) => start)
    const others = Array.from({ length: length / 8 - 1 }, (_, index) => 8 * (index + 1)).filter(
      (at) => !borders.includes(at),
    )
    expect(borders.length).toBeGreaterThan(0)
    onBorders.push(...borders.map(jump))
    elsewhere.push(...others.map(jump))
  }
  const mean = onBorders.reduce((sum, jump) => sum + jump) / onBorders.length
  expect(mean).toBeLessThan(elsewhere.sort((a, b) => a - b)[Math.floor(0.95 * elsewhere.length)])
})

test('progress rises to the end, with previews on the way', async () => {
  const [done, previews] = [[], []]
  await painting({}, { progress: (progress) => done.push(progress.done), preview: (image) => previews.push(image) })
  expect(done).toEqual(done.toSorted((a, b) => a - b))
  expect(done.at(-1)).toBeCloseTo(1)
  expect(previews.length).toBeGreaterThan(1)
  expect(warmth(previews.at(-1))).toBeGreaterThan(0.3)
})

test('cancelling stops at the next pass', async () => {
  const [controller, done] = [new AbortController(), []]
  const progress = (each) => done.push(each.done) === 3 && controller.abort(new Error('cancelled'))
  await expect(painting({}, { signal: controller.signal, progress })).rejects.toThrow('cancelled')
  expect(done).toHaveLength(3)
})

test('the coarse levels do not depend on the size asked for', () =>
  fc.assert(
    fc.property(fc.integer({ min: 16, max: 8192 }), fc.double({ min: 0.1, max: 1, noNaN: true }), (width, aspect) => {
      const photo = { width: 4000, height: Math.round(4000 * aspect) }
      const [some, all] = [width, 8192].map((side) =>
        levelsFor(photo, { width: side, height: Math.ceil(side * aspect) }, 'standard'),
      )
      expect(some.slice(0, -1)).toEqual(all.slice(0, some.length - 1))
      expect(some.at(-1).size.width).toBeGreaterThanOrEqual(width)
    }),
  ))
