import { mkdirSync, readFileSync, statSync } from 'node:fs'
import { expect, test } from 'vitest'
import { filesIn, smallFarm } from '../farm/support'
import { load, psnr, save } from '../support/images'
import { computer, expectAccessible, exportAs, jobsThatAre, recoloured, see } from '../support/studio'
import { pan } from '../video/support'

test('exports of photos and of a clip go to a farm, whose password stays in its own file', async (context) => {
  const [{ at, start }, { farm, worker }] = [await computer(), await smallFarm(context)]
  const [{ page, artist }, hand] = await Promise.all([start(context), worker()])
  await recoloured(artist, at)
  await artist.menu('File', 'Render farm…')
  await artist.button('Choose the shared folder').click()
  await artist.choose(farm.store)
  await page.getByLabel('Address').fill(farm.queue.replace('secret', 'guess'))
  await artist.button('Connect').click()
  await see(page.getByText('wants another password')).toBeVisible()
  await page.getByLabel('Address').fill(farm.queue)
  await artist.button('Connect').click()
  await see(page.getByText('takes 1 at once')).toBeVisible()
  await see(page.getByLabel('Address')).not.toHaveValue(/secret/)
  await expectAccessible(page)
  await artist.button('Done').click()

  await exportAs(artist, at('far.png'))
  await see(jobsThatAre(page, 'done')).toHaveCount(1)
  await hand.says(/Finished photo-0/)
  await artist.menu('File', 'Save')
  await artist.choose(at('work.impasto'))
  await artist.button('Export').click()
  await page.getByRole('radio', { name: 'This computer' }).check()
  await artist.button('Export…').click()
  await artist.choose(at('near.png'))
  await see(jobsThatAre(page, 'done')).toHaveCount(2)
  expect(psnr(await load(at('far.png')), await load(at('near.png')))).toBeGreaterThan(50)

  for (const [index, frame] of pan(3).entries()) await save(at('shot', `${index}.png`), frame)
  await artist.button('Video').click()
  await artist.menu('File', 'Open folder of frames…')
  await artist.choose(at('shot'))
  await page.getByRole('radio', { name: 'Recolour' }).check()
  await artist.add('references', at('dusk.png'))
  await artist.button('Export').click()
  await page.getByRole('radio', { name: 'The farm' }).check()
  await page.getByLabel('Format').selectOption('PNG frames')
  await artist.button('Export…').click()
  mkdirSync(at('out'))
  await artist.choose(at('out'))
  await see(jobsThatAre(page, 'done')).toHaveCount(3)
  await hand.says(/Finished frames-0-3/)
  expect(filesIn(at('out'))).toHaveLength(3)

  expect(filesIn(at()).filter((name) => readFileSync(at(name)).includes('secret'))).toEqual(['.data/farm.json'])
  expect(statSync(at('.data', 'farm.json')).mode & 0o077).toBe(0)
})
