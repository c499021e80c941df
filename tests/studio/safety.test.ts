import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { expect, test } from 'vitest'
import { descendantsOf } from '../../bench/driver'
import { largestDifference, load } from '../support/images'
import { computer, exportAs, jobsThatAre, newPage, recoloured, see, shown, SIZE } from '../support/studio'

async function paintMask(artist) {
  await artist.page.keyboard.press('b')
  await artist.drag('Photo', [
    [0.2, 0.3],
    [0.8, 0.6],
  ])
}

test('killing the engine in the middle of a job loses nothing', async (context) => {
  const { at, start } = await computer()
  const { page, artist, served } = await start(context)
  await artist.add('photos', at('noon.png'))
  await artist.button('Paint').click()
  await artist.add('references', at('oils.png'))
  await page.getByRole('radio', { name: 'Draft' }).check()
  await exportAs(artist, at('out.png'))
  await see(jobsThatAre(page, 'running')).toContainText('Painting')

  const [engine, ...lanes] = descendantsOf(served.process.pid)
  for (const { pid } of [engine, ...lanes]) process.kill(pid, 'SIGKILL')
  await see(page.getByText('The engine is restarting')).toBeVisible()
  await paintMask(artist)
  await artist.button('Jobs').click()
  await see(jobsThatAre(page, 'done')).toHaveCount(1, { timeout: 100_000 })
  expect(descendantsOf(served.process.pid)[0].pid).not.toBe(engine.pid)

  // The stroke that was made meanwhile is there, and so is the history from before.
  await artist.reaches('final')
  const result = await load(at('out.png'))
  expect(largestDifference((await shown(page)).data, result.data)).toBeGreaterThan(0.1)
  await artist.button('Undo').click()
  await artist.reaches('final')
  expect(largestDifference((await shown(page)).data, result.data)).toBeLessThan(1e-6)
})

test('unsaved work survives a reload, another tab and a crash', async (context) => {
  const { at, start } = await computer()
  const { page, artist, served } = await start(context)
  await recoloured(artist, at)
  await paintMask(artist)
  await artist.reaches('final')
  const before = await shown(page)
  const [session] = readdirSync(at('.data', 'sessions'))
  await see.poll(() => readFileSync(at('.data', 'sessions', session, 'autosave.json'), 'utf8')).toContain('"mask"')

  const other = await newPage(context)
  await other.goto(served.address)
  await see(other.getByRole('button', { name: 'Mask of Dusk' })).toBeVisible()
  await artist.button('Continue here').click()
  await artist.reaches('final')
  expect(largestDifference((await shown(page)).data, before.data)).toBe(0)

  await served.stop('SIGKILL')
  const next = await start(context)
  await next.artist.button('Recover').click()
  await next.artist.reaches('final')
  expect(largestDifference((await shown(next.page)).data, before.data)).toBe(0)

  // Closing asks, and work that was given up is not offered again.
  await next.artist.menu('File', 'Close project')
  await next.artist.button('Cancel').click()
  await see(next.page).toHaveTitle('• noon – Impasto')
  await next.artist.menu('File', 'Close project')
  await next.artist.button('Don’t save').click()
  await see(next.page.getByText('Drop photos here')).toBeVisible()
  await next.page.reload()
  await see(next.page.getByText('Drop photos here')).toBeVisible()
  await next.served.stop()
  expect(readdirSync(at('.data', 'sessions'))).toEqual([])
})

test('a shoot takes one photo’s settings and is exported through the job list, over nothing', async (context) => {
  const { at, start } = await computer()
  const { page, artist } = await start(context)
  const original = readFileSync(at('noon.png'))
  await recoloured(artist, at)
  for (const name of ['second.png', 'third.png']) {
    copyFileSync(at('noon.png'), at(name))
    await artist.add('photos', at(name))
  }
  await artist.button('noon.png').click()
  await artist.button('Copy settings to all photos').click()
  await artist.button('Export all').click()
  await page.getByLabel('Format').selectOption('PNG')
  await artist.button('Export…').click()
  rmSync(at('second.png'))
  await artist.choose(`${at()}/`)

  await jobsThatAre(page, 'waiting').last().getByRole('button', { name: 'Cancel' }).click()
  await see(jobsThatAre(page, 'done')).toHaveCount(2)
  await see(jobsThatAre(page, 'cancelled')).toContainText('third.png')
  expect(existsSync(at('third 2.png'))).toBe(false)
  await jobsThatAre(page, 'cancelled').getByRole('button', { name: 'Retry' }).click()
  await see(jobsThatAre(page, 'done')).toHaveCount(3)

  const [first, third] = [await load(at('noon 2.png')), await load(at('third 2.png'))]
  expect(largestDifference(first.data, third.data)).toBe(0)
  expect(largestDifference(first.data, (await load(at('noon.png'))).data)).toBeGreaterThan(0.2)
  expect(existsSync(at('second.png'))).toBe(false)

  await exportAs(artist, at('noon.png'), 'PNG', true)
  await see(jobsThatAre(page, 'failed')).toContainText('is also an input')
  expect(readFileSync(at('noon.png'))).toEqual(original)
})

test('moved photos are relinked together, and a damaged project changes nothing', async (context) => {
  const { at, start } = await computer()
  const first = await start(context)
  await recoloured(first.artist, at)
  const before = await shown(first.page)
  await first.page.keyboard.press('Control+s')
  await first.artist.choose(at('work.impasto'))
  await see(first.page).toHaveTitle('work – Impasto')
  await first.served.stop()

  mkdirSync(at('moved'))
  for (const name of ['noon.png', 'dusk.png']) renameSync(at(name), at('moved', name))
  const { page, artist } = await start(context, { args: [at('work.impasto')] })
  await see(page.getByText('noon.png has moved or changed')).toBeVisible()
  await artist.button('Relink…').click()
  await artist.choose(at('moved', 'noon.png'))
  await artist.reaches('final')
  expect(largestDifference((await shown(page)).data, before.data)).toBe(0)

  writeFileSync(at('cut.impasto'), readFileSync(at('work.impasto')).subarray(0, 300))
  await page.keyboard.press('Control+o')
  await artist.choose(at('cut.impasto'))
  await artist.button('Don’t save').click()
  await see(page.getByRole('alert')).toContainText('is damaged')
  await see(page).toHaveTitle('• work – Impasto')
})

test('dropped and pasted pictures travel inside the project, and a bad one is named', async (context) => {
  const { at, start } = await computer()
  const { page, artist } = await start(context)
  const transfer = (files) =>
    page.evaluateHandle((given) => {
      const data = new DataTransfer()
      for (const [name, bytes] of given) data.items.add(new File([new Uint8Array(bytes)], name))
      return data
    }, files)
  const file = (name) => [name, new Uint8Array(readFileSync(at(name)))]
  await see(page.getByText('Drop photos here')).toBeVisible()
  await page.dispatchEvent('main', 'drop', {
    dataTransfer: await transfer([['notes.jpg', [1, 2, 3]], file('noon.png')]),
  })
  await see(page.getByRole('alert')).toContainText('Cannot read notes.jpg')
  await artist.reaches('final')
  await page.evaluate(
    (clipboardData) => document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true })),
    await transfer([file('dusk.png')]),
  )
  await artist.button('Reference').click()
  await see(artist.button('Dusk')).toBeVisible()
  await page.keyboard.press('Control+s')
  await artist.choose(at('work.impasto'))
  await see(page).toHaveTitle('work – Impasto')

  for (const name of ['noon.png', 'dusk.png']) rmSync(at(name))
  const next = await start(context, { args: [at('work.impasto')] })
  await next.artist.reaches('final')
  expect(await shown(next.page)).toMatchObject(SIZE)
})
