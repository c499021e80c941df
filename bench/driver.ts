/** Drives the built studio in Chromium as a user would. The bench and the tests share it. */
import { execFileSync, spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { chromium, type Browser, type Locator, type Page } from '@playwright/test'

export const BIN = fileURLToPath(new URL('../bin/impasto.cjs', import.meta.url))

export const findChromium = (): string | undefined =>
  [process.env.CHROMIUM, '/usr/bin/chromium', '/usr/bin/google-chrome', chromium.executablePath()].find(
    (path) => path && existsSync(path),
  )

export const launchBrowser = (): Promise<Browser> =>
  chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--enable-unsafe-swiftshader'] })

export interface Served {
  address: string
  process: ChildProcess
  stop(signal?: NodeJS.Signals): Promise<void>
}

export async function serveStudio(env: NodeJS.ProcessEnv, args: string[] = []): Promise<Served> {
  const child = spawn(process.execPath, [BIN, 'studio', '--browser', ...args], {
    env: { ...process.env, BROWSER: 'none', ...env },
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const [address] = (await once(createInterface(child.stdout), 'line')) as [string]
  return {
    address,
    process: child,
    async stop(signal = 'SIGINT') {
      if (child.kill(signal)) await once(child, 'exit')
    },
  }
}

/** Children first, then theirs. */
export function descendantsOf(pid: number | undefined): { pid: number; megabytes: number }[] {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n')
  const all = rows.map((row) => row.trim().split(/\s+/).map(Number))
  const below = (parent: number | undefined): number[][] => {
    const children = all.filter((row) => row[1] === parent)
    return [...children, ...children.flatMap(([child]) => below(child))]
  }
  return below(pid).map(([own, , kilobytes]) => ({ pid: own, megabytes: kilobytes / 1024 }))
}

export type Place = [x: number, y: number]

export class Artist {
  constructor(readonly page: Page) {}

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true })
  }

  async menu(menu: string, item: string): Promise<void> {
    await this.page.getByRole('menubar').getByText(menu).click()
    await this.page.getByRole('menu').getByText(item, { exact: true }).click()
    await this.page.waitForTimeout(60)
  }

  /** Answers the file dialog that is opening. */
  async choose(path: string): Promise<void> {
    const field = this.page.getByLabel('Name or path')
    await field.fill(path)
    await field.press('Enter')
    await field.waitFor({ state: 'detached' })
  }

  async add(role: 'photos' | 'references', path: string): Promise<void> {
    await this.menu('File', `Add ${role}…`)
    await this.choose(path)
    await this.page.locator('.filmstrip, .shelf').getByTitle(basename(path)).first().waitFor()
  }

  async type(label: string, value: number): Promise<void> {
    const field = this.page.getByLabel(`${label}, as a number`, { exact: true })
    await field.fill(String(value))
    await field.blur()
  }

  /** Waits until the picture on the screen has this finish. */
  async reaches(stage: 'draft' | 'preview' | 'final', timeout = 100_000): Promise<void> {
    await this.page.locator(`[data-stage=${stage}][data-drawing=false]`).waitFor({ timeout })
  }

  /** From shares of a pane's picture to the page. */
  async locate(pane: string, places: Place[]): Promise<Place[]> {
    // A pane that has just changed size settles in the next frame.
    await this.page.evaluate(
      () => new Promise((settled) => requestAnimationFrame(() => requestAnimationFrame(settled))),
    )
    const box = await this.page.getByRole('group', { name: pane, exact: true }).locator('canvas').first().boundingBox()
    if (!box) throw new Error(`The ${pane} pane shows no picture`)
    return places.map(([x, y]) => [box.x + x * box.width, box.y + y * box.height])
  }

  async drag(pane: string, places: Place[], { steps = 4, release = true } = {}): Promise<void> {
    const [start, ...rest] = await this.locate(pane, places)
    await this.page.mouse.move(...start)
    await this.page.mouse.down()
    for (const place of rest) await this.page.mouse.move(...place, { steps })
    if (release) await this.page.mouse.up()
  }
}
