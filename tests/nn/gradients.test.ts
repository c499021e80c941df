import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { floatLayers } from '../../src/engine/nn/convnet'
import { gradients } from '../../src/engine/nn/gradient'
import { ANY, constant, input } from '../../src/engine/nn/graph'
import { convolution } from '../../src/engine/nn/learning-layers'
import { moments } from '../../src/engine/nn/moments'
import * as ops from '../../src/engine/nn/ops'
import { openSession } from '../../src/engine/nn/session'
import { noise } from '../support/images'

const count = (shape) => shape.reduce((a, b) => a * b, 1)

/** Distinct values away from zero, so that no difference straddles a kink or a tie. */
function spread(length, seed) {
  const order = Array.from(noise(length, seed), (key, index) => [key, index]).sort((a, b) => a[0] - b[0])
  return Float32Array.from(order, ([, index]) => (index % 2 ? 1 : -1) * (0.4 + index / length))
}

/** Compares a function's gradient with central differences. The `open` axes have no fixed length. */
async function check(build, shapes, seed = 1, open = [0]) {
  const variables = shapes.map((shape, index) =>
    input(
      `x${index}`,
      shape.map((length, axis) => (length > 1 && open.includes(axis) ? ANY : length)),
    ),
  )
  const feeds = Object.fromEntries(
    shapes.map((shape, index) => [`x${index}`, { data: spread(count(shape), seed + index), shape }]),
  )
  const y = build(...variables)
  const forward = await openSession({ y })
  const { shape } = (await forward.run(feeds)).y
  expect(shape.map((length, axis) => (y.shape[axis] === ANY ? ANY : length))).toEqual(y.shape)

  const weights = noise(count(shape), 99)
  const found = gradients(ops.sum(ops.mul(y, constant(weights, shape))), variables)
  const analytic = await (
    await openSession(Object.fromEntries(found.map((gradient, index) => [`g${index}`, gradient])))
  ).run(feeds)

  for (const index of shapes.keys()) {
    const { data } = feeds[`x${index}`]
    expect(analytic[`g${index}`].shape).toEqual(shapes[index])
    for (const [at, value] of data.slice().entries()) {
      const lossAt = async (moved) => {
        data[at] = moved
        return (await forward.run(feeds)).y.data.reduce((sum, entry, place) => sum + entry * weights[place], 0)
      }
      const numeric = ((await lossAt(value + 1e-3)) - (await lossAt(value - 1e-3))) / 2e-3
      data[at] = value
      expect(Math.abs(analytic[`g${index}`].data[at] - numeric)).toBeLessThan(0.005 * (1 + Math.abs(numeric)))
    }
  }
}

// prettier-ignore
const CASES = {
  add: [ops.add, [3, 4], [4]],
  sub: [ops.sub, [3, 1], [3, 4]],
  mul: [ops.mul, [3, 4], []],
  div: [ops.div, [3, 4], [1, 4]],
  abs: [ops.abs, [6]],
  sqrt: [(x) => ops.sqrt(ops.abs(x)), [6]],
  relu: [ops.relu, [6]],
  square: [ops.square, [6]],
  sum: [(x) => ops.sum(x, [0, 2]), [2, 3, 4]],
  mean: [(x) => ops.add(ops.mean(x), ops.mean(x, [0])), [3, 4]],
  reshape: [(x) => ops.reshape(x, [ANY, 2]), [3, 4]],
  transpose: [(x) => ops.transpose(ops.transpose(x, [1, 2, 0])), [2, 3, 4]],
  matmul: [ops.matmul, [2, 3, 4], [4, 5]],
  trim: [(x) => ops.trim(ops.trim(x, 0, 1, 0), 1, 1, 2), [3, 5]],
  pad: [(x) => ops.pad(x, 0, 1, 2), [3, 2]],
  replicateEnds: [(x) => ops.replicateEnds(ops.replicateEnds(x, 0), 1), [2, 4]],
  gatherRows: [(x) => ops.gatherRows(x, constant(Int32Array.of(3, 0))), [4, 2]],
  unitRows: [ops.unitRows, [3, 4]],
  sortRows: [ops.sortRows, [2, 5]],
}

describe('gradient rules against finite differences', () => {
  test('every operator has a case', () => expect(Object.keys(CASES).sort()).toEqual(Object.keys(ops).sort()))

  test.each(Object.keys(CASES))('%s', (name) => check(CASES[name][0], CASES[name].slice(1)))

  test('any two shapes that broadcast', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.integer({ min: 2, max: 3 }), fc.constantFrom('both', 'left', 'right')), {
          minLength: 1,
          maxLength: 3,
        }),
        fc.nat(99),
        (axes, seed) => {
          const shapeWithout = (side) => axes.map(([length, owner]) => (owner === side ? 1 : length))
          return check(ops.mul, [shapeWithout('right'), shapeWithout('left')], seed)
        },
      ),
      { numRuns: 12 },
    ))

  test('mean and covariance', () => check((x) => ops.add(moments(x).mean, moments(x).covariance), [[7, 3]]))

  test.each([0, 1])('convolution with padding %i', (padding) => {
    const filter = { inputs: 2, outputs: 3, weights: noise(54, 3), bias: noise(3, 4), ranges: [] }
    return check((x) => floatLayers.convolve(x, filter, padding), [[1, 2, 4, 5]], 2, [2, 3])
  })

  test.each([1, 9])('a learning convolution of %i taps, in its input and its weights', (taps) =>
    check(
      convolution,
      [
        [2, 4, 4, 2],
        [2 * taps + 1, 3],
      ],
      1,
      [],
    ),
  )

  test('max pooling', () => check(floatLayers.pool, [[1, 2, 4, 6]], 1, [2, 3]))

  test('a value used twice gets both gradients', () => check((x) => ops.mul(ops.add(x, 1), x), [[4]]))
})

test('a variable that the loss ignores is an error', () => {
  expect(() => gradients(ops.sum(input('a', [2])), [input('b', [2])])).toThrow(/does not depend/)
})
