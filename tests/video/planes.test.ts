import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { boxBlur } from '../../src/engine/imaging/guided-filter'
import { createImage, crop, mapValues } from '../../src/engine/imaging/image'
import { uniform } from '../../src/engine/imaging/random'
import { glanceAt, motionBetween } from '../../src/engine/video/motion'
import { flowOf, planesAmong } from '../../src/engine/video/planes'
import { largestDifference, noise } from '../support/images'

const SIZE = { width: 320, height: 180 }

test('a plane is found among as many stray matches, and reaches over the whole frame', () => {
  const near = (most) => fc.integer({ min: -100, max: 100 }).map((share) => (most * share) / 100)
  const departure = fc.tuple(...[0.05, 0.05, 12, 0.05, 0.05, 12, 2e-4, 2e-4].map(near))
  fc.assert(
    fc.property(departure, fc.nat(), (entries, seed) => {
      const homography = [...entries, 0].map((entry, at) => entry + Number(at % 4 === 0))
      const [truth, random] = [flowOf({ homography }, SIZE), uniform(seed)]
      const matches = Array.from({ length: 32 * 18 }, (_, index) => {
        const [x, y, error] = [10 * (index % 32), 10 * Math.floor(index / 32), random() < 0.5 ? 0.2 : 200]
        const [u, v] = truth.data.subarray(2 * (y * SIZE.width + x))
        return { x, y, u: u + error * (random() - 0.5), v: v + error * (random() - 0.5) }
      })
      const [plane] = planesAmong(matches, SIZE.width)
      expect(largestDifference(flowOf(plane, SIZE).data, truth.data)).toBeLessThan(0.4)
    }),
    { numRuns: 20 },
  )
})

test('marks stay on the ground while a shadow sweeps over it', () => {
  const world = { width: SIZE.width + 40, height: SIZE.height }
  const ground = boxBlur({ ...world, channels: 1, data: noise(world.width * world.height, 1) }, 2)
  const shot = (left, shadowAt) => {
    const { data } = crop(ground, { ...SIZE, left, top: 0 })
    const frame = mapValues(createImage(SIZE), (_, at) => {
      const pixel = Math.floor(at / 3)
      const [x, y] = [(pixel % SIZE.width) - shadowAt, Math.floor(pixel / SIZE.width) - 90]
      const shade =
        (0.5 + 0.5 * Math.sin(x / 9) * Math.cos(y / 9)) * Math.min(1, Math.max(0, 6 - Math.hypot(x, y) / 14))
      return (0.3 + 0.15 * data[pixel]) * (1 - 0.6 * shade)
    })
    return glanceAt(frame)
  }
  const shareOnGround = ({ flow }) => {
    const { data } = crop(flow, { left: 120, top: 50, width: 80, height: 80 })
    return data.filter((across, at) => at % 2 === 0 && Math.hypot(across - 12, data[at + 1]) < 0.5).length / 80 ** 2
  }
  const [now, before] = [shot(12, 160), shot(0, 150)]
  expect(shareOnGround(motionBetween(now, before, { forMarks: false }))).toBeLessThan(0.3)
  expect(shareOnGround(motionBetween(now, before))).toBeGreaterThan(0.85)
})
