import { expect, test } from 'vitest'
import { minimise, minimiseBySearch, recorder } from '../../src/engine/nn/lbfgs'

const rosenbrock = async ([x, y]) => ({
  loss: (1 - x) ** 2 + 100 * (y - x * x) ** 2,
  gradient: Float32Array.of(-2 * (1 - x) - 400 * x * (y - x * x), 200 * (y - x * x)),
})

test("finds the floor of Rosenbrock's valley", async () => {
  const [x, y] = await minimise(rosenbrock, Float32Array.of(-1.2, 1), { steps: 120, firstStep: 0.01 })
  expect(x).toBeCloseTo(1, 2)
  expect(y).toBeCloseTo(1, 2)
})

test('stays put where there is no slope', async () => {
  expect(await minimise(rosenbrock, Float32Array.of(1, 1), { steps: 5, firstStep: 1 })).toEqual(Float32Array.of(1, 1))
})

test('backs away from a step that gives NaN', async () => {
  const objective = async ([x]) => ({ loss: x - Math.log(x), gradient: Float32Array.of(x > 0 ? 1 - 1 / x : NaN) })
  const [x] = await minimise(objective, Float32Array.of(3), { steps: 30, firstStep: 10 })
  expect(x).toBeCloseTo(1, 2)
})

test('the search never steps past a barrier, however far its preconditioner throws it', () => {
  const objective = ([x]) => ({ loss: x > 0 ? x - Math.log(x) : Infinity, gradient: Float32Array.of(1 - 1 / x) })
  const after = (steps) => minimiseBySearch(objective, (gradient) => (gradient[0] *= 500), Float32Array.of(3), steps)[0]
  for (const steps of [1, 2, 3]) expect(after(steps)).toBeGreaterThan(0)
  expect(after(30)).toBeCloseTo(1, 1)
})

test('a part of a problem, following the tape of the whole, takes the same steps', async () => {
  const bowl = (curvatures) => async (x) => ({
    loss: x.reduce((sum, value, at) => sum + curvatures[at] * value ** 4, 0),
    gradient: x.map((value, at) => 4 * curvatures[at] * value ** 3),
  })
  const [{ record, playback }, descent] = [recorder(), { steps: 8, firstStep: 0.5 }]
  const whole = await minimise(bowl([1, 5, 30]), Float32Array.of(1, -2, 0.5), { ...descent, tape: record })
  expect(await minimise(bowl([5]), Float32Array.of(-2), { ...descent, tape: playback() })).toEqual(whole.slice(1, 2))
})
