/** The desktop app: one window over one engine, which it starts and stops. */
import { mkdirSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { app, dialog } from 'electron'
import { dataFolder } from '../engine/service/studio/sessions'
import { superviseStudio } from '../engine/service/studio/supervisor'
import { messageOf } from '../shared/errors'
import { RUN, settingsFrom } from '../shared/parameters'
import { connectPage, type Page } from './page'
import { createWindow } from './window'

const DIST = join(app.getAppPath(), 'dist')

/** Run from a folder, the app is itself the first argument that is no switch. */
const filesAmong = (argv: string[]): string[] =>
  argv
    .slice(1)
    .filter((argument) => !argument.startsWith('-'))
    .slice(app.isPackaged ? 0 : 1)
    .map((argument) => resolve(argument))
    .filter((path) => !statSync(path, { throwIfNoEntry: false })?.isDirectory())

async function start(): Promise<Page> {
  const { device } = settingsFrom(RUN, { device: process.env.IMPASTO_DEVICE })
  const engine = superviseStudio({ node: process.env.IMPASTO_NODE ?? 'node', dist: DIST, inBrowser: false, device })
  const [studio] = await Promise.all([engine, app.whenReady()])
  studio.failure.catch(fail)
  const window = createWindow(join(DIST, 'preload/index.cjs'))
  const page = connectPage(window, studio)
  app.on('window-all-closed', () => void studio.stop().finally(() => app.quit()))
  // Quitting is closing the window, which asks about unsaved work and then stops the engine.
  app.on('before-quit', (event) => {
    if (window.isDestroyed()) return
    event.preventDefault()
    window.close()
  })
  void window.loadURL(studio.address)
  return page
}

function fail(error: unknown): never {
  dialog.showErrorBox('Impasto cannot go on', messageOf(error))
  process.exit(1)
}

const profile = join(dataFolder(), 'desktop')
mkdirSync(profile, { recursive: true })
app.setPath('userData', profile)
app.enableSandbox()

if (app.requestSingleInstanceLock({ files: filesAmong(process.argv) })) {
  const page = start().catch(fail)
  const open = (files: string[]): void => void page.then((ready) => ready.open(files))
  app.on('second-instance', (_event, _argv, _folder, data) => open((data as { files: string[] }).files))
  app.on('open-file', (event, path) => {
    event.preventDefault()
    open([path])
  })
  open(filesAmong(process.argv))
} else app.quit()
