import { expect, test } from 'vitest'
import { impasto } from '../support/cli'
import { drawn, largestDifference, load, meanColour, meanDifference, save } from '../support/images'
import { computer, exportAs, jobsThatAre, recoloured, see, shown, SIZE } from '../support/studio'

const band = (top, bottom) => [
  [-0.02, top],
  [1.02, top],
  [1.02, bottom],
  [-0.02, bottom],
]

test('regions, stacked layers and undo reach the saved project and the exported pixels', async (context) => {
  const { at, env, start } = await computer()
  await save(
    at('flag.png'),
    drawn(360, 240, (x, y) => (y < 120 ? [0.15, 0.6, 0.2] : [0.8, 0.2, 0.15]).map((c) => c + x / 3000)),
  )
  const { page, artist } = await start(context)
  await artist.add('photos', at('noon.png'))
  await artist.add('references', at('flag.png'))
  await page.getByRole('radio', { name: 'Draft' }).check()

  // The photo's sky is matched with the reference's red, lower half.
  await artist.button('Match a region').click()
  await page.keyboard.press('l')
  await artist.drag('Photo', band(-0.02, 0.4))
  await see(page.getByText('Paint on reference')).toBeVisible()
  await artist.drag('Reference', band(0.5, 1.02))
  await artist.button('Done').click()
  // The lasso is put down, or its next touch would mask the layer.
  await see(artist.button('Hand')).toHaveAttribute('aria-pressed', 'true')

  // A painting over it, on the left only.
  await artist.button('Paint').click()
  await artist.add('references', at('oils.png'))
  await page.getByRole('radio', { name: 'Draft' }).check()
  await page.keyboard.press('l')
  await artist.drag('Photo', [
    [-0.02, -0.02],
    [0.4, -0.02],
    [0.4, 1.02],
    [-0.02, 1.02],
  ])
  await artist.type('Opacity', 80)
  await artist.reaches('final')
  const kept = await shown(page)

  await artist.drag('Photo', band(-0.02, 1.02))
  await artist.button('Delete layer').click()
  await see(artist.button('Oils')).toHaveCount(0)
  await artist.button('Undo').click()
  await artist.button('Undo').click()
  await artist.reaches('final')
  expect(largestDifference((await shown(page)).data, kept.data)).toBe(0)

  await page.keyboard.press('Control+s')
  await artist.choose(at('work'))
  await see(page).toHaveTitle('work – Impasto')
  await artist.menu('File', 'Close project')
  await artist.button(/^work /).click()
  await artist.reaches('final')
  await exportAs(artist, at('out.png'))
  await see(jobsThatAre(page, 'done')).toHaveCount(1)

  const result = await load(at('out.png'))
  expect(largestDifference(result.data, kept.data)).toBeLessThan(1e-6)
  const [sky, land] = [(x, y) => x > 200 && y < 60, (x, y) => x > 200 && y > 180].map((within) =>
    meanColour(result, within),
  )
  expect(sky[0]).toBeGreaterThan(sky[1] + 0.3)
  expect(land[1]).toBeGreaterThan(land[0] + 0.15)
  const painted = meanColour(result, (x, y) => x < 120 && y > 180)
  expect(painted[1] - painted[0]).toBeLessThan(0.1)

  const rendered = await impasto(['render', at('work.impasto'), '-o', at('again.png'), '--device', 'cpu-int7'], {
    env,
  })
  expect(rendered.code).toBe(0)
  expect(largestDifference((await load(at('again.png'))).data, result.data)).toBe(0)
})

test('a slider is followed before it is let go, is one step, and Escape takes it back', async (context) => {
  const { at, start } = await computer()
  const { page, artist } = await start(context)
  await recoloured(artist, at)
  const [photo, full] = [await load(at('noon.png')), await shown(page)]
  const slide = async (share) => {
    const box = await page.getByRole('slider', { name: 'Opacity' }).boundingBox()
    await page.mouse.move(box.x + box.width - 6, box.y + 10)
    await page.mouse.down()
    await page.mouse.move(box.x + share * box.width, box.y + 10, { steps: 6 })
  }

  await slide(0.5)
  const live = await shown(page)
  expect(meanDifference(live.data, photo.data) / meanDifference(full.data, photo.data)).toBeCloseTo(0.5, 1)
  await page.mouse.up()
  await artist.reaches('final')
  expect(largestDifference((await shown(page)).data, live.data)).toBe(0)
  await page.keyboard.press('Control+z')
  await see(page.getByLabel('Opacity, as a number')).toHaveValue('100')

  await slide(0.2)
  await page.keyboard.press('Escape')
  await page.mouse.up()
  await see(page.getByLabel('Opacity, as a number')).toHaveValue('100')
  await see(artist.button('Redo')).toBeEnabled()
})

test('each tool and mask command leaves its shape', async (context) => {
  const { at, start } = await computer()
  await save(
    at('noon.png'),
    drawn(360, 240, (x) => (x < 180 ? [0.2, 0.4, 0.8] : [0.8, 0.7, 0.3])),
  )
  const { page, artist } = await start(context)
  await recoloured(artist, at)
  let count = 0
  /** The mask's values at some places. */
  const maskAt = async (...places) => {
    const path = at(`mask-${count++}.png`)
    await artist.menu('Mask', 'Export as PNG…')
    await artist.choose(path)
    await expect.poll(() => load(path).catch(() => undefined), { timeout: 10_000 }).toMatchObject(SIZE)
    const { data } = await load(path)
    return places.map(([x, y]) => Math.round(10 * data[3 * (Math.floor(y * 240) * 360 + Math.floor(x * 360))]) / 10)
  }
  const afresh = async (key) => {
    await page.keyboard.press('Control+d')
    await page.keyboard.press(key)
  }

  await afresh('b')
  await artist.drag('Photo', [
    [0.2, 0.5],
    [0.8, 0.5],
  ])
  await page.keyboard.press('e')
  await artist.drag('Photo', [
    [0.5, 0.2],
    [0.5, 0.8],
  ])
  await page.keyboard.press('b')
  await artist.drag(
    'Photo',
    [
      [0.2, 0.2],
      [0.4, 0.2],
    ],
    { release: false },
  )
  await page.keyboard.press('Escape')
  await page.mouse.up()
  expect(await maskAt([0.3, 0.5], [0.5, 0.5], [0.3, 0.2])).toEqual([1, 0, 0])

  await afresh('w')
  await artist.drag('Photo', [
    [0.495, 0.2],
    [0.495, 0.8],
  ])
  expect(await maskAt([0.485, 0.5], [0.51, 0.5])).toEqual([1, 0])

  await afresh('Shift+G')
  await artist.drag('Photo', [
    [0.5, 0.25],
    [0.5, 0.75],
  ])
  expect(await maskAt([0.1, 0.2], [0.1, 0.5], [0.1, 0.8])).toEqual([1, 0.5, 0])

  await afresh('g')
  await artist.drag('Photo', [[0.8, 0.5]])
  await page.keyboard.press('Control+i')
  expect(await maskAt([0.1, 0.1], [0.499, 0.5], [0.9, 0.9])).toEqual([1, 1, 0])
  await page.keyboard.press('Shift+F6')
  expect(await maskAt([0.1, 0.1], [0.499, 0.5])).toEqual([1, 0.6])

  await artist.menu('Mask', 'Import from PNG…')
  await artist.choose(at('mask-0.png'))
  await see(async () => expect(await maskAt([0.3, 0.5], [0.1, 0.1])).toEqual([1, 0])).toPass()

  // A pen that presses harder draws a wider line.
  await afresh('b')
  const pen = await page.context().newCDPSession(page)
  const places = await artist.locate('Photo', [
    [0.1, 0.5],
    [0.3, 0.5],
    [0.7, 0.5],
    [0.9, 0.5],
    [0.9, 0.5],
  ])
  for (const [index, type] of ['mousePressed', 'mouseMoved', 'mouseMoved', 'mouseMoved', 'mouseReleased'].entries()) {
    const [x, y] = places[index]
    await pen.send('Input.dispatchMouseEvent', {
      type,
      x,
      y,
      button: 'left',
      buttons: 1,
      pointerType: 'pen',
      force: x < places[2][0] ? 0.05 : 1,
    })
  }
  expect(await maskAt([0.2, 0.53], [0.8, 0.53])).toEqual([0, 1])
})

test('layers are duplicated, renamed, reordered and hidden from the keyboard, and names stay text', async (context) => {
  const { at, start } = await computer()
  const { page, artist } = await start(context)
  await recoloured(artist, at)
  const names = page.getByRole('region', { name: 'Layers' }).getByRole('listitem')
  await page.keyboard.press('Control+j')
  await page.keyboard.press('F2')
  await page.keyboard.type('<b>Glaze</b>\n')
  await see(names).toHaveText(['<b>Glaze</b>', 'Dusk', 'Photo'])
  await page.keyboard.press('Control+[')
  await see(names).toHaveText(['Dusk', '<b>Glaze</b>', 'Photo'])
  await names.nth(1).dragTo(names.nth(0))
  await see(names).toHaveText(['<b>Glaze</b>', 'Dusk', 'Photo'])
  await page.keyboard.press('Control+,')
  await artist.button('Hide Dusk').click()
  await artist.reaches('final')
  expect(largestDifference((await shown(page)).data, (await load(at('noon.png'))).data)).toBeLessThan(1e-6)
})

test('zoomed in, the screen shows the very pixels that are exported', async (context) => {
  const { at, start } = await computer()
  const { page, artist } = await start(context)
  await artist.button(/^Recolour Lend/).click()
  await artist.reaches('final')
  await exportAs(artist, at('out.png'))
  await see(jobsThatAre(page, 'done')).toHaveCount(1)
  await page.keyboard.press('Control+1')
  for (let step = 0; step < 3; step++) await page.keyboard.press('Control+=')
  await see(page.getByText('400%')).toBeVisible()
  const detail = page.locator('.plates canvas').nth(1)
  await see.poll(() => detail.evaluate((canvas) => canvas.width)).toBeLessThan(300)
  const { left, top, row } = await detail.evaluate((canvas) => ({
    left: parseFloat(canvas.style.left) / 100,
    top: parseFloat(canvas.style.top) / 100,
    row: Array.from(
      canvas
        .getContext('2d')
        .getImageData(0, 0, 200, 1)
        .data.filter((_, at) => at % 4 < 3),
      (value) => value / 255,
    ),
  }))
  const { data, width, height } = await load(at('out.png'))
  const first = 3 * (Math.round(top * height) * width + Math.round(left * width))
  // They may differ in their dither.
  expect(largestDifference(row, data.subarray(first))).toBeLessThan(1.5 / 255)
})
