/** A locked-down window, where the user last left it. */
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { app, BrowserWindow, nativeTheme, screen, type Rectangle } from 'electron'

interface Placement {
  bounds: Rectangle
  maximized: boolean
}

const placementPath = (): string => join(app.getPath('userData'), 'window.json')

/** Undefined at the first start, or if the screen that it was on has gone. */
function lastPlacement(): Placement | undefined {
  try {
    const placement = JSON.parse(readFileSync(placementPath(), 'utf8')) as Placement
    const [{ x, y, width }, area] = [placement.bounds, screen.getDisplayMatching(placement.bounds).workArea]
    const isInReach =
      x + width > area.x + 100 && x < area.x + area.width - 100 && y > area.y - 20 && y < area.y + area.height - 100
    return isInReach ? placement : undefined
  } catch {
    return undefined
  }
}

export function createWindow(preload: string): BrowserWindow {
  nativeTheme.themeSource = 'dark'
  const placement = lastPlacement()
  const window = new BrowserWindow({
    ...(placement?.bounds ?? { width: 1440, height: 900 }),
    minWidth: 1024,
    minHeight: 640,
    title: 'Impasto',
    backgroundColor: '#181818',
    webPreferences: { preload, contextIsolation: true, sandbox: true, nodeIntegration: false, spellcheck: false },
  })
  if (placement?.maximized) window.maximize()
  window.on('close', () => {
    const now: Placement = { bounds: window.getNormalBounds(), maximized: window.isMaximized() }
    writeFileSync(placementPath(), JSON.stringify(now))
  })

  const { webContents } = window
  webContents.on('will-navigate', (event) => event.preventDefault())
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }))
  webContents.session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
  return window
}
