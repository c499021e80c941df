import { expect, test } from 'vitest'
import { quickest } from '../../src/engine/nn/devices'
import { input } from '../../src/engine/nn/graph'
import { mul } from '../../src/engine/nn/ops'
import { Runtime } from '../../src/engine/nn/runtime'
import { openSession, scalarValue } from '../../src/engine/nn/session'

const times = (factor) => ({ key: `times ${factor}`, build: async () => ({ y: mul(input('x', []), factor) }) })
const result = async (runtime, factor, x, observer) =>
  (await runtime.run(times(factor), { x: scalarValue(x) }, observer)).y.data[0]

test('a session is opened once, and the least recently used is freed', async () => {
  let opened = 0
  const runtime = new Runtime('cpu-float32', (...args) => (opened++, openSession(...args)))
  expect([await result(runtime, 2, 1), await result(runtime, 2, 5), opened]).toEqual([2, 10, 1])
  for (let factor = 3; factor < 20; factor++) await result(runtime, factor, 1)
  await result(runtime, 19, 1)
  expect(opened).toBe(18)
  await result(runtime, 2, 1)
  expect(opened).toBe(19)
})

test('a GPU that fails mid-job gives way to the CPU, and says so', async () => {
  let gpuRuns = 0
  const runtime = new Runtime('webgpu', async (outputs, { provider }) => {
    const session = await openSession(outputs)
    return provider === 'cpu'
      ? session
      : { ...session, run: (feeds) => (++gpuRuns > 1 ? Promise.reject(new Error('device lost')) : session.run(feeds)) }
  })
  const notes = []
  for (const x of [1, 2, 3]) expect(await result(runtime, 2, x, { note: (note) => notes.push(note) })).toBe(2 * x)
  expect(notes).toEqual([expect.stringMatching(/webgpu failed.*CPU.*device lost/)])
  expect(gpuRuns).toBe(2)
})

test('a cancelled job runs nothing', async () => {
  await expect(
    result(new Runtime('cpu-float32'), 2, 1, { signal: AbortSignal.abort(new Error('stop')) }),
  ).rejects.toThrow('stop')
})

test('the quickest working device is chosen', () => {
  const trials = [
    { name: 'cpu-float32', milliseconds: 9 },
    { name: 'cpu-int8', fault: 'wrong' },
    { name: 'webgpu', milliseconds: 2 },
  ]
  expect(quickest(trials).name).toBe('webgpu')
  expect(quickest(trials.slice(0, 2)).name).toBe('cpu-float32')
})
