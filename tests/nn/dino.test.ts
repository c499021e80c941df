import { expect, test } from 'vitest'
import { Runtime } from '../../src/engine/nn/runtime'
import { describeImage, gridFor } from '../../src/engine/style/dino'
import pytorch from '../fixtures/dinov2-pytorch.json'
import { drawn } from '../support/images'

test("features and attention are those of PyTorch's own DINOv2", async () => {
  const image = drawn(98, 70, (x, y) =>
    [0, 1, 2].map((c) => Math.round(127.5 + 100 * Math.sin(0.1 * x * (c + 1) + 0.004 * y * y + c)) / 255),
  )
  const { width, height, blocks, attention } = await describeImage(image, new Runtime('cpu-float32'))
  expect([width, height]).toEqual([7, 5])
  pytorch.blocks.forEach((values, block) =>
    values.forEach((value, index) => expect(blocks[block].data[7 + 557 * index]).toBeCloseTo(value, 4)),
  )
  pytorch.attention.forEach((value, cell) => expect(attention.data[cell]).toBeCloseTo(value, 4))
})

test('a frame of any shape gets about as many cells', () => {
  for (const frame of [
    { width: 6000, height: 4000 },
    { width: 16, height: 16 },
    { width: 60_000, height: 16 },
  ]) {
    const { width, height } = gridFor(frame)
    expect(width * height).toBeGreaterThan(500)
    expect(width * height).toBeLessThanOrEqual(2048)
  }
})
