/** A locked-down window, where the user last left it. */
import { BrowserWindow, nativeTheme, screen, type Rectangle } from 'electron'
import icon from '../../packaging/icon.png?asset'
import { recall, remember } from './habits'

/** It is not if the screen that it was on has gone. */
function isInReach(bounds: Rectangle): boolean {
  const [{ x, y, width }, area] = [bounds, screen.getDisplayMatching(bounds).workArea]
  return x + width > area.x + 100 && x < area.x + area.width - 100 && y > area.y - 20 && y < area.y + area.height - 100
}

export function createWindow(preload: string): BrowserWindow {
  nativeTheme.themeSource = 'dark'
  const [last, { width, height }] = [recall('window'), screen.getPrimaryDisplay().workAreaSize]
  const window = new BrowserWindow({
    ...(last?.bounds && isInReach(last.bounds)
      ? last.bounds
      : { width: Math.min(1440, width), height: Math.min(900, height) }),
    minWidth: 1024,
    minHeight: 640,
    title: 'Impasto',
    icon,
    backgroundColor: '#181818',
    webPreferences: {
      preload,
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
      // In memory. Each launch has an address of its own, so a cache on disk would only grow.
      partition: 'studio',
    },
  })
  if (last?.maximized) window.maximize()
  window.on('close', () => remember('window', { bounds: window.getNormalBounds(), maximized: window.isMaximized() }))

  const { webContents } = window
  // The page's reloading itself counts as a navigation.
  webContents.on('will-navigate', (event) => event.url === webContents.getURL() || event.preventDefault())
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }))
  webContents.session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
  return window
}
