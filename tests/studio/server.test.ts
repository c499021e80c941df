import { execFileSync, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { get } from 'node:http'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { createBirpc } from 'birpc'
import { expect, onTestFinished, test, vi } from 'vitest'
import { WebSocket } from 'ws'
import { descendantsOf } from '../../bench/driver'
import { linkSource } from '../../src/engine/service/project/assets'
import { superviseStudio } from '../../src/engine/service/studio/supervisor'
import { wholeOf } from '../../src/engine/imaging/image'
import { REDIAL, REPLACED } from '../../src/shared/api'
import { WIRE } from '../../src/shared/wire'
import { BIN } from '../support/cli'
import { computer, SIZE } from '../support/studio'

/** The engine as the desktop app starts it. */
async function desktopEngine() {
  const { at, env } = await computer()
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  const dist = fileURLToPath(new URL('../../dist', import.meta.url))
  const studio = await superviseStudio({ node: process.execPath, dist, inBrowser: false, device: 'cpu-int7' })
  onTestFinished(() => studio.stop().then(() => void vi.unstubAllEnvs()))
  return { at, studio, url: new URL(studio.address) }
}

async function fetchRaw(url, path, headers = {}) {
  const [response] = await once(get({ host: url.hostname, port: url.port, path, headers }), 'response')
  return response.resume()
}

async function connect(address, headers = {}) {
  const socket = new WebSocket(address.replace('http', 'ws'), { headers })
  await once(socket, 'open')
  onTestFinished(() => socket.terminate())
  return createBirpc(
    { report() {} },
    { ...WIRE, post: (bytes) => socket.send(bytes), on: (listener) => socket.on('message', listener) },
  )
}

test('the page and the socket refuse a missing token, a foreign Host and a foreign Origin', async () => {
  const { studio, url } = await desktopEngine()
  const page = await fetchRaw(url, url.pathname)
  expect(page.statusCode).toBe(200)
  expect(page.headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/)
  await connect(studio.address, { Origin: url.origin })

  for (const [path, headers] of [
    ['/', {}],
    [`/${'x'.repeat(32)}/`, {}],
    [url.pathname, { Host: `example.com:${url.port}` }],
    [url.pathname, { Origin: 'http://example.com' }],
    [url.pathname, { Origin: 'null' }],
  ]) {
    expect((await fetchRaw(url, path, headers)).statusCode).toBe(403)
    await expect(connect(url.origin + path, headers)).rejects.toThrow('401')
  }
  expect((await fetchRaw(url, `${url.pathname}../cli.cjs`)).statusCode).toBe(404)
})

test.skipIf(process.platform !== 'linux')('it listens on loopback alone', async () => {
  const { url } = await desktopEngine()
  const port = Number(url.port).toString(16).toUpperCase().padStart(4, '0')
  const sockets = execFileSync('cat', ['/proc/net/tcp'], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
  const listening = sockets.filter(([, local, , state]) => state === '0A' && local.endsWith(port))
  expect(listening.map(([, local]) => local)).toEqual([`0100007F:${port}`])
})

test('an invitation works once', async () => {
  const { studio, url } = await desktopEngine()
  const { pathname } = new URL(studio.invitation)
  expect((await fetchRaw(url, pathname)).headers.location).toBe(url.pathname)
  expect((await fetchRaw(url, pathname)).statusCode).toBe(403)
})

test('a window that redials takes the place of none that is in use', async () => {
  const { studio } = await desktopEngine()
  const inUse = await connect(studio.address)
  const [code] = await once(new WebSocket(studio.address.replace('http', 'ws') + REDIAL), 'close')
  expect(code).toBe(REPLACED)
  expect(await inUse.welcome()).toMatchObject({ recoverable: [], mishaps: [] })
})

test('only files that the user chose are read or written', async () => {
  const { at, studio } = await desktopEngine()
  const engine = await connect(studio.address)
  const [id, mask] = [randomUUID(), randomUUID()]
  const sources = { [id]: await linkSource(at('noon.png')) }
  const scene = { photo: { id, source: id, layers: [] }, sources }
  const project = { sources, photos: [scene.photo], references: [], withSources: true }
  const refused = (call) => expect(call).rejects.toThrow('was not chosen')
  await engine.keepMask(mask, { width: 1, height: 1, samples: Uint8Array.of(255) })

  for (const name of ['linkSource', 'linkClip', 'copySource', 'openProject', 'importMask', 'importRegions'])
    await refused(engine[name](at('noon.png')))
  await refused(engine.findSources(sources, at('noon.png')))
  await refused(engine.run('1', 'draw', scene, wholeOf(SIZE), []))
  await refused(engine.run('2', 'thumbnail', scene, SIZE))
  await refused(engine.run('3', 'refine', scene, 'final'))
  const reliefScene = { sources, relief: { source: id, reading: {}, settings: {}, layers: [] } }
  for (const name of ['draftRelief', 'finishRelief', 'viewSource'])
    await refused(engine.run(name, name, reliefScene, 'whole', 100))
  const clip = { source: id, photo: scene.photo, frame: 0, range: { start: 0 }, keys: [], settings: {} }
  for (const name of ['timeClip', 'findCuts', 'viewFrames', 'listen', 'takeStill'])
    await refused(engine.run(name, name, sources[id]))
  for (const name of ['followMasks', 'draftFrame', 'draftClip', 'exportClip'])
    await refused(engine.run(name, name, { clip, sources }))
  await refused(engine.saveProject(at('work.impasto'), project))
  await refused(engine.autosave({ project, path: at('work.impasto'), unsaved: true, missing: [] }))
  studio.grant('write', [at('work.impasto')])
  await refused(engine.saveProject(at('work.impasto'), project))

  studio.grant('read', [at('noon.png')])
  await refused(engine.run('4', 'export', scene, { path: at('out.png') }, {}))
  await refused(engine.run('5', 'export', scene, { folder: at(), extension: 'png' }, {}))
  await refused(engine.run('7', 'exportRelief', reliefScene, at('out.png'), 'piece'))
  await refused(engine.run('8', 'exportClip', { clip, sources }, { path: at('out.mp4') }))
  await refused(engine.run('9', 'sendFrame', scene, at('dusk.png')))
  await refused(engine.copySource(at('dusk.png')))
  await refused(engine.exportMask(at('out.png'), mask, SIZE, {}))
  await refused(engine.exportRegions(at('out.png'), [], SIZE, {}))
  await expect(engine.browse(at())).rejects.toThrow("system's own dialogs")
  await expect(engine.choose('write', at(), ['out.png'])).rejects.toThrow("system's own dialogs")
  await expect(engine.loadMask('../../../../noon')).rejects.toThrow('UUID')
  expect([at('out.png'), at('work.impasto')].some((path) => existsSync(path))).toBe(false)

  // A source's name cannot lead out of a chosen folder.
  studio.grant('folder', [at('results')])
  const named = { ...scene, sources: { [id]: { ...sources[id], name: '../escaped.png' } } }
  expect(await engine.run('6', 'export', named, { folder: at('results'), extension: 'png' }, {})).toBe(
    at('results', 'escaped.png'),
  )
})

test.skipIf(process.platform !== 'linux').each([
  [{}, 'no display'],
  [{ DISPLAY: ':99', ELECTRON_OVERRIDE_DIST_PATH: '/nowhere' }, 'Electron could not run'],
])('with %o the studio says "%s", serves a browser, and leaves no process behind', async (display, words) => {
  const env = {
    ...process.env,
    ...(await computer()).env,
    DISPLAY: '',
    WAYLAND_DISPLAY: '',
    BROWSER: 'none',
    ...display,
  }
  const command = spawn(process.execPath, [BIN, 'studio', '--device', 'cpu-int7'], { env })
  onTestFinished(() => command.kill())
  let said = ''
  command.stderr.on('data', (text) => (said += text))
  const [address] = await once(createInterface(command.stdout), 'line')
  expect(await (await fetch(address)).text()).toContain('<title>Impasto</title>')
  expect(said).toContain(words)

  const children = descendantsOf(command.pid).map(({ pid }) => pid)
  command.kill('SIGINT')
  expect(await once(command, 'exit')).toEqual([0, null])
  await expect
    .poll(() => descendantsOf(1).filter(({ pid, megabytes }) => children.includes(pid) && megabytes > 0), {
      timeout: 10_000,
    })
    .toEqual([])
})

test('a save that its window never heard of is not taken for someone else’s', async () => {
  const { at, studio } = await desktopEngine()
  const [first, path] = [await connect(studio.address), at('work.impasto')]
  const project = { sources: {}, photos: [], references: [], withSources: false }
  studio.grant('write', [path])
  const { stamp } = await first.saveProject(path, project)
  const edited = { ...project, withSources: true }
  await first.autosave({ project: edited, path, stamp, unsaved: true, missing: [] })
  await first.saveProject(path, edited, { over: stamp })

  const next = await connect(studio.address)
  const { work } = await next.welcome()
  expect(await next.saveProject(path, project, { over: work.stamp })).toEqual({ stamp })
})
