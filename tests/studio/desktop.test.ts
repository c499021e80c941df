import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync } from 'node:fs'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { _electron } from '@playwright/test'
import { expect, onTestFinished, test } from 'vitest'
import { Artist } from '../../bench/driver'
import { computer, see } from '../support/studio'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))
/** The program of an app that electron-builder has packed. Without one, this tests the clone. */
const PACKAGED = process.env.IMPASTO_TEST_APP && resolve(process.env.IMPASTO_TEST_APP)
/** Chromium has no sandbox for root. */
const isRoot = process.getuid?.() === 0

test('the desktop app launches, talks over its bridge, stays single, asks, and quits with its engine', async (context) => {
  if (!PACKAGED && !existsSync(`${ROOT}/node_modules/electron/path.txt`) && !process.env.IMPASTO_TEST_ELECTRON) {
    console.warn("Skipped the desktop app's test: needs Electron's binary, from `npx install-electron`")
    context.skip()
  }
  const { at, env: own } = await computer()
  const env = { ...process.env, ...own, IMPASTO_NODE: process.execPath, IMPASTO_DEVICE: 'cpu-int7' }
  const [program, ...args] = PACKAGED ? [PACKAGED] : [createRequire(import.meta.url)('electron'), resolve(ROOT)]
  const app = await _electron.launch({ executablePath: PACKAGED, args, env, chromiumSandbox: !isRoot })
  const child = app.process()
  onTestFinished(() => child.kill())
  const page = await app.firstWindow()
  const artist = new Artist(page)
  await see(page.getByText('Drop photos here')).toBeVisible()
  const address = page.url()
  expect(await app.evaluate(({ app }) => app.isPackaged)).toBe(Boolean(PACKAGED))

  expect(await page.evaluate(() => [typeof require, typeof process, Object.keys(window.impasto).sort()])).toEqual([
    'undefined',
    'undefined',
    ['adopt', 'ask', 'choose', 'close', 'listen', 'show'],
  ])
  expect(await page.evaluate(() => window.open('about:blank'))).toBe(null)

  // A native menu leads to a native dialog, whose choice the engine may then read.
  await app.evaluate(({ dialog, Menu }, path) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] })
    const file = Menu.getApplicationMenu().items.find(({ label }) => label === 'File')
    file.submenu.items.find(({ label }) => label === 'Add photos…').click()
  }, at('noon.png'))
  await artist.reaches('final')

  const answerWith = (label) =>
    app.evaluate(({ dialog }, wanted) => {
      globalThis.asked = []
      dialog.showMessageBox = async (_, { message, buttons }) => (
        globalThis.asked.push(message),
        { response: buttons.indexOf(wanted) }
      )
    }, label)
  await answerWith('Reference')
  const handOver = async (path) => {
    const second = spawn(program, [...args, path, ...(isRoot ? ['--no-sandbox'] : [])], { env, stdio: 'ignore' })
    expect((await once(second, 'exit'))[0]).toBe(0)
  }
  await handOver(at('dusk.png'))
  await see(artist.button('Dusk')).toBeVisible()
  await handOver(resolve(ROOT, 'resources/looks/etching.look'))
  await see(artist.button('Hide Etching')).toBeVisible()

  await answerWith('Cancel')
  await app.evaluate(({ app }) => app.quit())
  await see.poll(() => app.evaluate(() => globalThis.asked)).toEqual(['Save the changes to “noon”?'])
  await answerWith('Don’t save')
  const exited = once(child, 'exit')
  await app.evaluate(({ app }) => app.quit())
  await exited
  await expect(fetch(address)).rejects.toThrow()
  expect(readdirSync(at('.data', 'sessions'))).toEqual([])
  expect(existsSync(at('.data', 'desktop', 'window.json'))).toBe(true)
})
