/** Kills the studio's processes, and a render's, at seeded moments, and checks what is left. The bench and the tests share it. */
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, watch } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, type Browser } from '@playwright/test'
import { createImage } from '../src/engine/imaging/image'
import { uniform } from '../src/engine/imaging/random'
import { ffmpegPath } from '../src/engine/media/ffmpeg'
import { pictureOf } from '../src/engine/media/picture'
import { readPicture } from '../src/engine/media/read-picture'
import { writePicture } from '../src/engine/media/write-picture'
import { modelsFolder } from '../src/engine/nn/model-store'
import { unpackProject } from '../src/engine/service/project/archive'
import { Assets } from '../src/engine/service/project/assets'
import { Artist, descendantsOf, launchBrowser, serveStudio, type Served } from './driver'
import { startImpasto } from './rig'
import { DUSK, landscape } from './scenes'

const VICTIMS = ['engine', 'lanes', 'page'] as const
const DEEDS = ['autosave', 'save', 'export'] as const
export type Blow = [victim: (typeof VICTIMS)[number], deed: (typeof DEEDS)[number]]

const see = expect.configure({ timeout: 60_000 })

/** One that has ended but is not yet reaped has no memory. */
const living = (pids: number[]): number[] =>
  descendantsOf(0).flatMap(({ pid, megabytes }) => (pids.includes(pid) && megabytes > 0 ? pid : []))

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL')
  } catch {
    // It has just ended by itself.
  }
}

const unfinishedIn = (folder: string): string[] => readdirSync(folder).filter((name) => name.startsWith('.impasto-'))

/** Resolves as a file is begun in `folder`, which is the worst moment. */
function nextWrite(folder: string): Promise<void> {
  return new Promise((resolve) => {
    const watcher = watch(folder, () => resolve(watcher.close()))
  })
}

/** Grain makes its files large, and so slow enough to write that a kill can land in the middle. */
async function writeScenes(folder: string, random: () => number): Promise<void> {
  const grain = createImage({ width: 900, height: 600 })
  await writePicture(join(folder, 'grain.png'), pictureOf({ ...grain, data: grain.data.map(random) }))
  await writePicture(join(folder, 'dusk.png'), pictureOf(landscape({ width: 180, height: 120 }, DUSK, 2).image))
}

async function pidsOf(victim: Blow[0], served: Served, browser: Browser): Promise<number[]> {
  const [engine, ...lanes] = descendantsOf(served.process.pid).map(({ pid }) => pid)
  if (victim !== 'page') return victim === 'engine' ? [engine] : lanes
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo')
  return processInfo.flatMap(({ type, id }) => (type === 'renderer' ? id : []))
}

/** Throws at the first loss. Returns how many of the blows cut a file short as it was being written. */
export async function killStudio(folder: string, blows: readonly Blow[], seed: number): Promise<number> {
  const [random, work, data] = [uniform(seed), join(folder, 'work'), join(folder, 'data')]
  const [project, output] = [join(work, 'work.impasto'), join(work, 'out.png')]
  await writeScenes(folder, random)
  mkdirSync(work)
  const env = { IMPASTO_DATA: data, IMPASTO_CACHE: join(folder, 'cache'), IMPASTO_MODELS: modelsFolder() }
  const [served, browser] = await Promise.all([serveStudio(env, ['--device', 'cpu-int7']), launchBrowser()])
  const session = join(data, 'sessions', readdirSync(join(data, 'sessions'))[0])
  const open = async (): Promise<Artist> => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } })
    await page.goto(served.address)
    return new Artist(page)
  }
  const percentIn = (layers: { opacity: number }[]): number => Math.round(100 * layers[0].opacity)
  const saved = async (): Promise<number> =>
    percentIn((await unpackProject(project, new Assets(join(folder, 'unpacked')))).photos[0].layers)
  const autosaved = (): number =>
    percentIn([
      { opacity: Number(/"opacity":([\d.]+)/.exec(readFileSync(join(session, 'autosave.json'), 'utf8'))?.[1]) },
    ])
  const [met, deaths] = [new Set<number>(), [] as number[]]
  let cut = 0
  try {
    let artist = await open()
    await artist.add('photos', join(folder, 'grain.png'))
    await artist.add('references', join(folder, 'dusk.png'))
    await artist.page.getByRole('radio', { name: 'Draft' }).check()
    await artist.menu('File', 'Save with sources')
    await artist.page.keyboard.press('Control+s')
    await artist.choose(project)
    await see(artist.page).toHaveTitle('work – Impasto')

    for (const [index, [victim, deed]] of blows.entries()) {
      // The supervisor gives up on an engine that dies five times in half a minute.
      if (victim === 'engine') await setTimeout(Math.max(0, (deaths.at(-4) ?? -Infinity) + 31_000 - performance.now()))
      const [before, opacity] = [await saved(), 99 - index]
      const begin = async (): Promise<void> => {
        if (deed === 'autosave') return artist.type('Opacity', opacity)
        return deed === 'save' ? artist.page.keyboard.press('Control+s') : artist.choose(output)
      }
      const prepare = async (): Promise<void> => {
        if (deed !== 'autosave') await artist.type('Opacity', opacity).then(() => see.poll(autosaved).toBe(opacity))
        if (deed !== 'export') return
        rmSync(output, { force: true })
        await artist.page.keyboard.press('Control+e')
        await artist.page.getByLabel('Format').selectOption('PNG')
        await artist.button('Export…').click()
      }
      await prepare()
      const [watched, known] = [deed === 'autosave' ? session : work, await pidsOf(victim, served, browser)]
      const moment = Promise.race([nextWrite(watched), ...(random() < 0.5 ? [] : [setTimeout(600 * random())])])
      const begun = begin().catch(() => {})
      await moment
      // A lane may have been started for the export.
      for (const pid of victim === 'lanes' ? await pidsOf(victim, served, browser) : known) kill(pid)
      if (victim === 'engine') deaths.push(performance.now())
      for (const pid of [...known, ...descendantsOf(served.process.pid).map((each) => each.pid)]) met.add(pid)
      cut += Number(victim !== 'page' && unfinishedIn(watched).length > 0)

      assert.ok([before, opacity].includes(await saved()), 'The project is one that was saved')
      assert.ok(autosaved() >= opacity, 'The autosave is whole')
      if (existsSync(output)) await readPicture(output)
      if (victim === 'page') {
        await artist.page.close()
        artist = await open()
        await see(artist.page.getByLabel('Opacity, as a number')).toHaveValue(String(autosaved()))
        await artist.reaches('final')
        continue
      }
      // What was under way is finished, without the user's help.
      await begun
      if (deed === 'save') await see(artist.page).toHaveTitle('work – Impasto')
      if (deed === 'export') {
        await see(artist.page.locator('.job').last()).toHaveAttribute('data-state', 'done')
        await readPicture(output)
        await artist.page.keyboard.press('Escape')
      }
      await see.poll(deed === 'save' ? saved : autosaved).toBe(opacity)
      await see.poll(() => unfinishedIn(watched)).toEqual([])
      // A window that died earlier in an export is rightly still told of.
      await see(artist.page.getByRole('alert').filter({ hasNotText: 'The last window closed' })).toHaveCount(0)
    }
  } finally {
    await Promise.all([browser.close(), served.stop()])
  }
  await see.poll(() => living([...met])).toEqual([])
  return cut
}

export const RENDER_VICTIMS = ['ffmpeg', 'hands', 'command'] as const

const programOf = (pid: number): string =>
  execFileSync('sh', ['-c', `ps -o args= -p ${pid} || true`], { encoding: 'utf8' })

/** Throws unless a render that is killed again and again says so in words, and ends as an unbroken one does. */
export async function killRender(
  folder: string,
  victims: readonly (typeof RENDER_VICTIMS)[number][],
  seed: number,
): Promise<void> {
  const [random, at] = [uniform(seed), (name: string): string => join(folder, name)]
  execFileSync(ffmpegPath(), ['-v', 'error', '-f', 'lavfi', '-i', 'testsrc2=s=96x64:d=4', at('in.mp4')])
  const render = (name: string): ReturnType<typeof startImpasto> =>
    startImpasto(['video', at('in.mp4'), '--stylized', at('in.mp4'), '--no-stabilize', '-o', at(name), '--force'])
  assert.equal(await render('unbroken.mov').ended, 0)
  const isWhole = (): boolean => readFileSync(at('out.mov')).equals(readFileSync(at('unbroken.mov')))

  for (const victim of victims) {
    const run = render('out.mov')
    const wanted = victim === 'hands' ? 'video-hand' : 'ffmpeg'
    // The first of its kind, or the one that starts some places after it.
    const [met, passes] = [new Set<number>(), Math.floor((victim === 'hands' ? 1 : 5) * random())]
    let [family, target]: [number[], number | undefined] = [[], undefined]
    while (run.process.exitCode === null && target === undefined) {
      family = descendantsOf(run.process.pid).map(({ pid }) => pid)
      for (const pid of family) if (!met.has(pid) && programOf(pid).includes(wanted)) met.add(pid)
      target = [...met].at(passes)
      await setTimeout(10)
    }
    if (target !== undefined) kill(victim === 'command' ? (run.process.pid as number) : target)
    const code = await run.ended
    if (code) assert.match(run.output(), /stopped unexpectedly[^\n]*\n$/)
    assert.ok(!existsSync(at('out.mov')) || isWhole(), 'No part of a clip takes its name')
    await see.poll(() => living(family)).toEqual([])
  }
  assert.equal(await render('out.mov').ended, 0)
  assert.ok(isWhole(), 'The render ends as an unbroken one does')
  assert.deepEqual(readdirSync(folder).sort(), ['in.mp4', 'out.mov', 'unbroken.mov'])
}

/** Every victim at every deed, `rounds` times over. Returns whether all was survived. */
export async function benchKills(parent: string, rounds = 3): Promise<boolean> {
  const [studio, render] = ['killed-studio', 'killed-render'].map((name) => join(parent, name))
  for (const folder of [studio, render]) mkdirSync(folder)
  const repeated = <Item>(items: readonly Item[]): Item[] => Array<readonly Item[]>(rounds).fill(items).flat()
  const blows = repeated(DEEDS.flatMap((deed) => VICTIMS.map((victim): Blow => [victim, deed])))
  try {
    const cut = await killStudio(studio, blows, 1)
    console.log(`\nThe studio survived ${blows.length} kills, ${cut} of them in the middle of a file.`)
    await killRender(render, repeated(RENDER_VICTIMS), 1)
    console.log(`A render survived ${rounds * RENDER_VICTIMS.length} kills.`)
    return true
  } catch (error) {
    console.log(error)
    return false
  }
}
