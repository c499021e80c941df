/** An hour's worth of editing, and what the page, the engine and its lanes hold on to meanwhile. */
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import type { CDPSession } from '@playwright/test'
import { uniform } from '../src/engine/imaging/random'
import { pictureOf } from '../src/engine/media/picture'
import { writePicture } from '../src/engine/media/write-picture'
import { modelsFolder } from '../src/engine/nn/model-store'
import { Artist, descendantsOf, launchBrowser, serveStudio, type Place, type Served } from './driver'
import { DUSK, landscape, NOON } from './scenes'

/** It has a photo with layers of each kind, a relief and a clip. */
const FIXTURES = fileURLToPath(new URL('../tests/fixtures/projects', import.meta.url))
const SIZE = { width: 360, height: 240 }
const ROUNDS = 8

/** Loaded into each of the studio's processes. On a signal it collects its garbage, and records what is left. */
const PROBE = `process.on('SIGUSR2', () => {
  gc()
  gc()
  const record = { ...process.memoryUsage(), handles: process.getActiveResourcesInfo().length }
  require('node:fs').writeFileSync(__dirname + '/' + process.pid, JSON.stringify(record))
})`

type Figures = Record<string, number>

/** How much each may grow over the second half of the run. Pixels lie outside the heap, in caches with limits of their own. */
const GROWTH: Figures = {
  'Page, heap (MB)': 2,
  'Page, DOM nodes': 50,
  'Page, listeners': 10,
  'Engine, heap (MB)': 2,
  'Engine, buffers (MB)': 2,
  'Engine, handles': 5,
  'Draft lane, heap (MB)': 3,
  'Draft lane, handles': 5,
}

async function processFigures(name: string, pid: number, probes: string): Promise<Figures> {
  const path = join(probes, String(pid))
  rmSync(path, { force: true })
  process.kill(pid, 'SIGUSR2')
  while (!existsSync(path) || statSync(path).size === 0) await setTimeout(50)
  const { heapUsed, external, rss, handles } = JSON.parse(readFileSync(path, 'utf8')) as Figures
  return {
    [`${name}, heap (MB)`]: heapUsed / 1e6,
    [`${name}, buffers (MB)`]: external / 1e6,
    [`${name}, resident (MB)`]: rss / 1e6,
    [`${name}, handles`]: handles,
  }
}

const megabytesIn = (folder: string): number =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).reduce(
    (sum, name) => sum + (statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0) / 1e6,
    0,
  )

async function measure(tools: CDPSession, served: Served, folder: string): Promise<Figures> {
  for (let pass = 0; pass < 3; pass++) await tools.send('HeapProfiler.collectGarbage')
  const [heap, dom] = [await tools.send('Runtime.getHeapUsage'), await tools.send('Memory.getDOMCounters')]
  // The draft lane is the first to start, and never ends.
  const [engine, draft, ...others] = descendantsOf(served.process.pid)
  return {
    'Page, heap (MB)': heap.usedSize / 1e6,
    'Page, buffers (MB)': heap.backingStorageSize / 1e6,
    'Page, DOM nodes': dom.nodes,
    'Page, listeners': dom.jsEventListeners,
    ...(await processFigures('Engine', engine.pid, join(folder, 'probes'))),
    ...(await processFigures('Draft lane', draft.pid, join(folder, 'probes'))),
    'Other lanes, resident (MB)': others.reduce((sum, { megabytes }) => sum + megabytes, 0),
    'Cache folder (MB)': megabytesIn(join(folder, 'cache')),
    'Data folder (MB)': megabytesIn(join(folder, 'data')),
  }
}

async function openProject(artist: Artist, path: string): Promise<void> {
  const isUnsaved = (await artist.page.title()).startsWith('•')
  await artist.page.keyboard.press('Control+o')
  await artist.choose(path)
  if (isUnsaved) await artist.button('Don’t save').click()
  await artist.page.locator('header').getByText('Opening').waitFor({ state: 'detached' })
}

/** Each is one edit to a shoot of recoloured photos. */
function editsFor(artist: Artist, random: () => number): (() => Promise<unknown>)[] {
  const { page } = artist
  const place = (): Place => [0.1 + 0.8 * random(), 0.1 + 0.8 * random()]
  const press = (keys: string) => () => page.keyboard.press(keys)
  const stroke = (tool: string) => () =>
    press(tool)().then(() => artist.drag('Photo', [place(), place()], { steps: 2 }))
  const slide = (name: string) => () =>
    page
      .locator('input[type=range]')
      .and(page.getByLabel(name, { exact: true }))
      .evaluateAll((sliders: HTMLInputElement[], share) => {
        for (const slider of sliders) {
          slider.valueAsNumber = Number(slider.min) + share * (Number(slider.max) - Number(slider.min))
          for (const kind of ['input', 'change']) slider.dispatchEvent(new Event(kind))
        }
      }, random())
  return [
    ...['Opacity', 'Strength', 'Opacity', 'Strength'].map(slide),
    ...['b', 'e', 'b'].map(stroke),
    ...['Control+z', 'Control+z', 'Control+Shift+z', 'Control+ArrowLeft', 'Control+ArrowRight'].map(press),
    ...['Control+i', 'Control+,', 'Control+=', 'Control+0', 'y'].map(
      (keys) => () => press(keys)().then(press('Control+0')),
    ),
    () =>
      press('Control+j')()
        .then(() => setTimeout(50))
        .then(press('Delete')),
  ]
}

/** Visits the other workspaces in another project, edits the shoot, and ends as every round does: with the shoot as it was saved. */
async function round(artist: Artist, folder: string, count: number, random: () => number): Promise<void> {
  const workspaces = artist.page.getByRole('navigation', { name: 'Workspaces' })
  await openProject(artist, join(folder, 'version-3.impasto'))
  for (const name of ['Relief', 'Video', 'Paint', 'Relief', 'Video', 'Recolour']) {
    await workspaces.getByRole('button', { name }).click()
    await setTimeout(500)
  }
  await openProject(artist, join(folder, 'shoot.impasto'))
  await artist.reaches('final')
  const edits = editsFor(artist, random)
  for (let edit = 0; edit < count; edit++) {
    await edits[Math.floor(random() * edits.length)]()
    if (edit % 25 === 0) await artist.reaches('final')
  }
  await openProject(artist, join(folder, 'shoot.impasto'))
  await artist.reaches('final')
}

async function makeShoot(artist: Artist, folder: string): Promise<void> {
  for (const seed of [1, 2, 3, 4]) {
    const path = join(folder, `scene-${seed}.png`)
    await writePicture(path, pictureOf(landscape(SIZE, seed < 4 ? NOON : DUSK, seed).image))
    await artist.add(seed < 4 ? 'photos' : 'references', path)
  }
  await artist.page.getByRole('radio', { name: 'Draft' }).check()
  await artist.button('Copy settings to all photos').click()
  await artist.page.keyboard.press('Control+s')
  await artist.choose(join(folder, 'shoot.impasto'))
  await artist.page.waitForFunction(() => document.title.startsWith('shoot'))
}

/** Prints a table. Returns whether nothing grew past its budget. */
export async function benchEndurance(parent: string, device: string, edits = 2000): Promise<boolean> {
  const folder = join(parent, 'endurance')
  mkdirSync(join(folder, 'probes'), { recursive: true })
  writeFileSync(join(folder, 'probes', 'probe.cjs'), PROBE)
  for (const name of ['version-3.impasto', 'noon.png', 'pan.mp4'])
    copyFileSync(join(FIXTURES, name), join(folder, name))
  const env = {
    IMPASTO_DATA: join(folder, 'data'),
    IMPASTO_CACHE: join(folder, 'cache'),
    IMPASTO_MODELS: modelsFolder(),
    NODE_OPTIONS: `--expose-gc --require ${JSON.stringify(join(folder, 'probes', 'probe.cjs'))}`,
  }
  const [served, browser] = await Promise.all([serveStudio(env, ['--device', device]), launchBrowser()])
  const rounds: Figures[] = []
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } })
    const [artist, tools, random] = [new Artist(page), await page.context().newCDPSession(page), uniform(11)]
    await page.goto(served.address)
    await makeShoot(artist, folder)
    while (rounds.length < ROUNDS) {
      await round(artist, folder, edits / ROUNDS, random)
      rounds.push(await measure(tools, served, folder))
    }
  } finally {
    await Promise.all([browser.close(), served.stop()])
  }

  const shown = [1, ROUNDS / 2, (3 * ROUNDS) / 4, ROUNDS]
  console.log(
    `\n| After edits | ${shown.map((count) => (count * edits) / ROUNDS).join(' | ')} | Growth in the second half |`,
  )
  console.log(`|${' --- |'.repeat(shown.length + 2)}`)
  const verdicts = Object.keys(rounds[0]).map((name) => {
    const values = shown.map((count) => rounds[count - 1][name])
    const within = !(values[3] - values[1] > GROWTH[name])
    const verdict = name in GROWTH ? `${within ? 'within' : 'MISSES'} ${GROWTH[name]}` : ''
    console.log(`| ${name} | ${values.map((value) => +value.toFixed(1)).join(' | ')} | ${verdict} |`)
    return within
  })
  return verdicts.every(Boolean)
}
