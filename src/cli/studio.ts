/** `impasto studio`: the desktop app where it can be had, and otherwise the same studio in a browser. */
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { superviseStudio } from '../engine/service/studio/supervisor'
import type { DeviceName } from '../shared/parameters'
import type { Report } from './report'
import type { Terminal } from './terminal'

export interface StudioRequest {
  project?: string
  browser: boolean
  device: DeviceName
}

const DIST = dirname(fileURLToPath(import.meta.url))

const hasDisplay = (): boolean =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)

/** Loading the package downloads the binary if need be, and throws if it cannot. A child keeps its noise to itself. */
async function findElectron(): Promise<string | undefined> {
  const asked = promisify(execFile)(process.execPath, ['-p', "require('electron')"], { cwd: DIST, timeout: 600_000 })
  return asked.then(({ stdout }) => stdout.trim().split('\n').at(-1)).catch(() => undefined)
}

/** Whether it ran and ended well. */
async function runDesktop(electron: string, { project, device }: StudioRequest): Promise<boolean> {
  const env = {
    ...process.env,
    ELECTRON_RUN_AS_NODE: undefined,
    IMPASTO_NODE: process.execPath,
    IMPASTO_DEVICE: device,
  }
  const app = spawn(electron, [join(DIST, '..'), ...(project ? [resolve(project)] : [])], { env, stdio: 'inherit' })
  const [code] = (await once(app, 'exit').catch(() => [1])) as [number | null]
  return code === 0
}

async function serveToBrowser(
  { project, device }: StudioRequest,
  terminal: Terminal,
  announce: (report: Report) => void,
): Promise<void> {
  const opening = project && resolve(project)
  const studio = await superviseStudio({ node: process.execPath, dist: DIST, inBrowser: true, device, opening })
  const interrupted = Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)))
  terminal.say('The studio is at this address, which is for you alone. Ctrl-C stops it.')
  announce({ json: { address: studio.address }, text: studio.address })
  if (hasDisplay() && process.env.BROWSER !== 'none') {
    const { default: open } = await import('open')
    await open(studio.invitation).catch(() => terminal.say('No browser could be started. Open the address in yours.'))
  }
  await Promise.race([interrupted, studio.failure]).finally(() => studio.stop())
}

export async function openStudio(
  request: StudioRequest,
  terminal: Terminal,
  announce: (report: Report) => void,
): Promise<void> {
  if (request.browser) return serveToBrowser(request, terminal, announce)
  if (!hasDisplay()) terminal.say('There is no display here, so the studio is served for a browser.')
  else {
    terminal.say('Starting the desktop app. The first time, this downloads Electron.')
    const electron = await findElectron()
    if (electron && (await runDesktop(electron, request))) return
    terminal.say(
      `Electron ${electron ? 'could not run' : 'could not be had'}, so the same studio opens in your browser.`,
    )
  }
  return serveToBrowser(request, terminal, announce)
}
