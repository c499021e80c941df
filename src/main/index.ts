/** The desktop app: one window over one engine, which it starts and stops. */
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { app, dialog } from 'electron'
import { dataFolder } from '../engine/service/studio/sessions'
import { superviseStudio } from '../engine/service/studio/supervisor'
import { messageOf } from '../shared/errors'
import { RUN, settingsFrom } from '../shared/parameters'
import { filesAmong } from './arguments'
import { connectPage, type Page } from './page'
import { ENGINE, PRELOAD } from './places'
import { createWindow } from './window'

async function start(): Promise<Page> {
  const { device } = settingsFrom(RUN, { device: process.env.IMPASTO_DEVICE })
  const engine = superviseStudio({ ...ENGINE, inBrowser: false, device }).catch((cause: unknown) => {
    const advice = 'Check that the disk is not full. If a file of Impasto’s is missing, install it again.'
    throw new Error(`The engine could not start: ${messageOf(cause)}\n\n${advice}`, { cause })
  })
  const [studio] = await Promise.all([engine, app.whenReady()])
  app.setAboutPanelOptions({ applicationName: 'Impasto', applicationVersion: app.getVersion() })
  const window = createWindow(PRELOAD)
  const page = connectPage(window, studio)
  Promise.race([studio.failure, page.failure]).catch(fail)
  app.on('window-all-closed', () => void studio.stop().finally(() => app.quit()))
  // Quitting is closing the window, which asks about unsaved work and then stops the engine.
  app.on('before-quit', (event) => {
    if (window.isDestroyed()) return
    event.preventDefault()
    window.close()
  })
  return page
}

async function fail(error: unknown): Promise<undefined> {
  // Before that, Linux would only print the message, where nobody looks.
  await app.whenReady()
  dialog.showErrorBox('Impasto cannot go on', messageOf(error))
  app.exit(1)
}

const profile = join(dataFolder(), 'desktop')
mkdirSync(profile, { recursive: true })
app.setPath('userData', profile)

// Run from a folder, the app is itself the first argument that is no switch.
const files = filesAmong(process.argv, app.isPackaged ? 1 : 2)

if (app.requestSingleInstanceLock({ files })) {
  const page = start().catch(fail)
  const open = (files: string[]): void => void page.then((ready) => ready?.open(files))
  app.on('second-instance', (_event, _argv, _folder, data) => open((data as { files: string[] }).files))
  app.on('open-file', (event, path) => {
    event.preventDefault()
    open([path])
  })
  open(files)
} else app.quit()
