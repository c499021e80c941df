import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { DUSK } from '../../bench/scenes'
import { createImage, crop, mapValues, paste } from '../../src/engine/imaging/image'
import {
  groundworkFor,
  groundworkOf,
  keysAround,
  overlapOf,
  shotsIn,
  stopsOf,
} from '../../src/engine/service/video/shots'
import { changeBetween, cutsAmong } from '../../src/engine/video/cuts'
import { maskFollower } from '../../src/engine/video/masks'
import { glanceAt } from '../../src/engine/video/motion'
import { meanDifference } from '../support/images'
import { FRAME, pan } from './support'

const cutsIn = (frames) =>
  cutsAmong(frames.map((frame, index) => (index ? changeBetween(frame, frames[index - 1]) : 0)))

test('a cut is found, and a flash or a fade is none', () => {
  const lit = (gain) => (frame, index) => mapValues(frame, (value) => gain(index) * value)
  expect(cutsIn([...pan(6), ...pan(5, 2, DUSK), ...pan(4)])).toEqual([6, 11])
  expect(cutsIn(pan(9).map(lit((index) => (index === 4 ? 2 : 1))))).toEqual([])
  expect(cutsIn(pan(12).map(lit((index) => Math.max(0, 1 - index / 8))))).toEqual([])
})

test('whatever the cuts, keys and range, stretches are short and their groundwork is planned', () => {
  const frames = fc
    .uniqueArray(fc.integer({ min: 1, max: 399 }), { maxLength: 5 })
    .map((all) => all.sort((a, b) => a - b))
  fc.assert(
    fc.property(frames, frames, fc.nat(399), fc.nat(399), (cuts, keyed, a, b) => {
      const span = { start: Math.min(a, b), end: Math.max(a, b) + 1 }
      const styling = { kind: 'layers', frame: 200, painted: true, masked: true, looks: true }
      const keys = keyed.map((frame) => ({ frame }))
      const render = { source: { times: Array(400) }, cuts, keys, span, styling, stabilize: true }
      for (const shot of shotsIn(render, span)) {
        const ends = [shot.start, ...stopsOf(render, shot), shot.end - 1]
        expect(ends.slice(1).every((end, place) => end >= ends[place] && end - ends[place] <= 40)).toBe(true)
        const isGiven = keyed.some((frame) => frame >= shot.start && frame < shot.end)
        for (const stop of stopsOf(render, shot, overlapOf(shot, span)).filter((each) => !keyed.includes(each))) {
          if (!isGiven) expect(groundworkFor(render, shot, 'keys', stop)).toBeDefined()
          for (const { frame } of keysAround(render, shot, stop))
            expect(groundworkFor(render, shot, 'trails', stop, frame)).toBeDefined()
        }
        for (const frame of groundworkOf(render, shot)[1].flatMap(({ start, end }) => [start, end - 1])) {
          expect(groundworkFor(render, shot, 'pans', frame)).toBeDefined()
          if (frame !== 200 && shot.start <= 200 && shot.end > 200)
            expect(groundworkFor(render, shot, 'masks', frame)).toBeDefined()
        }
      }
    }),
    { numRuns: 500 },
  )
})

test('a mask stays on a thing that moves against its ground, and leaves no trail', () => {
  const thing = mapValues(crop(pan(1, 4)[0], { left: 0, top: 44, width: 24, height: 20 }), (value, at) =>
    at % 3 ? value / 2 : 0.5 + value,
  )
  const [frames, masks] = [pan(12), []]
  for (const [index, frame] of frames.entries()) {
    paste(frame, thing, 10 + 2 * index, 38)
    masks.push(createImage(FRAME, 1))
    paste(
      masks[index],
      mapValues(createImage(thing, 1), () => 1),
      10 + 2 * index,
      38,
    )
  }
  const follow = maskFollower([masks[0]], glanceAt(frames[0]))
  const [last] = frames
    .slice(1)
    .map((frame) => follow(glanceAt(frame)))
    .at(-1)
  expect(meanDifference(last.data, masks[11].data)).toBeLessThan(0.15 * meanDifference(masks[0].data, masks[11].data))
})
