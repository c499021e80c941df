import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { startRedis } from '../../bench/rig'
import { DUSK, landscape, NOON } from '../../bench/scenes'
import { saveProject } from '../../src/engine/service/project/archive'
import { linkSource } from '../../src/engine/service/project/assets'
import { save } from '../support/images'
import { sketchbook } from '../support/projects'
import { expectExit, expectSameFiles, filesIn, PASSWORD, smallFarm, until } from './support'

const SIZE = { width: 48, height: 32 }

async function farmWithPhotos(context) {
  const farm = await smallFarm(context)
  for (const [seed, name] of ['a.png', 'b.jpg', 'c.png'].entries())
    await save(farm.at(name), landscape(SIZE, NOON, seed).image)
  await save(farm.at('dusk.png'), landscape(SIZE, DUSK, 9).image)
  writeFileSync(farm.at('bad.png'), 'not a picture')
  return farm
}

const outcomeOf = (output) => JSON.parse(output.split('\n').findLast((line) => line.startsWith('{')))

test('a shoot outlasts its sender and its server, and comes out as it does locally, bad photos too', async (context) => {
  const { at, server, redis, worker, send, locally, expectClean } = await farmWithPhotos(context)
  const line = (output) =>
    `recolour a.png bad.png b.jpg gone.png c.png --style dusk.png --quality draft -o ${output} --json`
  const first = send(line('farm/'))
  const [, job] = await first.says(/Sending job (\w+)/)
  await until(async () => expect(await redis.keys('*photo-4')).toHaveLength(1))
  for (const name of filesIn(at('store'))) expect(readFileSync(at('store', name), 'latin1')).not.toContain('secret')
  for (const key of await redis.keys('*photo-*')) expect((await redis.hget(key, 'data')).length).toBeLessThan(300)

  const brief = await worker()
  await brief.says(/Finished photo-0/)
  await brief.stop()
  await first.says(/Wrote farm.a.png/)
  await server.stop()
  const restarted = await startRedis(PASSWORD, server.port)
  context.onTestFinished(() => restarted.stop())
  expect(await expectExit(first, 1)).toContain(`The queue has forgotten job ${job}`)

  const second = send(line('farm/'))
  await until(async () => expect(await redis.keys('*photo-4')).toHaveLength(1))
  await second.stop('SIGINT')
  const [steady, local] = [await worker(), locally(line('local/'))]
  await steady.says(/Finished photo-4/)
  expect(existsSync(at('farm/c.png'))).toBe(false)

  // What the job wrote itself is no obstacle, but what someone else did is.
  writeFileSync(at('farm/c.png'), 'mine')
  expect(await expectExit(send(line('farm/')), 2)).toContain('c.png already exists')
  rmSync(at('farm/c.png'))
  const output = await expectExit(send(line('farm/')), 2)
  expect(output).toContain(`Attached to job ${job}`)
  expect(steady.output()).not.toContain('photo-0')
  expect(outcomeOf(output).results.map(({ photo }) => photo)).toEqual(['a.png', 'b.jpg', 'c.png'])
  expect(outcomeOf(output).failures).toEqual(outcomeOf(await expectExit(local, 2)).failures)
  expectSameFiles(at('farm'), at('local'))
  await expectClean()
})

test('paintings, looks by name, lookup tables and projects come out as they do locally', async (context) => {
  const { at, worker, send, locally, expectClean } = await farmWithPhotos(context)
  const book = await sketchbook()
  book.addLayer('recolour', { mask: await book.mask((x) => x) })
  const [lost, pasted] = [randomUUID(), randomUUID()]
  book.project.sources[lost] = await linkSource(await save(at('lost.png'), landscape(SIZE, NOON, 7).image))
  book.project.sources[pasted] = await book.workshop.assets.embed('pasted.png', readFileSync(at('a.png')))
  book.project.photos.push(...[lost, pasted].map((source) => ({ id: randomUUID(), source, layers: [] })))
  await saveProject(at('book.impasto'), book.project, book.workshop.assets)
  rmSync(at('lost.png'))
  await save(at('square.png'), landscape({ width: 32, height: 32 }, NOON, 1).mask)
  await worker()

  const told = (output) => output.split('\n').filter((line) => /^Note|missing/.test(line))
  for (const [line, code, words] of [
    ['paint a.png --style dusk.png --protect square.png --quality draft --dpi 72 -o OUT/painted.tif', 0, 1],
    ['paint a.png --look etching --size 40 -o OUT/etched.png', 0, 0],
    ['recolour a.png --look sunset --strength 0.5 --lut OUT/sunset.cube -o OUT/sunset.png', 0, 0],
    ['render book.impasto -o OUT/', 2, 1],
  ]) {
    const both = [send(line.replaceAll('OUT', 'farm')), locally(line.replaceAll('OUT', 'local'))]
    const [sent, local] = await Promise.all(both.map((each) => expectExit(each, code)))
    expect(told(sent)).toEqual(told(local))
    expect(told(sent)).toHaveLength(words)
  }
  expect(filesIn(at('farm'))).toHaveLength(6)
  expectSameFiles(at('farm'), at('local'))
  await expectClean()
})

test('outputs are checked before anything is sent, and a changed command replaces its job', async (context) => {
  const { at, send, expectClean } = await farmWithPhotos(context)
  expect(await expectExit(send('recolour a.png --style dusk.png -o dusk.png --force'), 2)).toContain('also an input')
  await expectClean()

  mkdirSync(at('out'))
  const first = send('recolour a.png --style dusk.png -o out/')
  const [, job] = await first.says(/Sending job (\w+)[^]*No worker/)
  const [, next] = await send('recolour a.png --style dusk.png -o out/ --strength 0.5').says(/Sending job (\w+)/)
  expect(await expectExit(first, 1)).toContain(`Job ${job} was cancelled`)
  expect(await expectExit(send('farm'), 0)).toMatch(new RegExp(`Workers: 0\nJobs: 1\n  ${next}  out/`))
})
