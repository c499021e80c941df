/** As much of Electron as the shell uses, with a Chromium page for its window. It runs the built shell and preload script. */
import { EventEmitter } from 'node:events'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { compileFunction } from 'node:vm'
import { ROOT } from './support'

function preload(source) {
  const electron = {
    contextBridge: { exposeInMainWorld: (name, bridge) => (window[name] = bridge) },
    ipcRenderer: { invoke: window.toShell, send: window.toShell, on: (_, listener) => (window.fromShell = listener) },
  }
  source(() => electron)
}

export async function launchShell(page, { argv, resourcesPath }) {
  const [paths, handlers] = [{ home: '/home' }, {}]
  const seen = { menus: [], dialogs: [], errors: [], answer: undefined, window: undefined, ended: false }
  const emit = (emitter, name, ...args) => {
    let prevented = false
    emitter.emit(name, { preventDefault: () => (prevented = true) }, ...args)
    return !prevented
  }
  const app = Object.assign(new EventEmitter(), {
    isPackaged: true,
    getAppPath: () => ROOT,
    getVersion: () => '1',
    getPath: (name) => paths[name],
    setPath: (name, path) => (paths[name] = path),
    setAboutPanelOptions() {},
    addRecentDocument() {},
    requestSingleInstanceLock: () => true,
    whenReady: async () => {},
    quit: () => (seen.ended = emit(app, 'before-quit')),
    exit: () => (seen.ended = true),
  })
  const listen = (channel, handler) => (handlers[channel] = handler)
  const webContents = Object.assign(new EventEmitter(), {
    ipc: { handle: listen, on: listen },
    session: { setPermissionRequestHandler() {} },
    setWindowOpenHandler() {},
    send: (_, order) => void page.evaluate((sent) => window.fromShell({}, sent), order),
    reload: () => void page.reload(),
  })
  page.on('framenavigated', () => webContents.emit('did-navigate'))
  const bounds = { x: 0, y: 0, width: 1280, height: 720 }

  class BrowserWindow extends EventEmitter {
    webContents = webContents
    destroyed = false
    constructor() {
      super()
      seen.window = this
    }
    loadURL = (address) => page.goto(address)
    isDestroyed = () => this.destroyed
    getNormalBounds = () => bounds
    isMaximized = () => false
    isMinimized = () => false
    focus() {}
    setDocumentEdited() {}
    setRepresentedFilename() {}
    close() {
      this.destroyed = emit(this, 'close')
      if (this.destroyed) app.emit('window-all-closed')
    }
  }

  const answering = (reply) => async (_, options) => (seen.dialogs.push(options), reply(options))
  const electron = {
    app,
    BrowserWindow,
    nativeTheme: {},
    screen: { getPrimaryDisplay: () => ({ workAreaSize: bounds }) },
    Menu: { buildFromTemplate: (template) => template, setApplicationMenu: (menus) => (seen.menus = menus) },
    dialog: {
      showOpenDialog: answering(() => ({ filePaths: [seen.answer] })),
      showSaveDialog: answering(() => ({ filePath: seen.answer })),
      showMessageBox: answering(({ buttons }) => ({ response: buttons.indexOf(seen.answer) })),
      showErrorBox: (_, message) => seen.errors.push(message),
    },
  }

  const read = (name) => readFileSync(join(ROOT, 'dist', name, 'index.cjs'), 'utf8')
  await page.exposeFunction('toShell', (channel, ...args) => handlers[channel]({}, ...args))
  await page.addInitScript(`(${preload})((require) => { ${read('preload')} })`)
  const [require, folder] = [createRequire(import.meta.url), join(ROOT, 'dist/main')]
  compileFunction(read('main'), ['require', 'process', '__dirname', '__filename'])(
    (name) => (name === 'electron' ? electron : require(name)),
    Object.create(process, { argv: { value: argv }, resourcesPath: { value: resourcesPath } }),
    folder,
    join(folder, 'index.cjs'),
  )
  const click = (menu, label) => {
    const { submenu } = seen.menus.find((each) => each.label === menu)
    submenu.find((item) => item.label === label).click({})
  }
  return { app, webContents, seen, click, emit }
}
