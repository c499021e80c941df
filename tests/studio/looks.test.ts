import { once } from 'node:events'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { impasto } from '../support/cli'
import { largestDifference, load, meanColour, meanDifference, psnr } from '../support/images'
import { computer, expectAccessible, jobsThatAre, recoloured, see, shown } from '../support/studio'

test('a shipped look paints with no model, follows a slider, and gives what the command gives', async (context) => {
  const { at, start } = await computer()
  const hub = createServer((_, response) => response.writeHead(404).end()).listen(0, '127.0.0.1')
  await once(hub, 'listening')
  onTestFinished(() => hub.close().closeAllConnections())
  const { page, artist } = await start(context, {
    IMPASTO_MODELS: at('none'),
    HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}`,
  })
  await see(page.locator('.banner')).toContainText('To work offline')
  await artist.add('photos', at('noon.png'))
  await artist.button('Paint').click()
  await artist.button('Try a look').click()
  await artist.button('Starry Night').click()
  await see(page.getByRole('button', { name: 'Hide Starry Night' })).toBeVisible()
  await artist.reaches('final')
  await expectAccessible(page)
  const painted = await shown(page)
  await impasto(['paint', at('noon.png'), '--look', 'starry-night', '-o', at('cli.png'), '--device', 'cpu-int7'])
  expect(psnr(painted, await load(at('cli.png')))).toBeGreaterThan(35)

  const slider = await page.getByRole('slider', { name: 'Strength' }).boundingBox()
  await page.mouse.move(slider.x + slider.width / 2, slider.y + slider.height / 2)
  await page.mouse.down()
  await page.mouse.move(slider.x, slider.y + slider.height / 2, { steps: 3 })
  const photo = await load(at('noon.png'))
  await see.poll(async () => meanDifference((await shown(page)).data, photo.data)).toBeLessThan(0.01)
  await page.mouse.up()
})

test('a look is learnt from a layer, shared, deleted and imported, and a project keeps its own copy', async (context) => {
  const { at, env, start } = await computer()
  const { page, artist } = await start(context)
  await recoloured(artist, at)
  await artist.button('Learn a look…').click()
  await page.getByLabel('Name').fill('Dusk/<i>or dawn')
  await page.getByLabel('Credit').fill('A. Painter')
  await expectAccessible(page)
  await artist.button('Learn').click()
  await artist.button('Good enough').click({ timeout: 100_000 })
  await see(jobsThatAre(page, 'done')).toHaveCount(1)
  await page.keyboard.press('Escape')

  const name = 'Dusk <i>or dawn'
  await artist.button('Looks').click()
  await see(page.locator('.card').first()).toHaveAttribute('title', /A\. Painter/)
  await artist.button(name).first().click()
  await see(artist.button('Find regions')).toHaveCount(0)
  await artist.reaches('final')
  const looked = await shown(page)
  expect(largestDifference(meanColour(looked), meanColour(await load(at('dusk.png'))))).toBeLessThan(0.05)

  await artist.button(`Share ${name}`).click()
  await artist.choose(at('gift.look'))
  await see(page.getByText('Saved gift')).toBeVisible()
  await artist.button(`Delete ${name}`).click()
  await artist.button('Delete').click()
  await see(artist.button(`Share ${name}`)).toHaveCount(0)
  expect(readdirSync(at('.data', 'looks'))).toEqual([])

  await page.keyboard.press('Control+s')
  await artist.choose(at('work'))
  await see(page).toHaveTitle('work – Impasto')
  await impasto(['render', at('work.impasto'), '-o', at('out.png'), '--device', 'cpu-int7'], { env })
  expect(largestDifference((await load(at('out.png'))).data, looked.data)).toBeLessThan(1e-6)

  writeFileSync(at('torn.look'), readFileSync(at('gift.look')).subarray(0, 5000))
  await artist.button('Import looks').click()
  await artist.choose(at('torn.look'))
  await see(page.getByText(/torn\.look: the look is cut short/)).toBeVisible()
  await artist.button('Import looks').click()
  await artist.choose(at('gift.look'))
  await see(artist.button(`Share ${name}`)).toHaveCount(1)
})
