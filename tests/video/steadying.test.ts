import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { DUSK, landscape, NOON } from '../../bench/scenes'
import { boxBlur } from '../../src/engine/imaging/guided-filter'
import { add, crop, subtract } from '../../src/engine/imaging/image'
import { Runtime } from '../../src/engine/nn/runtime'
import { segmentsOf } from '../../src/engine/service/video/plan'
import { flowsBetween } from '../../src/engine/video/flow'
import { glanceAt } from '../../src/engine/video/motion'
import { polisher } from '../../src/engine/video/polish'
import { brightnessOf, pyramidOf } from '../../src/engine/video/pyramid'
import { firstNeededFor, stabiliser } from '../../src/engine/video/stabiliser'
import { largestDifference, noise } from '../support/images'
import { flickerAt, pan, rms } from './support'

/** Marks that are new in every frame. */
const flickering = (frame, seed) => add(frame, boxBlur({ ...frame, data: noise(frame.data.length, seed) }, 1), 0.3)

function steadied(frames, first = 0, style = flickering) {
  const steady = stabiliser()
  return frames.map((frame, index) => (index < first ? undefined : steady(index, glanceAt(frame), style(frame, index))))
}

test('flow finds any shift of a textured picture', () => {
  const { image } = landscape({ width: 200, height: 400 }, NOON, 3)
  const view = (left, top) => pyramidOf(brightnessOf(crop(image, { left, top, width: 130, height: 90 })))
  const shift = fc.integer({ min: -10, max: 10 })
  fc.assert(
    fc.property(shift, shift, (across, down) => {
      const flow = flowsBetween(view(30, 280), view(30 - across, 280 - down)).at(-1)
      const { data } = crop(flow, { left: 12, top: 12, width: 106, height: 66 })
      expect(rms({ data: data.map((motion, at) => motion - (at % 2 ? down : across)) })).toBeLessThan(0.1)
    }),
    { numRuns: 15 },
  )
})

test('flicker falls by three quarters, and the marks keep their strength', () => {
  const frames = pan(26)
  const [alone, result] = [frames.map(flickering), steadied(frames)]
  for (let index = 9; index < frames.length; index++) {
    expect(flickerAt(result, index)).toBeLessThan(0.25 * flickerAt(alone, index))
    const [ours, theirs] = [result, alone].map((video) => rms(subtract(video[index], frames[index])))
    expect(Math.abs(ours / theirs - 1)).toBeLessThan(0.2)
  }
})

test("the thesis's optimisation cuts the flicker that is left, and the marks keep their strength", async () => {
  const [frames, polish, fine] = [pan(6), polisher({ runtime: new Runtime(), observer: {} }), []]
  const steady = steadied(frames).map((frame, index) =>
    add(frame, subtract(flickering(frames[index], 9 + index), frames[index]), 0.3),
  )
  for (const [index, frame] of frames.entries())
    fine.push(await polish(glanceAt(frame), steady[index], flickering(frame, index)))
  const [ours, theirs] = [fine, steady].map((video) => flickerAt(video, 3) + flickerAt(video, 4) + flickerAt(video, 5))
  expect(ours).toBeLessThan(0.6 * theirs)
  expect(rms(subtract(fine[5], frames[5])) / rms(subtract(steady[5], frames[5]))).toBeCloseTo(1, 1)
})

test('a run that begins at the first needed frame gives the very same frames', () => {
  const frames = pan(30)
  const whole = steadied(frames)
  for (const start of [16, 21, 24]) {
    const part = steadied(frames, firstNeededFor(start))
    for (let index = start; index < frames.length; index++)
      expect(largestDifference(part[index].data, whole[index].data)).toBe(0)
  }
})

test('nothing crosses a cut', () => {
  const frames = [...pan(5), ...pan(3, 2, DUSK)]
  expect(largestDifference(steadied(frames)[5].data, flickering(frames[5], 5).data)).toBeLessThan(1e-6)
})

test('frames of any size, however blank, come out finite', () => {
  const side = fc.integer({ min: 1, max: 40 })
  fc.assert(
    fc.property(side, side, fc.constantFrom(0, 0.5), (width, height, amount) => {
      const frames = [0, 1, 2].map((seed) => ({
        width,
        height,
        channels: 3,
        data: noise(3 * width * height, seed).map((value) => 0.5 + amount * value),
      }))
      expect(steadied(frames)[2].data.every(Number.isFinite)).toBe(true)
    }),
  )
})

test('segments cover their frames once, in order', () =>
  fc.assert(
    fc.property(
      fc.nat(500),
      fc.integer({ min: 1, max: 2000 }),
      fc.integer({ min: 1, max: 16 }),
      (start, count, hands) => {
        const spans = segmentsOf({ start, end: start + count }, hands)
        expect(spans.map((span) => span.start)).toEqual([start, ...spans.slice(0, -1).map(({ end }) => end)])
        expect(spans.at(-1).end).toBe(start + count)
        expect(spans.every((span) => span.end > span.start && span.end - span.start <= 112)).toBe(true)
      },
    ),
  ))
