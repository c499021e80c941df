/** Where the app's parts lie: in an installer's layout (`packaging/stage.ts`), or in a clone's or an npm package's. */
import { join } from 'node:path'
import { app } from 'electron'

export const PRELOAD = join(app.getAppPath(), 'dist/preload/index.cjs')

/** Plain Node cannot read inside the app's archive, so an installer puts the engine beside it. */
const shipped = (name: string): string => join(process.resourcesPath, 'engine', name)

export const ENGINE = app.isPackaged
  ? { node: shipped(process.platform === 'win32' ? 'node.exe' : 'node'), dist: shipped('dist') }
  : { node: process.env.IMPASTO_NODE ?? 'node', dist: join(app.getAppPath(), 'dist') }

/** Only an installer has them gathered. */
export const NOTICES = app.isPackaged ? join(process.resourcesPath, 'THIRD-PARTY-NOTICES.txt') : undefined
