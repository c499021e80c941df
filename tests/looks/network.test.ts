import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { dot } from '../../src/engine/imaging/vectors'
import { crop } from '../../src/engine/imaging/image'
import { learningChange, reachOf, runStage } from '../../src/engine/looks/network'
import { noiseAt } from '../../src/engine/looks/noise'
import { constant } from '../../src/engine/nn/graph'
import { orthogonalised } from '../../src/engine/nn/muon'
import { add, matmul, transpose } from '../../src/engine/nn/ops'
import { Runtime } from '../../src/engine/nn/runtime'
import { openSession } from '../../src/engine/nn/session'
import { kernelsOf, rowsOf } from '../../src/engine/nn/unet'
import { largestDifference, noise } from '../support/images'
import { randomStage } from './support'

const engine = { runtime: new Runtime('cpu-float32'), observer: {} }
const evaluate = async (y) => (await (await openSession({ y })).run({})).y.data

test.each([[[4]], [[3, 5]], [[4, 6, 5]]])(
  'a network of widths %j is the same learning as applied, away from the edge',
  async (widths) => {
    const [stage, reach] = [randomStage(widths), reachOf(widths)]
    const side = 2 * reach + 8
    const image = (channels, seed) => ({
      width: side,
      height: side,
      channels,
      data: noise(side * side * channels, seed),
    })
    const images = { start: image(3, 1), photo: image(3, 2), noise: image(1, 3) }
    const inputs = Object.fromEntries(
      Object.entries(images).map(([name, { data, channels }]) => [name, constant(data, [1, side, side, channels])]),
    )
    const weights = kernelsOf(widths).map((kernel, at) => constant(stage.weights[at], [rowsOf(kernel), kernel.outputs]))

    const learning = {
      ...images.start,
      data: await evaluate(add(inputs.start, learningChange(widths, weights, inputs))),
    }
    const applied = await runStage(stage, images, 1, engine)
    const middle = { left: reach, top: reach, width: 8, height: 8 }
    expect(largestDifference(crop(learning, middle).data, crop(applied, middle).data)).toBeLessThan(1e-4)
    expect(largestDifference(applied.data, images.start.data)).toBeGreaterThan(0.1)
  },
)

test("Muon's update has columns of about unit length, at about right angles", async () => {
  const uneven = noise(40 * 6).map((value, at) => value * 2 ** (at % 6))
  const update = orthogonalised(constant(uneven, [40, 6]))
  const identity = Float32Array.from({ length: 36 }, (_, at) => Number(at % 7 === 0))
  expect(largestDifference(await evaluate(matmul(transpose(update), update)), identity)).toBeLessThan(0.6)
})

test("Muon's update of a gradient with one direction has only that direction", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), fc.integer({ min: 1, max: 96 }), async (seed, columns) => {
      const [down, across] = [noise(200, seed), noise(columns, seed + 1)]
      const gradient = new Float32Array(200 * columns).map(
        (_, at) => down[Math.floor(at / columns)] * across[at % columns],
      )
      const update = await evaluate(orthogonalised(constant(gradient, [200, columns])))
      const along = dot(update, gradient) / Math.sqrt(dot(gradient, gradient))
      expect(along).toBeGreaterThan(0.65)
      expect(Math.sqrt(dot(update, update))).toBeCloseTo(along, 2)
    }),
    { numRuns: 15 },
  ))

test('noise depends on the seed and the place alone', () =>
  fc.assert(
    fc.property(
      fc.integer({ min: -500, max: 9000 }),
      fc.integer({ min: -500, max: 9000 }),
      fc.nat(),
      (left, top, seed) => {
        const [whole, part] = [
          { left, top, width: 20, height: 20 },
          { left: left + 3, top: top + 5, width: 9, height: 7 },
        ]
        expect(noiseAt(part, seed)).toEqual(crop(noiseAt(whole, seed), { ...part, left: 3, top: 5 }))
        expect(noiseAt(part, seed + 1)).not.toEqual(noiseAt(part, seed))
      },
    ),
  ))
