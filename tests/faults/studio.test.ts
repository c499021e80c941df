import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { findChromium } from '../../bench/driver'
import { killRender, killStudio } from '../../bench/kills'
import { unpackProject } from '../../src/engine/service/project/archive'
import { Assets } from '../../src/engine/service/project/assets'
import { temporaryFolder } from '../support/folder'
import { needs } from '../support/needs'
import { computer, recoloured, see } from '../support/studio'
import { needsFfmpeg } from '../video/support'

const layerIn = async (at, name) => (await unpackProject(at(name), new Assets(at('.unpacked')))).photos[0].layers[0]

test('the studio loses nothing and leaves nothing when its parts are killed as they write', async (context) => {
  needs(context, findChromium(), 'Chromium')
  const at = temporaryFolder()
  await killStudio(
    at(),
    [
      ['engine', 'save'],
      ['page', 'autosave'],
      ['lanes', 'export'],
    ],
    2,
  )
  expect(readdirSync(at('work')).sort()).toEqual(['out.png', 'work.impasto'])
})

test('a render whose ffmpeg is killed says so, and is finished by the next', async (context) => {
  needsFfmpeg(context)
  await killRender(temporaryFolder()(), ['ffmpeg'], 2)
})

test('two studios on one project ask before either replaces the other’s save', async (context) => {
  const { at, start } = await computer()
  const first = await start(context)
  await recoloured(first.artist, at)
  await first.page.keyboard.press('Control+s')
  await first.artist.choose(at('work.impasto'))
  await see(first.page).toHaveTitle('work – Impasto')
  const second = await start(context, { args: [at('work.impasto')] })
  const save = async ({ artist, page }, opacity) => {
    await artist.type('Opacity', opacity)
    await page.keyboard.press('Control+s')
  }
  await save(second, 20)
  await see(second.page).toHaveTitle('work – Impasto')

  await save(first, 30)
  await first.artist.button('Save a copy…').click()
  await first.artist.choose(at('copy.impasto'))
  await see(first.page).toHaveTitle('copy – Impasto')
  expect([(await layerIn(at, 'work.impasto')).opacity, (await layerIn(at, 'copy.impasto')).opacity]).toEqual([0.2, 0.3])

  // What it has seen of the file outlives the page.
  await second.page.reload()
  await save(second, 40)
  await see(second.page).toHaveTitle('work – Impasto')
  writeFileSync(at('work.impasto'), 'from another program')
  await save(second, 50)
  await second.artist.button('Cancel').click()
  expect(readFileSync(at('work.impasto'), 'utf8')).toBe('from another program')
  await second.page.keyboard.press('Control+s')
  await second.artist.button('Replace').click()
  await see(second.page).toHaveTitle('work – Impasto')
  expect((await layerIn(at, 'work.impasto')).opacity).toBe(0.5)
})

test('work is finished with no cache, and saved while it cannot be autosaved', async (context) => {
  const { at, start } = await computer()
  writeFileSync(at('.cache'), '')
  const { page, artist } = await start(context)
  await recoloured(artist, at)

  // A file in a folder's place stops root too. The strokes that fail are told of as notices.
  page.removeAllListeners('pageerror')
  const masks = at('.data', 'sessions', readdirSync(at('.data', 'sessions'))[0], 'masks')
  mkdirSync(masks, { recursive: true })
  renameSync(masks, at('masks'))
  writeFileSync(masks, '')
  await page.keyboard.press('b')
  await artist.drag('Photo', [
    [0.2, 0.3],
    [0.8, 0.6],
  ])
  await see(page.getByText('Your work is not being autosaved')).toBeVisible()
  await page.keyboard.press('Control+s')
  await artist.choose(at('work.impasto'))
  await see(page).toHaveTitle('work – Impasto')
  const { mask } = await layerIn(at, 'work.impasto')
  expect((await new Assets(at('.unpacked')).mask(mask)).samples).toContain(255)

  rmSync(masks)
  await see(page.getByText('Your work is not being autosaved')).toBeHidden()
  expect(readdirSync(masks)).toContain(`${mask}.png`)
})
