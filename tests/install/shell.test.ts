import { copyFileSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Artist } from '../../bench/driver'
import { computer, newPage, see } from '../support/studio'
import { launchShell } from './stand-in'
import { ROOT } from './support'

/** An installer's layout, on a computer with no Node. */
async function installed() {
  const { at, env } = await computer()
  mkdirSync(at('app/engine'), { recursive: true })
  symlinkSync(process.execPath, at('app/engine/node'))
  for (const name of ['dist', 'resources']) symlinkSync(join(ROOT, name), at('app/engine', name))
  const variables = { ...env, PATH: '', IMPASTO_NODE: '/nowhere', IMPASTO_DEVICE: 'cpu-float32' }
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value)
  onTestFinished(() => vi.unstubAllEnvs())
  return at
}

test('the packaged shell takes looks and projects from the system, outlives its page, and asks before it quits', async (context) => {
  const page = await newPage(context)
  const [at, artist] = [await installed(), new Artist(page)]
  copyFileSync(join(ROOT, 'resources/looks/sunset.look'), at('a gift.look'))
  const argv = ['impasto-studio', '--a-switch', pathToFileURL(at('a gift.look')).href]
  const { app, webContents, seen, click, emit } = await launchShell(page, { argv, resourcesPath: at('app') })
  onTestFinished(() => seen.ended || app.emit('window-all-closed'))
  await see(page.getByText('is on your shelf of looks')).toBeVisible()
  expect(readdirSync(at('.data/looks'))).toHaveLength(1)

  seen.answer = at('noon.png')
  click('File', 'Add photos…')
  await artist.reaches('final')
  emit(app, 'second-instance', [], '', { files: [at('a gift.look')] })
  await see(artist.button(/^Hide .*(Sunset|gift)/i)).toBeVisible()

  // A dialog begins where the last one ended.
  seen.answer = at('work')
  click('File', 'Save')
  await see(page).toHaveTitle('work – Impasto')
  expect(seen.dialogs.at(-1).defaultPath).toBe(at('noon.impasto'))
  click('File', 'Close project')
  await see(page.getByText('Drop photos here')).toBeVisible()

  // What arrives while there is no page waits for the next one.
  emit(webContents, 'render-process-gone', { reason: 'crashed' })
  emit(app, 'open-file', at('work.impasto'))
  await see(page).toHaveTitle('work – Impasto')
  await artist.button(/^Hide /).click()
  await see(page).toHaveTitle('• work – Impasto')

  seen.answer = 'Cancel'
  app.quit()
  await see.poll(() => seen.dialogs.at(-1).message).toBe('Save the changes to “work”?')
  expect(seen.window.isDestroyed()).toBe(false)
  seen.answer = 'Don’t save'
  app.quit()
  await see.poll(() => seen.ended).toBe(true)
  await expect(fetch(page.url())).rejects.toThrow()
  expect([seen.errors, readdirSync(at('.data/sessions'))]).toEqual([[], []])
  expect(existsSync(at('.data/desktop/window.json'))).toBe(true)
})

test('a shell whose engine is missing says so and ends', async (context) => {
  const page = await newPage(context)
  const at = await installed()
  const { seen } = await launchShell(page, { argv: ['impasto-studio'], resourcesPath: at('elsewhere') })
  await see.poll(() => seen.ended).toBe(true)
  expect(seen.errors).toEqual([expect.stringContaining(at('elsewhere/engine/node'))])
})
