import { expect, test } from 'vitest'
import { DUSK } from '../../bench/scenes'
import { applyLook } from '../../src/engine/looks/apply'
import { learnLook } from '../../src/engine/looks/learn'
import { decodeLook, encodeLook } from '../../src/engine/media/look'
import { toImage } from '../../src/engine/media/picture'
import { readPicture } from '../../src/engine/media/read-picture'
import { Runtime } from '../../src/engine/nn/runtime'
import { imageInput, imageValues, momentsAt } from '../../src/engine/style/statistics'
import { gramDistance } from '../../src/engine/style/losses'
import { vgg16 } from '../../src/engine/style/vgg'
import { canvas, scene } from './support'

const runtime = new Runtime()
const USUAL = {
  photos: [scene(300, 200, 1), scene(200, 300, 2)],
  quality: 'draft',
  seed: 0,
  name: 'Test',
  credit: 'Generated',
}

/** Learns until `steps` have been taken in this run. */
async function learn(given, steps, observer = {}) {
  const reports = []
  const learning = { ...USUAL, ...given, enough: () => reports.length >= steps }
  return {
    look: await learnLook(learning, runtime, { ...observer, progress: (report) => reports.push(report) }),
    reports,
  }
}

const DISTANCE = {
  key: 'distance',
  async build(layers) {
    const both = await Promise.all(['a', 'b'].map((name) => vgg16(imageInput(name), ['relu2_1'], layers)))
    return { distance: gramDistance(...both.map((features) => momentsAt(features, { layer: 'relu2_1' }))) }
  },
}

test('a painting look that is stopped early is whole, and has brought an unseen photo nearer its exemplar', async () => {
  const [exemplar, unseen] = [canvas(512, 384), scene(512, 384, 3)]
  const { look, reports } = await learn({ exemplar, photographic: false }, 20)
  expect(reports.at(-1).done).toBeLessThan(0.5)
  expect(decodeLook(encodeLook(look)).stages).toEqual(look.stages)
  expect(await readPicture('thumbnail', {}, Buffer.from(look.thumbnail))).toMatchObject({ width: 320 })

  const distance = async (stages) => {
    const result = await applyLook(unseen, { ...look, stages }, {}, runtime)
    const feeds = { a: imageValues(toImage(result)), b: imageValues(toImage(exemplar)) }
    return (await runtime.run(DISTANCE, feeds)).distance.data[0]
  }
  const idle = look.stages.map((stage) => ({ ...stage, weights: stage.weights.map((matrix) => matrix.map(() => 0)) }))
  expect(await distance(look.stages)).toBeLessThan(await distance(idle))
})

test('learning that is taken up again ends as if there had been no break', async () => {
  const [given, saved, previews] = [{ exemplar: scene(200, 150, 5, DUSK), photographic: true }, [], []]
  const whole = await learn({ ...given, save: async (checkpoint) => saved.push(checkpoint) }, 43, {
    preview: (image) => previews.push(image),
  })
  expect([saved.length, previews.length]).toEqual([1, 1])
  expect(whole.reports.at(-1).secondsLeft).toBeGreaterThan(0)

  const resumed = await learn({ ...given, resume: saved[0] }, 3)
  expect(resumed.reports.at(-1).done).toBe(whole.reports.at(-1).done)
  expect(encodeLook(resumed.look).equals(encodeLook(whole.look))).toBe(true)
})

test('a cancelled job gives no look', async () => {
  const learning = learn({ exemplar: canvas(64, 64), photographic: true }, 9, {
    signal: AbortSignal.abort(new Error('Cancelled')),
  })
  await expect(learning).rejects.toThrow('Cancelled')
})
