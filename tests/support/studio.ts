import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import AxeBuilder from '@axe-core/playwright'
import { expect as playwrightExpect } from '@playwright/test'
import { afterAll, expect, onTestFinished } from 'vitest'
import { Artist, findChromium, launchBrowser, serveStudio } from '../../bench/driver'
import { DUSK, landscape, NOON, strokes } from '../../bench/scenes'
import { modelsFolder } from '../../src/engine/nn/model-store'
import { save } from './images'
import { needs } from './needs'

/** Playwright's assertions, which wait. */
export const see = playwrightExpect.configure({ timeout: 30_000 })

export const SIZE = { width: 360, height: 240 }

/** Drawn in software, a spinner would take much of a core from the work that it waits for. */
const WINDOW = { viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' }

let browser
afterAll(async () => (await browser)?.close())

export async function newPage(context) {
  needs(context, findChromium(), 'Chromium')
  const window = await (await (browser ??= launchBrowser())).newContext(WINDOW)
  onTestFinished(() => window.close())
  window.setDefaultTimeout(30_000)
  return window.newPage()
}

/** A user's computer: a folder with a photo, a reference and an exemplar, on which the studio can be started. */
export async function computer() {
  const folder = mkdtempSync(join(tmpdir(), 'impasto-test-'))
  const at = (...names) => join(folder, ...names)
  const running = []
  onTestFinished(async () => {
    await Promise.all(running.map((served) => served.stop()))
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  })
  await save(at('noon.png'), landscape(SIZE, NOON, 1).image)
  await save(at('dusk.png'), landscape(SIZE, DUSK, 2).image)
  await save(at('oils.png'), strokes(SIZE, Object.values(DUSK), 3))
  const env = { IMPASTO_DATA: at('.data'), IMPASTO_CACHE: at('.cache'), IMPASTO_MODELS: modelsFolder() }

  async function serve({ args = [], ...more } = {}) {
    running.push(await serveStudio({ ...env, ...more }, ['--device', 'cpu-int7', ...args]))
    return running.at(-1)
  }

  /** The test fails if the page throws or breaks its content security policy. */
  async function start(context, options) {
    const [page, served] = [await newPage(context), await serve(options)]
    const faults = []
    page.on('pageerror', (error) => error.name === 'InputError' || faults.push(error.stack))
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()))
    onTestFinished(() => expect(faults).toEqual([]))
    await page.goto(served.address)
    return { page, served, artist: new Artist(page) }
  }

  return { at, env, serve, start }
}

/** Opens the photo with one quick recolour layer. */
export async function recoloured(artist, at) {
  await artist.add('photos', at('noon.png'))
  await artist.add('references', at('dusk.png'))
  await artist.page.getByRole('radio', { name: 'Draft' }).check()
  await artist.reaches('final')
}

export async function exportAs(artist, path, format = 'PNG', replace = false) {
  await artist.button('Export').click()
  await artist.page.getByLabel('Format').selectOption(format)
  await artist.button('Export…').click()
  await Promise.all([artist.choose(path), replace && artist.button('Replace').click()])
}

export const jobsThatAre = (page, state) => page.locator(`.job[data-state=${state}]`)

/** What the photo's canvas shows, as RGB in 0..1. */
export async function shown(page) {
  const { width, height, bytes } = await page
    .locator('.plates canvas')
    .first()
    .evaluate((canvas) => {
      const { width, height, data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)
      return { width, height, bytes: data.filter((_, at) => at % 4 < 3) }
    })
  return { width, height, channels: 3, data: Float32Array.from(bytes, (value) => value * (1 / 255)) }
}

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze()
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([])
}
