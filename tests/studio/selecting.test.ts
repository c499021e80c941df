import { expect, test } from 'vitest'
import { DUSK, landscape } from '../../bench/scenes'
import { largestDifference, load, meanColour, save } from '../support/images'
import { computer, expectAccessible, recoloured, see, shown, SIZE } from '../support/studio'

const [sky, land] = [(_, y) => y < 70, (_, y) => y > 170]
const gap = (a, b, within) => largestDifference(meanColour(a, within), meanColour(b, within))

async function click(artist, pane, place) {
  await artist.drag(pane, [place])
  await artist.page.getByRole('menubar').getByText('Edit').click()
  await see(artist.page.getByRole('menu')).toContainText('Undo select')
  await artist.page.keyboard.press('Escape')
}

test('clicks select, add and subtract, each as one step of history', async (context) => {
  const { at, start } = await computer()
  const { page, artist } = await start(context)
  await recoloured(artist, at)
  const [photo, whole] = [await load(at('noon.png')), await shown(page)]
  const shows = (within, picture) => see.poll(async () => gap(await shown(page), picture, within), { timeout: 30_000 })
  const [zenith, ground] = [(x, y) => Math.hypot(x - 180, y - 36) < 15, (x, y) => Math.hypot(x - 180, y - 204) < 15]

  await artist.button('Select').click()
  await artist.drag('Photo', [[0.5, 0.85]])
  await shows(sky, photo).toBeLessThan(0.002)
  await shows(ground, whole).toBeLessThan(0.002)
  await expectAccessible(page)

  await artist.drag('Photo', [[0.5, 0.15]])
  await shows(zenith, whole).toBeLessThan(0.002)
  await page.keyboard.down('Alt')
  await artist.drag('Photo', [[0.45, 0.87]])
  await page.keyboard.up('Alt')
  await shows((x, y) => Math.hypot(x - 162, y - 209) < 4, photo).toBeLessThan(0.01)
  await shows(zenith, whole).toBeLessThan(0.002)

  await artist.button('Undo').click()
  await artist.button('Undo').click()
  await shows(ground, whole).toBeLessThan(0.002)
  await shows(sky, photo).toBeLessThan(0.002)
})

test('one button finds matched regions, which can then be painted like any others', async (context) => {
  const { at, start } = await computer()
  const snowy = landscape(SIZE, { ...DUSK, horizon: [0.3, 0.1, 0.3], land: [0.8, 0.8, 0.7] }, 2).image
  await save(at('dusk.png'), snowy)
  const { page, artist } = await start(context)
  await recoloured(artist, at)
  const unmatched = await shown(page)

  await artist.button('Find regions').click()
  await see(artist.button('Delete Region 2')).toBeVisible()
  await artist.button('Done').click()
  await artist.reaches('final')
  await see.poll(async () => (await shown(page)).width).toBe(SIZE.width)
  const matched = await shown(page)
  for (const within of [sky, land]) expect(gap(matched, snowy, within)).toBeLessThan(0.08)
  expect(gap(unmatched, snowy, land)).toBeGreaterThan(0.15)

  await artist.button('Region 1').click()
  await artist.drag('Photo', [
    [0.5, 0],
    [0.5, 1],
  ])
  await artist.button('Done').click()
  await artist.reaches('final')
  expect(largestDifference((await shown(page)).data, matched.data)).toBeGreaterThan(0.1)
})

test("a relief's masks are found, and can be clicked", async (context) => {
  const { start } = await computer()
  const { page, artist } = await start(context)
  await artist.button(/^Relief Carve/).click()
  await artist.reaches('final')
  await artist.button('Find masks').click()
  await see(page.getByText('Finding masks')).toBeHidden()
  await artist.button('Select').click()
  await artist.button('Subtract').click()
  await click(artist, 'Source', [0.5, 0.5])
  await artist.button('Undo').click()
  await page.getByRole('menubar').getByText('Edit').click()
  await see(page.getByRole('menu')).toContainText('Undo find masks')
})
