import { expect, test } from 'vitest'
import { landscape, NOON } from '../../bench/scenes'
import { dot } from '../../src/engine/imaging/vectors'
import { CPU_FLOAT, CPU_INT7, CPU_INT8, surveyDevices } from '../../src/engine/nn/devices'
import { gradients } from '../../src/engine/nn/gradient'
import { constant } from '../../src/engine/nn/graph'
import { moments } from '../../src/engine/nn/moments'
import { gatherRows, mean, square } from '../../src/engine/nn/ops'
import { toFloat } from '../../src/engine/nn/quantised'
import { openSession } from '../../src/engine/nn/session'
import { total } from '../../src/engine/style/losses'
import { imageInput, imageValues } from '../../src/engine/style/statistics'
import { LAYERS, vgg16 } from '../../src/engine/style/vgg'
import pytorch from '../fixtures/vgg16-pytorch.json'
import { drawn } from '../support/images'

async function needsInt8(context) {
  const trial = (await surveyDevices()).find(({ name }) => name === 'cpu-int8')
  context.skip('fault' in trial, 'this processor has no exact 8-bit products')
}

async function expectPytorchFeatures(device, tolerance) {
  const image = drawn(48, 32, (x, y) =>
    [0, 1, 2].map((c) => Math.round(127.5 + 40 * Math.sin(0.3 * x * (c + 1) + 0.02 * y * y + c)) / 255),
  )
  const features = await vgg16(imageInput(), LAYERS, device.layers)
  const session = await openSession(
    Object.fromEntries(LAYERS.map((layer) => [layer, toFloat(features[layer])])),
    device,
  )
  const found = await session.run({ image: imageValues(image) })
  for (const layer of LAYERS) {
    const { data } = found[layer]
    const { mean, values } = pytorch.layers[layer]
    expect(Math.abs(data.reduce((sum, value) => sum + value, 0) / data.length / mean - 1), layer).toBeLessThan(
      tolerance,
    )
    for (const [at, value] of values) expect(Math.abs(data[at] / value - 1), layer).toBeLessThan(tolerance)
  }
}

test("float32 features are PyTorch's", () => expectPytorchFeatures(CPU_FLOAT, 1e-4))

const ROUNDED = [CPU_INT8, CPU_INT7]

test.for(ROUNDED)("$name features are near PyTorch's", async (device, context) => {
  if (device === CPU_INT8) await needsInt8(context)
  await expectPytorchFeatures(device, 0.08)
})

const someRows = constant(Int32Array.from({ length: 301 }, (_, index) => 5 * index))
const LOSSES = {
  'covariances of three layers': (features) =>
    total(['relu1_1', 'relu2_1', 'relu3_1'].map((layer) => mean(square(moments(features[layer]).covariance)))),
  'the mean of a region': (features) => mean(square(moments(gatherRows(features.relu2_2, someRows)).mean)),
  'the features themselves': (features) => mean(square(toFloat(features.relu3_1))),
}

const CASES = ROUNDED.flatMap((coarse) => Object.keys(LOSSES).map((name) => ({ name, coarse })))

test.for(CASES)('on $coarse.name, the gradient of $name follows the float one', async ({ name, coarse }, context) => {
  if (coarse === CPU_INT8) await needsInt8(context)
  const feeds = { image: imageValues(landscape({ width: 96, height: 64 }, NOON, 1).image) }
  const results = []
  for (const device of [CPU_FLOAT, coarse]) {
    const image = imageInput()
    const loss = LOSSES[name](await vgg16(image, ['relu3_1'], device.layers))
    results.push(await (await openSession({ loss, gradient: gradients(loss, [image])[0] }, device)).run(feeds))
  }
  const [exact, rounded] = results.map(({ gradient }) => gradient.data)
  expect(results[1].loss.data[0] / results[0].loss.data[0]).toBeCloseTo(1, 1)
  expect(dot(exact, rounded) / Math.sqrt(dot(exact, exact) * dot(rounded, rounded))).toBeGreaterThan(0.8)
  expect(Math.abs(dot(exact, rounded) / dot(exact, exact) - 1)).toBeLessThan(0.2)
})
