import { expect, test } from 'vitest'
import { landscape, NOON } from '../../bench/scenes'
import { impasto } from '../support/cli'
import { drawn, largestDifference, load, save } from '../support/images'
import { computer, expectAccessible, see, shown, SIZE } from '../support/studio'

/** A landscape with a red ball, whose place in a picture can be measured. */
function withBall(x, y) {
  const { data } = landscape(SIZE, NOON, 1).image
  return drawn(SIZE.width, SIZE.height, (u, v) =>
    Math.hypot(u - x * SIZE.width, v - y * SIZE.height) < 14
      ? [0.95, 0.05, 0.05]
      : [...data.subarray(3 * (v * SIZE.width + u), 3 * (v * SIZE.width + u + 1))],
  )
}

function ballIn({ data, width, height }) {
  const red = Array.from({ length: width * height }, (_, pixel) => pixel).filter(
    (pixel) => data[3 * pixel] > 0.8 && data[3 * pixel + 1] < 0.2,
  )
  const mean = (of) => red.reduce((sum, pixel) => sum + of(pixel) + 0.5, 0) / red.length
  return [mean((pixel) => pixel % width) / width, mean((pixel) => Math.floor(pixel / width)) / height]
}

test('a warp shows its matches, follows pins as they are dragged, holds still where painted, and is saved', async (context) => {
  const { at, env, start } = await computer()
  await save(at('photo.png'), withBall(0.5, 0.7))
  await save(at('shapes.png'), withBall(0.5, 0.7))
  const { page, artist } = await start(context)
  const ballIsAt = (place) =>
    see.poll(async () => largestDifference(ballIn(await shown(page)), place), { timeout: 30_000 }).toBeLessThan(0.03)
  await artist.add('photos', at('photo.png'))
  await artist.button('New warp layer').click()
  await page.getByRole('radio', { name: 'Draft' }).check()
  await artist.add('references', at('shapes.png'))
  await artist.button('Pins').click()
  await artist.reaches('final')
  expect(await page.getByRole('group', { name: 'Exemplar' }).locator('.match').count()).toBeGreaterThan(10)

  // One pin, placed on the ball by the keyboard and then moved on the exemplar by the pointer.
  await artist.button('Add pin').click()
  for (const picture of ['photo', 'exemplar']) {
    for (let step = 0; step < 5; step++) await artist.button(`Pin 1 on the ${picture}`).press('Shift+ArrowDown')
  }
  await expectAccessible(page)
  const moved = [0.6, 0.75]
  await artist.drag(
    'Exemplar',
    [
      [0.5, 0.7],
      [0.4, 0.7],
    ],
    { release: false },
  )
  await ballIsAt([0.4, 0.7])
  await page.keyboard.press('Escape')
  await page.mouse.up()
  await ballIsAt([0.5, 0.7])
  await artist.drag('Exemplar', [[0.5, 0.7], moved])
  await ballIsAt(moved)
  await artist.type('Strength', 150)
  await ballIsAt([0.65, 0.775])
  await artist.button('Undo').click()
  await artist.reaches('final')
  await ballIsAt(moved)

  await page.keyboard.press('Control+s')
  await artist.choose(at('work'))
  await see(page).toHaveTitle('work – Impasto')
  await impasto(['render', at('work.impasto'), '-o', at('out.png'), '--device', 'cpu-int7'], { env })
  expect(largestDifference(ballIn(await load(at('out.png'))), moved)).toBeLessThan(0.02)

  // A pin beside the ball drags it along, until it is held.
  await artist.drag('Photo', [
    [0.5, 0.7],
    [0.58, 0.7],
  ])
  await artist.reaches('final')
  const strayed = async () => largestDifference(ballIn(await shown(page)), [0.5, 0.7])
  const free = await strayed()
  expect(free).toBeGreaterThan(0.01)
  await artist.button('Hold still').click()
  await artist.drag('Photo', [
    [0.48, 0.7],
    [0.5, 0.7],
  ])
  await see.poll(strayed).toBeLessThan(free / 2)

  await artist.button('Pin 1 on the photo').press('Delete')
  await see(artist.button('Pin 1 on the exemplar')).toHaveCount(0)
})

test('an exemplar with nothing in common is reported, and leaves the photo as it is', async (context) => {
  const { at, start } = await computer()
  const { page, artist } = await start(context)
  await artist.add('photos', at('noon.png'))
  await artist.button('New warp layer').click()
  await page.getByRole('radio', { name: 'Draft' }).check()
  await artist.add('references', at('oils.png'))
  await see(page.getByText('oils.png has too little in common')).toBeVisible()
  await artist.reaches('final')
  expect(largestDifference((await shown(page)).data, (await load(at('noon.png'))).data)).toBeLessThan(0.01)
})
