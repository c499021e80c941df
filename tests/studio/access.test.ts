import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { computer, expectAccessible, exportAs, jobsThatAre, recoloured, see } from '../support/studio'

test('every screen passes axe', async (context) => {
  const { at, start } = await computer()
  const { page, artist } = await start(context)
  await see(page.getByText('Drop photos here')).toBeVisible()
  await expectAccessible(page)
  await recoloured(artist, at)
  await artist.button('Match a region').click()
  await page.keyboard.press('y')
  await expectAccessible(page)
  await artist.button('New paint layer').click()
  await exportAs(artist, at('out.png'))
  await see(jobsThatAre(page, 'done')).toHaveCount(1)
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  for (const keys of ['Control+e', 'Control+/', 'Control+o']) {
    await page.keyboard.press(keys)
    await see(page.locator('dialog[open]')).toBeVisible()
    await expectAccessible(page)
    await page.keyboard.press('Escape')
  }
})

test('the first start shows the download, drafts meanwhile, and says what to do if it fails', async (context) => {
  const answers = []
  const hub = createServer((request, response) => {
    const [, start, end] = request.headers.range.match(/(\d+)-(\d+)/)
    answers.push(response)
    response.writeHead(206, { 'Content-Range': `bytes ${start}-${end}/*` }).write('0')
  }).listen(0, '127.0.0.1')
  await once(hub, 'listening')
  onTestFinished(() => hub.close().closeAllConnections())
  const { at, start } = await computer()
  const { page, artist } = await start(context, {
    IMPASTO_MODELS: at('models'),
    HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}`,
  })

  await see(page.getByRole('progressbar', { name: 'Download' })).toBeVisible()
  await artist.button(/^Recolour Lend/).click()
  await artist.reaches('draft')
  expect(answers.length).toBeGreaterThan(0)
  hub.removeAllListeners('request').on('request', (_, response) => response.writeHead(404).end())
  hub.closeAllConnections()
  await see(page.locator('.banner')).toContainText('To work offline')
})
