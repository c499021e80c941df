import { mkdirSync, readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { DUSK, landscape, NOON } from '../../bench/scenes'
import { largestDifference, load, meanColour, save } from '../support/images'
import { computer, expectAccessible, exportAs, jobsThatAre, recoloured, see, SIZE } from '../support/studio'

/** Holds back the page's calls that name a job, until the function that it returns is called. */
async function holdBack(page, job) {
  let release
  const released = new Promise((resolve) => (release = resolve))
  await page.routeWebSocket(/./, (socket) => {
    const engine = socket.connectToServer()
    socket.onMessage(async (message) => {
      if (message.includes(job)) await released
      engine.send(message)
    })
  })
  await page.reload()
  return release
}

test('picked photos are each given regions of their own in one step, and are exported alone', async (context) => {
  const { at, start } = await computer()
  const snowy = landscape(SIZE, { ...DUSK, horizon: [0.3, 0.1, 0.3], land: [0.8, 0.8, 0.7] }, 2).image
  await save(at('dusk.png'), snowy)
  mkdirSync(at('shoot'))
  for (const seed of [1, 2, 3]) await save(at('shoot', `${seed}.png`), landscape(SIZE, NOON, seed).image)
  const { page, artist } = await start(context)
  await artist.button('Choose photos…').click()
  await page.getByLabel('Name or path').fill(at('shoot/'))
  await page.keyboard.press('Enter')
  await artist.button('Select all').click()
  await artist.button('Add').click()
  await artist.add('references', at('dusk.png'))
  await page.getByRole('radio', { name: 'Draft' }).check()
  await artist.button('Find regions').click()
  await see(artist.button('Delete Region 2')).toBeVisible()

  const graded = page.locator('.filmstrip .count')
  await artist.button('2.png').click({ modifiers: ['Shift'] })
  await artist.button('Copy settings to picked photos').click()
  await page.getByRole('dialog').getByRole('button', { name: 'Find regions' }).click()
  await see(graded).toHaveCount(2)
  await expectAccessible(page)
  await artist.button('Export picked').click()
  await page.getByLabel('Format').selectOption('PNG')
  await artist.button('Export…').click()
  await artist.choose(at('graded'))
  await see(jobsThatAre(page, 'done')).toHaveCount(2)
  expect(readdirSync(at('graded')).sort()).toEqual(['1.png', '2.png'])
  const second = await load(at('graded', '2.png'))
  for (const within of [(_, y) => y < 70, (_, y) => y > 170])
    expect(largestDifference(meanColour(second, within), meanColour(snowy, within))).toBeLessThan(0.08)

  // The next photo opens on the same region.
  await page.keyboard.press('Escape')
  await page.keyboard.press('ArrowRight')
  await see(artist.button('2.png')).toHaveAttribute('aria-current', 'true')
  await see(artist.button('Region 1')).toHaveAttribute('aria-current', 'true')
  await artist.button('Undo').click()
  await see(graded).toHaveCount(1)
})

test('a clip that is stopped as it opens stays out, and an export enlarges the canvas when asked', async (context) => {
  const { at, start } = await computer()
  mkdirSync(at('frames'))
  await save(at('frames', '0.png'), landscape(SIZE, NOON, 1).image)
  const { page, artist } = await start(context)
  const release = await holdBack(page, 'takeStill')
  await artist.button('Video').click()
  await artist.button('Folder of frames…').click()
  await artist.choose(at('frames/'))
  await artist.button('Stop').click()
  await see(page.getByText('Opening frames')).toBeHidden()
  release()

  await artist.button('Recolour').click()
  await recoloured(artist, at)
  await artist.button('Export').click()
  await page.getByLabel('Long side').fill('540')
  await page.keyboard.press('Tab')
  await artist.button('Enlarge the canvas to 540').click()
  await artist.button('Cancel').click()
  await exportAs(artist, at('large.png'))
  await see(jobsThatAre(page, 'done')).toHaveCount(1)
  expect(await load(at('large.png'))).toMatchObject({ width: 540, height: 360 })
  await artist.button('Video').click()
  await see(page.getByText('Drop a clip here')).toBeVisible()
})
