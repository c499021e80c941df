import { existsSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { CPU_FLOAT, DEVICES, quickest, surveyDevices } from '../../src/engine/nn/devices'
import { gradients } from '../../src/engine/nn/gradient'
import { constant } from '../../src/engine/nn/graph'
import { moments } from '../../src/engine/nn/moments'
import { gatherRows, mean, replicateEnds, sortRows, square, trim } from '../../src/engine/nn/ops'
import { openSession } from '../../src/engine/nn/session'
import { total } from '../../src/engine/style/losses'
import { imageInput } from '../../src/engine/style/statistics'
import { temporaryFolder } from '../support/folder'
import { largestDifference, noise } from '../support/images'
import { needs } from '../support/needs'

function useSoftwareDriver(context) {
  const driver = ['/usr/lib/chromium', '/usr/lib/chromium-browser', '/opt/google/chrome']
    .map((folder) => `${folder}/vk_swiftshader_icd.json`)
    .find(existsSync)
  vi.stubEnv('VK_ICD_FILENAMES', needs(context, driver, "Chromium's software Vulkan driver"))
}

test('WebGPU gives the loss and gradient that the CPU does', async (context) => {
  useSoftwareDriver(context)
  const results = []
  for (const device of [CPU_FLOAT, DEVICES.find(({ name }) => name === 'webgpu')]) {
    const [{ layers }, image] = [device, imageInput()]
    const filter = { inputs: 3, outputs: 8, weights: noise(216, 1), bias: noise(8, 2), ranges: [] }
    const rows = layers.rows(
      layers.pool(layers.convolve(layers.enter(replicateEnds(replicateEnds(image, 1), 2)), filter, 0)),
    )
    const region = gatherRows(rows, constant(Int32Array.of(1, 4, 5, 9, 11)))
    const loss = total([
      mean(square(moments(rows).covariance)),
      mean(moments(region).mean),
      mean(trim(sortRows(region), 1, 7, 0)),
    ])
    const session = await openSession({ loss, gradient: gradients(loss, [image])[0] }, device)
    results.push(await session.run({ image: { data: noise(8 * 12 * 3), shape: [1, 8, 12, 3] } }))
    await session.release()
  }
  expect(results[1].loss.data[0]).toBeCloseTo(results[0].loss.data[0], 3)
  expect(results[0].gradient.data.some((value) => Math.abs(value) > 0.01)).toBe(true)
  expect(largestDifference(results[0].gradient.data, results[1].gradient.data)).toBeLessThan(1e-4)
})

test('a software GPU is never chosen', async (context) => {
  useSoftwareDriver(context)
  vi.stubEnv('IMPASTO_CACHE', temporaryFolder()())
  const trials = await surveyDevices()
  expect(trials.find(({ name }) => name === 'webgpu').fault).toMatch(/slower than the CPU/)
  expect(quickest(trials).provider).toBe('cpu')
})
