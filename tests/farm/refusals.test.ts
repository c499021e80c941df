import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { version } from '../../package.json'
import { freePort } from '../../bench/rig'
import { checkFarm, withLink } from '../../src/engine/service/farm/link'
import { serverAt } from '../../src/engine/service/farm/server'
import { recolourFiles } from '../../src/engine/service/recolour-job'
import { InputError } from '../../src/shared/errors'
import { RECOLOUR, settingsFrom } from '../../src/shared/parameters'
import { expectExit, smallFarm, until } from './support'

test('an unreachable server, a wrong password and a wrong call are told at once, without the password', async (context) => {
  const { at, server, run, farm } = await smallFarm(context)
  const closed = `127.0.0.1:${await freePort()}`
  for (const [line, code, words] of [
    [
      `worker --queue redis://:secret@${closed} --store store`,
      1,
      `Cannot reach the queue at redis://${closed} (ECONNREFUSED)`,
    ],
    [`video a.mp4 --look etching -o b.mp4 --queue redis://:secret@${closed} --store store --json`, 1, 'Cannot reach'],
    [`farm --queue redis://:secret@127.0.0.1:${server.port} --store store --json`, 2, 'wants another password'],
    [`render a.impasto -o b.png --queue ${server.address}`, 2, 'needs both --store'],
    [`looks --queue=${server.address} --json`, 2, 'unknown option'],
    [`recolour a.png --style b.png -o c.png --queue ${server.address} --store ${server.address}`, 2, 'Cannot use'],
  ])
    expect(await expectExit(run(line), code)).toContain(words)
  await expect(checkFarm({ ...farm, store: at('unmounted') })).rejects.toThrow(/as the store: there is no such file/)
})

test.each([
  'secret',
  'http://:secret@host',
  'redis://:sec/ret@host',
  'redis://me:1#secret@host',
  'redis://host?password=secret',
])('the address %s is refused without being repeated', (address) => {
  expect(() => serverAt(address)).toThrow(InputError)
  expect(() => serverAt(address)).toThrow(/^(?!.*sec.?ret)/)
})

test('workers of another version or store are named, and are sent nothing', async (context) => {
  const { at, server, worker, farm, expectClean } = await smallFarm(context)
  const request = { ...settingsFrom(RECOLOUR), photos: [at('a.png')], style: at('b.png'), output: at('c.png'), farm }
  mkdirSync(at('other'))
  const astray = await worker('--store other')
  await expect(recolourFiles(request)).rejects.toThrow(
    /No worker can take this job: .* has another folder as its store/,
  )
  await astray.stop()

  cpSync('dist', at('dist'), { recursive: true, filter: (path) => path === 'dist' || path.endsWith('.cjs') })
  symlinkSync(resolve('node_modules'), at('node_modules'))
  for (const name of readdirSync(at('dist')))
    writeFileSync(at('dist', name), readFileSync(at('dist', name), 'utf8').replaceAll(`"${version}"`, '"0.0.1"'))
  const old = spawn(process.execPath, [at('dist/cli.cjs'), 'worker', '--queue', server.address, '--store', at('store')])
  context.onTestFinished(() => old.kill('SIGKILL') && once(old, 'exit'))
  await until(async () => expect((await checkFarm(farm)).workers).toMatchObject([{ version: '0.0.1' }]))
  await expect(recolourFiles(request)).rejects.toThrow(`runs Impasto 0.0.1, and this is ${version}`)
  await expectClean()
})

test('a worker outlives a message that is not a unit', async (context) => {
  const { worker, farm, expectClean } = await smallFarm(context)
  const only = await worker()
  await withLink(farm, ({ queue }) => queue.add('unit', { job: '../..', run: '00000000', name: 'a', task: {} }))
  await only.says(/Refused a message/)
  await expectClean()
  expect(await only.stop('SIGINT')).toBe(0)
})
