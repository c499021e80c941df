import { spawnSync } from 'node:child_process'
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
  truncateSync,
} from 'node:fs'
import { writeFile } from 'node:fs/promises'
import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { writeOutput } from '../../src/engine/media/files'
import { chooseDevice } from '../../src/engine/nn/devices'
import { packProject } from '../../src/engine/service/project/archive'
import { Assets } from '../../src/engine/service/project/assets'
import { Results } from '../../src/engine/service/project/results'
import { stashSource } from '../../src/engine/service/project/stash'
import { addRecent, recentProjects } from '../../src/engine/service/studio/recent'
import { recoverable, Session } from '../../src/engine/service/studio/sessions'
import { messageOf } from '../../src/shared/errors'
import { WIRE } from '../../src/shared/wire'
import { BIN, impasto } from '../support/cli'
import { temporaryFolder } from '../support/folder'
import { sketchbook } from '../support/projects'
import { mutantsOf } from './mutations'

/** A folder, with the data and cache folders in it. Nothing can be written in its `blocked`, even by root. */
function computer() {
  const at = temporaryFolder()
  writeFileSync(at('blocked'), '')
  vi.stubEnv('IMPASTO_DATA', at('data')).stubEnv('IMPASTO_CACHE', at('cache'))
  onTestFinished(() => void vi.unstubAllEnvs())
  return at
}

test.skipIf(process.platform === 'win32')('a disk that fills in the middle of a file leaves the old one', async () => {
  const { at } = await sketchbook()
  writeFileSync(at('out.stl'), 'precious')
  // As on a full disk, the write that crosses the limit is cut short, and only the next one fails.
  const withoutSignal = ['--import', 'data:text/javascript,process.on("SIGXFSZ", () => {})']
  const limited = ['-c', 'ulimit -f 16; exec "$@"', 'sh', process.execPath, ...withoutSignal, BIN]
  const { status, stderr } = spawnSync('sh', [
    ...limited,
    'relief',
    at('noon.png'),
    '-o',
    at('out.stl'),
    '--force',
    '--size',
    '64',
  ])
  expect([status, String(stderr)]).toEqual([
    1,
    expect.stringMatching(/Cannot write \S+out.stl: the disk takes no file so large.\n$/),
  ])
  expect(readFileSync(at('out.stl'), 'utf8')).toBe('precious')
  expect(readdirSync(at()).sort()).toEqual(['dusk.png', 'noon.png', 'out.stl'])
})

test.skipIf(process.platform !== 'linux')(
  'a full disk is put in words wherever it is met, in the window too',
  async () => {
    const error = await writeFile('/dev/full', 'x').catch((thrown) => thrown)
    expect(messageOf(error)).toMatch(/^Cannot use .*: the disk is full. Make room/)
    expect(WIRE.deserialize(WIRE.serialize(error)).message).toBe(messageOf(error))
  },
)

test.skipIf(process.platform === 'win32')('a file that is replaced keeps its mode and the links to it', async () => {
  const at = temporaryFolder()
  writeFileSync(at('real'), 'old')
  chmodSync(at('real'), 0o660)
  symlinkSync(at('real'), at('link'))
  await writeOutput(at('link'), 'new')
  expect([readFileSync(at('real'), 'utf8'), statSync(at('real')).mode & 0o777]).toEqual(['new', 0o660])
  expect(lstatSync(at('link')).isSymbolicLink()).toBe(true)
})

test('a studio with nowhere to autosave says so', async () => {
  const { code, stderr } = await impasto(['studio', '--browser'], { env: { IMPASTO_DATA: computer()('blocked') } })
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^The studio cannot keep your work in .*IMPASTO_DATA/)])
})

test('results pass through the spare folder if the cache takes none, and work goes on if neither does', async () => {
  const [at, refused, make] = [computer(), vi.fn(), vi.fn(async () => ({ level: 1 }))]
  const keep = (spare) => new Results(1e6, { folder: at('blocked'), spare, edition: '', refused }).keep('key', make)
  expect([await keep(at('spare')), await keep(at('spare'))]).toEqual([{ level: 1 }, { level: 1 }])
  expect([make.mock.calls.length, refused.mock.calls.length]).toEqual([1, 0])
  expect(await keep(at('blocked'))).toEqual({ level: 1 })
  expect(refused).toHaveBeenCalledOnce()
})

test('a damaged result is made again', async () => {
  const [at, result] = [computer(), { samples: new Uint8Array(1000).fill(7) }]
  const keep = () => new Results(1e6, { folder: at('results'), edition: '' }).keep('key', async () => result)
  await keep()
  const path = at('results', readdirSync(at('results'))[0])
  await fc.assert(
    fc.asyncProperty(mutantsOf(readFileSync(path)), async (bytes) => {
      writeFileSync(path, bytes)
      expect([...(await keep()).samples]).toEqual([...result.samples])
    }),
  )
})

test('a clip’s key is stashed again if it is damaged, and elsewhere if the cache takes nothing', async () => {
  const [at, { project, workshop }] = [computer(), await sketchbook()]
  const [source] = Object.values(project.sources)
  mkdirSync(at('cache', 'clips'), { recursive: true })
  writeFileSync(at('cache', 'clips', source.hash), 'damaged')
  for (const cache of ['cache', 'blocked']) {
    vi.stubEnv('IMPASTO_CACHE', at(cache))
    expect(readFileSync(await stashSource(source, workshop)).equals(readFileSync(source.path))).toBe(true)
  }
})

test('a damaged device survey or list of recent projects is made anew', async () => {
  const at = computer()
  for (const folder of ['data', 'cache']) mkdirSync(at(folder))
  for (const text of ['["cut', '{}', 'null', '[1]']) {
    writeFileSync(at('data', 'recent.json'), text)
    await addRecent(at('blocked'))
    expect(await recentProjects()).toEqual([at('blocked')])
  }
  writeFileSync(at('cache', 'devices.json'), '{"cut')
  expect((await chooseDevice('cpu')).provider).toBe('cpu')
  expect(Object.values(JSON.parse(readFileSync(at('cache', 'devices.json'), 'utf8')))[0][0].name).toBe('cpu-float32')
})

test('an autosave outlives damage to its owner and to either copy, and one that is lost is named', async () => {
  const at = computer()
  const [session, own] = [new Session('old'), new Session('own')]
  const autosave = { stored: { opacity: 0.5 }, title: 'Noon', time: 1, unsaved: true, missing: [] }
  await session.claim()
  await session.write(autosave)
  const path = (name) => at('data', 'sessions', 'old', name)
  writeFileSync(path('owner.json'), '')
  await fc.assert(
    fc.asyncProperty(mutantsOf(readFileSync(path('autosave.json'))), async (bytes) => {
      writeFileSync(path('autosave.json'), bytes)
      expect(await session.read()).toEqual(autosave)
      expect(await recoverable(own)).toEqual([{ id: 'old', title: 'Noon', time: 1 }])
    }),
  )
  for (const name of ['autosave.json', 'autosave-copy.json']) writeFileSync(path(name), '{"cut')
  await session.release()
  expect(await recoverable(own)).toMatchObject([{ title: 'Damaged autosave' }])
  await expect(session.read()).rejects.toThrow(session.folder)
})

test('a damaged mask is never saved over a sound project', async () => {
  const { at, project, workshop, addLayer, mask } = await sketchbook()
  truncateSync(at('assets', 'masks', `${addLayer('recolour', { mask: await mask((x) => x) }).mask}.png`), 60)
  await expect(packProject(at('work.impasto'), project, workshop.assets)).rejects.toThrow('one of its masks is damaged')
})

test('a session keeps what its history needs, what is new, and 250 MB more', async () => {
  const at = temporaryFolder()
  mkdirSync(at('sources'))
  const hoursOld = { needed: 9, oldest: 8, older: 7, old: 6, new: 0 }
  for (const [name, hours] of Object.entries(hoursOld)) {
    writeFileSync(at('sources', name), '')
    truncateSync(at('sources', name), 100e6)
    utimesSync(at('sources', name), ...Array(2).fill(new Date(Date.now() - 3.6e6 * hours)))
  }
  await new Assets(at()).prune(['sources/needed'])
  expect(Object.keys(hoursOld).filter((name) => !existsSync(at('sources', name)))).toEqual(['oldest'])
})
