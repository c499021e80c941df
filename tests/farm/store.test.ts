import { mkdirSync, readdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, join, sep } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Runtime } from '../../src/engine/nn/runtime'
import { renamed } from '../../src/engine/service/farm/aliases'
import { Inputs } from '../../src/engine/service/farm/inputs'
import { createJob, finishedIn, folderOf, ORDER, shelfOf } from '../../src/engine/service/farm/jobs'
import { orderSchema } from '../../src/engine/service/farm/orders'
import { perform } from '../../src/engine/service/farm/perform'
import { nameIn, openStore, pathIn, writeJson } from '../../src/engine/service/farm/store'
import { planRender } from '../../src/engine/service/video/plan'
import { settingsFrom } from '../../src/shared/parameters'
import { VIDEO } from '../../src/shared/video'
import { temporaryFolder } from '../support/folder'
import { save } from '../support/images'
import { pan } from '../video/support'
import { filesIn } from './support'

async function storeWithJob() {
  const at = temporaryFolder()
  for (const folder of ['store/in', 'store-2']) mkdirSync(at(folder), { recursive: true })
  for (const file of ['store/in/file', 'store-2/file', 'file']) writeFileSync(at(file), file)
  symlinkSync(at(), at('store/out'))
  symlinkSync(at('file'), at('store/in/link'))
  const store = await openStore(at('store'))
  const { id: job } = await createJob(store, { title: '', key: '', target: '', hands: 1 })
  const order = (value) => writeJson(store, folderOf(job), ORDER, value)
  const work = (name, task) => perform(store, { job, run: job, name, task }, new Runtime('cpu-int7'))
  return { at, store, job, order, work, inputs: new Inputs(store, job, {}) }
}

test('no name leads out of the store', async () => {
  const { at, store } = await storeWithJob()
  const part = fc.constantFrom('in', 'file', 'out', 'link', '..', '.', '', 'store', 'store-2', '..\\', at())
  const name = fc.oneof(
    fc.array(part, { minLength: 1, maxLength: 4 }).map((parts) => parts.join('/')),
    fc.string(),
  )
  const pathOrNone = (name) => {
    try {
      return pathIn(store, name)
    } catch {
      return undefined
    }
  }
  const staysIn = (name) => realpathSync(pathOrNone(name) ?? at('store/in')).startsWith(store.root + sep)
  fc.assert(fc.property(name, staysIn), { numRuns: 3000 })
  expect(['in/file', 'in/link', 'out/file', '../file'].map(pathOrNone)).toEqual([
    join(store.root, 'in/file'),
    ...Array(3),
  ])
})

test('an input is named where it lies in the store, and is otherwise copied once', async () => {
  const { at, store, job, inputs } = await storeWithJob()
  expect(await inputs.bring(at('store/out/store/in/file'))).toBe('in/file')
  expect(await nameIn(store, at('store-2/file'))).toBeUndefined()
  const copy = await inputs.bring(at('file'))
  expect(await inputs.bring(at('store/in/link'))).toBe(copy)
  expect(readdirSync(pathIn(store, shelfOf(job, 'inputs')))).toEqual([basename(copy)])
  await expect(inputs.bring(at('none'))).rejects.toThrow(`Cannot read ${at('none')}: there is no such file`)
})

test('machines that open a new store together agree on it', async () => {
  const at = temporaryFolder()
  const stores = await Promise.all([1, 2, 3, 4].map(() => openStore(at())))
  expect(new Set(stores.map(({ id }) => id)).size).toBe(1)
  expect(readdirSync(at())).toEqual(['impasto-farm'])
})

test('a worker refuses a unit that names a file outside the store, or that it cannot understand', async () => {
  const { at, store, job, order, work } = await storeWithJob()
  await order({ kind: 'recolour', settings: {}, given: { stylized: 'in/file' } })
  for (const input of ['../file', at('file'), 'in/link', 'out/file'])
    await expect(work('photo-0', { input, names: ['a.png'] })).rejects.toThrow('is not a file of the store')
  await expect(work('photo-0', { input: 'in/file', names: ['../../a.png'] })).rejects.toThrow('cannot understand')
  expect(await finishedIn(store, job)).toEqual(new Set())
})

test('a worker follows no link of a project', async () => {
  const { at, store, order, work } = await storeWithJob()
  const id = crypto.randomUUID()
  const sources = { [id]: { name: 'a', hash: '0'.repeat(64), width: 1, height: 1, path: at('file') } }
  await order({ kind: 'scenes', settings: {} })
  await writeJson(store, 'in', 'scene.json', { scene: { photo: { id, source: id, layers: [] }, sources }, entries: {} })
  await expect(work('photo-0', { input: 'in/scene.json', names: ['a.png'] })).rejects.toThrow('cannot understand')
})

test('two workers may finish the same unit', async () => {
  const { at, store, job, order, work, inputs } = await storeWithJob()
  for (const [index, frame] of pan(3).entries()) await save(at(`shot/${index}.png`), frame)
  const request = {
    ...settingsFrom(VIDEO),
    clip: at('shot'),
    stylized: at('shot'),
    output: at('result/'),
    stabilize: true,
  }
  const [plan, folder] = [await planRender(request, {}), pathIn(store, shelfOf(job, 'results'))]
  await order(await inputs.moved(orderSchema, { kind: 'clip', render: { ...plan.render, folder } }))
  await Promise.all([1, 2].map(() => work('frames-0-3', plan.stages(1).at(-1)[0])))
  expect(await finishedIn(store, job)).toEqual(new Set(['frames-0-3']))
  expect(filesIn(join(folder, 'frames-0-3'))).toHaveLength(3)
})

test('a name is replaced whole, and only once', () => {
  const aliases = Object.entries({ '/s': '<store>', '/s/a (1).png': '/s/b.png', '/s/b.png': '$&' })
  expect(renamed('/s/a (1).png, /s/b.png, /s/c', aliases)).toBe('/s/b.png, $&, <store>/c')
})
