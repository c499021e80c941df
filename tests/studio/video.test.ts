import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { DUSK } from '../../bench/scenes'
import { mapValues } from '../../src/engine/imaging/image'
import { impasto } from '../support/cli'
import { largestDifference, load, meanColour, meanDifference, psnr, save } from '../support/images'
import { computer, expectAccessible, exportAs, jobsThatAre, see, shown } from '../support/studio'
import { ffmpeg, FRAME, needsFfmpeg, pan, timesOf } from '../video/support'

const CUT = 14
/** Two shots. */
const FRAMES = [...pan(CUT), ...pan(10, 5, DUSK).map((frame) => mapValues(frame, (value) => 1 - value))]

/** As a folder of frames, and as ProRes with sound, which no browser plays. */
async function film(at) {
  mkdirSync(at('frames'))
  for (const [index, frame] of FRAMES.entries()) await save(at('frames', `${index}.png`), frame)
  const sound = '-f lavfi -i sine=d=2 -c:a pcm_s16le -c:v prores_aw -profile:v 3 -pix_fmt yuv422p10le'.split(' ')
  ffmpeg('-framerate 12 -i', at('frames', '%d.png'), ...sound, at('pan.mov'))
}

function workspace(page) {
  const slider = (name) => page.getByRole('slider', { name, exact: true })
  const pane = (name) => page.getByRole('group', { name, exact: true })
  return {
    slider,
    pane,
    isAt: (name, frame) => see(slider(name)).toHaveAttribute('aria-valuenow', String(frame)),
    shows: (kind, frame) =>
      see(page.locator(`[data-shows=${kind}][data-frame="${frame}"]`)).toBeVisible({ timeout: 100_000 }),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key)
    },
  }
}

test('a clip goes from import to export, with a mask that follows the motion and a painted key', async (context) => {
  needsFfmpeg(context)
  const { at, env, start } = await computer()
  await film(at)
  const { page, artist } = await start(context)
  const { slider, pane, isAt, shows, press } = workspace(page)
  const result = () => shown(pane('Result'))
  await artist.menu('File', 'Open clip…')
  await artist.choose(at('pan.mov'))
  await see(artist.button('Video')).toHaveAttribute('aria-current', 'true')
  await artist.button(`Cut before frame ${CUT}`).click()
  await shows('bare', CUT)
  expect(psnr(await shown(pane('Source')), FRAMES[CUT])).toBeGreaterThan(28)

  // The left half of the first frame is recoloured. Ten frames on, that has moved twenty pixels.
  await page.getByRole('radio', { name: 'Recolour' }).check()
  await press('Home')
  await artist.add('references', at('dusk.png'))
  await page.getByRole('radio', { name: 'Draft' }).check()
  await see(artist.button('New warp layer')).toHaveCount(0)
  await shows('layers', 0)
  await artist.reaches('final')
  await press('l')
  await artist.drag('Result', [
    [-0.02, -0.02],
    [0.5, -0.02],
    [0.5, 1.02],
    [-0.02, 1.02],
  ])
  await see(artist.button('Mask of Dusk')).toBeVisible()
  const change = (picture, frame, left) => {
    const band = ({ data }) => data.filter((_, at) => Math.abs((Math.floor(at / 3) % FRAME.width) - left - 4) < 4)
    return meanDifference(band(picture), band(FRAMES[frame]))
  }
  const followsTheMotion = (picture) => {
    expect(change(picture, 10, 8)).toBeGreaterThan(0.08)
    expect(change(picture, 10, 36)).toBeLessThan(0.03)
  }
  await press('Shift+ArrowRight')
  await shows('frame', 10)
  followsTheMotion(await result())
  await expectAccessible(page)
  await artist.button('Paint here instead').click()
  await shows('layers', 10)
  await artist.reaches('final')
  followsTheMotion(await result())
  await press('Control+z', 'h')
  await shows('layers', 0)

  // The second shot is painted over, in red.
  await press('ArrowDown', 'ArrowRight', 'ArrowRight', 'Shift+S')
  await artist.button('As it was shot').click()
  const sent = at('pan frame 16.png')
  await artist.choose(sent)
  await artist.button('Bring back').click()
  await see(page.getByText('Nothing new has been saved in pan frame 16.png')).toBeVisible()
  expect(psnr(await load(sent), FRAMES[16])).toBeGreaterThan(28)
  const painted = mapValues(FRAMES[16], (value, at) => (at % 3 === 0 ? 0.9 : 0.2 * value))
  await save(sent, painted)
  await artist.button('Bring it back as a key').click()
  await shows('key', 16)
  await artist.button('Remove the key at frame 16').click()
  await see(artist.button('Key at frame 16')).toHaveCount(0)
  await press('Control+z')
  await see(artist.button('Key at frame 16')).toBeVisible()

  await press('ArrowRight', 'ArrowRight', 'ArrowRight', 'o')
  await isAt('Out point', 19)
  const [handle, lane] = [await slider('In point').boundingBox(), await slider('Playhead').boundingBox()]
  await page.mouse.move(handle.x + 5, handle.y + 5)
  await page.mouse.down()
  await page.mouse.move(lane.x + (8 / 24) * lane.width, handle.y + 5, { steps: 3 })
  await page.mouse.up()
  await isAt('In point', 8)
  await press('d')
  await shows('range', 12)
  const locked = await page.evaluate(async () => {
    const seen = new Set()
    while (seen.size < 12) {
      await new Promise(requestAnimationFrame)
      seen.add(Array.from(document.querySelectorAll('[data-frame]'), ({ dataset }) => dataset.frame).join())
    }
    return [...seen]
  })
  expect(locked.sort()).toEqual(Array.from({ length: 12 }, (_, step) => `${8 + step},${8 + step}`).sort())
  await press('Space', 'Shift+I', 'ArrowRight', 'ArrowRight')
  await shows('range', 10)
  followsTheMotion(await result())

  // All moves to the left, which is cyan, and the edge that enters is painted anew.
  await page.getByRole('radio', { name: 'Flow' }).check()
  await see(page.getByText('Colour is direction')).toBeVisible()
  const [red, green, blue] = meanColour(await shown(pane('Source')))
  expect(Math.min(green, blue) - red).toBeGreaterThan(0.3)
  await page.getByRole('radio', { name: 'Mask' }).check()
  await press('ArrowDown')
  await shows('range', CUT)
  await see(page.getByText('Painted anew')).toBeVisible()
  expect(meanColour(await shown(pane('Source')))[0]).toBeGreaterThan(0.75)

  await press('Control+e')
  await see(page.getByText('12 frames of 96 × 64: 1.0 s, with sound.')).toBeVisible()
  await expectAccessible(page)
  await press('Escape')
  await exportAs(artist, at('out.mp4'), 'MP4')
  await see(jobsThatAre(page, 'done')).toHaveCount(1, { timeout: 100_000 })
  expect(timesOf(at('out.mp4'))).toHaveLength(12)
  expect(ffmpeg('-i', at('out.mp4'), ...'-vn -f s16le -'.split(' ')).length).toBeGreaterThan(80_000)
  ffmpeg('-i', at('out.mp4'), '-start_number', '8', at('out %d.png'))
  followsTheMotion(await load(at('out 10.png')))
  expect(largestDifference(meanColour(await load(at('out 19.png'))), meanColour(painted))).toBeLessThan(0.08)

  await press('Escape', 'Control+s')
  await artist.choose(at('work'))
  await see(page).toHaveTitle('work – Impasto')
  await impasto(['render', at('work.impasto'), '-o', at('again.mp4'), '--device', 'cpu-int7'], { env })
  expect(readFileSync(at('again.mp4')).equals(readFileSync(at('out.mp4')))).toBe(true)
}, 300_000)

test('a bad clip loses nothing, and one that has moved is relinked after a crash', async (context) => {
  needsFfmpeg(context)
  const { at, start } = await computer()
  await film(at)
  writeFileSync(at('torn.mov'), readFileSync(at('pan.mov')).subarray(0, 9000))
  const first = await start(context)
  await first.artist.button('Video').click()
  await see(first.page.getByText('Drop a clip here')).toBeVisible()
  const dataTransfer = await first.page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer()
      transfer.items.add(new File([new Uint8Array(bytes)], '<b>torn.mov'))
      return transfer
    },
    new Uint8Array(readFileSync(at('torn.mov'))),
  )
  await first.page.dispatchEvent('main', 'drop', { dataTransfer })
  await see(first.page.getByRole('alert')).toContainText('Cannot read <b>torn.mov: it is cut off')
  await first.artist.button('Dismiss').click()
  await first.artist.button('Folder of frames…').click()
  await first.artist.choose(at('frames/'))
  await see(first.page.getByText('1.0 s, 24 frames')).toBeVisible()
  await first.artist.type('Frame rate', 12)
  await see(first.page.getByText('2.0 s, 24 frames')).toBeVisible()
  await first.artist.button('Send frame out…').click()
  await first.artist.choose(at('frames', 'sent.png'))
  await see(first.page.getByRole('alert')).toContainText("holds the clip's frames")
  await first.artist.button('Dismiss').click()
  await first.page.keyboard.press('Shift+K')
  await first.artist.choose(at('dusk.png'))
  await see(first.artist.button('Key at frame 0')).toBeVisible()

  await first.artist.menu('File', 'Open clip…')
  await first.artist.choose(at('torn.mov'))
  await see(first.page.getByRole('alert')).toContainText(/torn\.mov: it is cut off/)
  await see(first.artist.button('Key at frame 0')).toBeVisible()
  const autosave = at('.data', 'sessions', readdirSync(at('.data', 'sessions'))[0], 'autosave.json')
  await see.poll(() => readFileSync(autosave, 'utf8')).toContain('dusk.png')
  await first.served.stop('SIGKILL')
  renameSync(at('frames'), at('moved'))

  const { page, artist } = await start(context)
  const { shows, press } = workspace(page)
  await artist.button('Recover').click()
  await see(page.getByText('frames has moved or changed')).toBeVisible()
  await expectAccessible(page)
  await artist.button('Relink…').click()
  await artist.choose(at('moved/'))
  await shows('key', 0)
  await press('o', 'Control+e')
  await page.getByLabel('Format').selectOption('PNG frames')
  await page.getByLabel('Long side').fill('48')
  await artist.button('Export…').click()
  await artist.choose(at('/'))
  await see(jobsThatAre(page, 'done')).toHaveCount(1, { timeout: 100_000 })
  expect(readdirSync(at('moved frames'))).toEqual(['000000.png'])
  expect(await load(at('moved frames', '000000.png'))).toMatchObject({ width: 48, height: 32 })
})
