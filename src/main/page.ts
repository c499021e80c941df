/** The shell's side of the bridge. */
import { app, type BrowserWindow } from 'electron'
import type { Studio } from '../engine/service/studio/supervisor'
import type { Choice, Order, Question, WindowState } from '../shared/bridge'
import { ask, choose } from './dialogs'
import { showMenus } from './menu'

export interface Page {
  /** Brings the window forward, with files that the system has handed over. */
  open(files: string[]): void
  /** Rejects if the page cannot be shown. */
  failure: Promise<never>
}

export function connectPage(window: BrowserWindow, studio: Studio): Page {
  const { webContents } = window
  // These hear this window alone, and it has no frames and cannot leave the studio.
  const { ipc } = webContents
  let [listening, hasStarted] = [false, false]
  const waiting: string[] = []
  const send = (order: Order): void => webContents.send('order', order)
  const handOver = (): void => {
    if (listening && waiting.length > 0) send({ open: waiting.splice(0) })
  }

  ipc.handle('ask', (_, question: Question) => ask(window, question))
  ipc.handle('choose', async (_, choice: Choice) => {
    const paths = await choose(window, choice)
    studio.grant(choice.access, paths)
    return paths
  })
  ipc.handle('adopt', (_, paths: string[]) => {
    studio.grant('read', paths.filter(Boolean))
    return paths
  })
  ipc.on('show', (_, { path, unsaved, menus }: WindowState) => {
    showMenus(menus, (command) => send({ command }))
    if (process.platform !== 'darwin') return
    window.setDocumentEdited(unsaved)
    window.setRepresentedFilename(path ?? '')
    if (path) app.addRecentDocument(path)
  })
  ipc.on('listening', () => {
    listening = hasStarted = true
    handOver()
  })
  ipc.on('close', () => {
    listening = false
    window.close()
  })

  // A page that cannot answer is not asked. Its work is in the autosave.
  window.on('close', (event) => {
    if (!listening) return
    event.preventDefault()
    send({ closing: true })
  })
  window.on('unresponsive', () => (listening = false))
  window.on('responsive', () => {
    listening = hasStarted
    handOver()
  })
  webContents.on('did-navigate', () => (listening = hasStarted = false))

  const failure = new Promise<never>((_, fail) => {
    const giveUp = (why: string): void => {
      if (!window.isDestroyed())
        fail(new Error(`The window cannot show the studio (${why}). Unsaved work will be offered at the next start.`))
    }
    webContents.on('render-process-gone', (_, { reason }) => {
      // One that dies while it starts would do so for ever.
      if (!hasStarted) return giveUp(reason)
      listening = hasStarted = false
      // Chromium is still clearing up after the old process.
      setImmediate(() => window.isDestroyed() || webContents.reload())
    })
    // The message would show the address, and so the token. A load that the user cut short is no fault.
    window.loadURL(studio.address).catch(({ code }: { code: string }) => code === 'ERR_ABORTED' || giveUp(code))
  })

  return {
    failure,
    open(files) {
      if (window.isDestroyed()) return
      studio.grant('read', files)
      waiting.push(...files)
      handOver()
      if (window.isMinimized()) window.restore()
      window.focus()
    },
  }
}
