import { readFileSync, writeFileSync } from 'node:fs'
import { NodeIO } from '@gltf-transform/core'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { ball, studs } from '../../bench/relief-inputs'
import { encodeGlb } from '../../src/engine/media/gltf'
import { readMesh } from '../../src/engine/media/mesh-files'
import { writeMap } from '../../src/engine/media/write-map'
import { wallsOf } from '../../src/renderer/relief/walls'
import { expectWatertight } from '../relief/support'
import { impasto } from '../support/cli'
import { load, noise } from '../support/images'
import { computer, expectAccessible, exportAs, jobsThatAre, see } from '../support/studio'

/** The mean bend along rows, in a band of columns through the middle of a height map. */
function roughness({ data, width, height }, from, to) {
  let sum = 0
  for (let y = Math.round(0.4 * height); y < 0.6 * height; y++) {
    for (
      let at = 3 * (y * width + Math.round(from * width)), end = at + 3 * Math.round((to - from) * width);
      at < end;
      at += 3
    )
      sum += Math.abs(data[at - 3] - 2 * data[at] + data[at + 3])
  }
  return sum / (0.2 * height * (to - from) * width)
}

test('a mesh is turned, given painted detail, saved, and exported as a solid that prints', async (context) => {
  const { at, env, start } = await computer()
  const io = new NodeIO()
  await io.write(at('ball.gltf'), await io.readBinary(await encodeGlb(ball(8000))))
  await writeMap(at('studs.png'), studs(128))
  const { page, artist } = await start(context)
  await artist.button('Relief').click()
  await artist.button('Choose target…').click()
  await artist.choose(at('ball.gltf'))
  await artist.button('Quality').click()
  await page.getByRole('spinbutton', { name: 'Size px' }).fill('256')
  await page.keyboard.press('Tab')
  await artist.reaches('final')

  await artist.drag('Target', [
    [0.5, 0.5],
    [0.7, 0.5],
  ])
  await see(page.getByLabel('Turn, as a number')).not.toHaveValue('0')
  await artist.button('Undo').click()
  await see(page.getByLabel('Turn, as a number')).toHaveValue('0')

  await artist.button('Add detail…').click()
  await artist.choose(at('studs.png'))
  await see(artist.button('Source: normal map')).toBeVisible()
  await artist.type('Scale', 40)
  await artist.reaches('final')

  // The piece follows a stroke before it ends.
  const picture = () =>
    page
      .locator('.shape')
      .first()
      .evaluate((canvas) => canvas.toDataURL())
  await artist.drag(
    'Target',
    [
      [0.3, 0.3],
      [0.3, 0.4],
    ],
    { release: false },
  )
  await artist.reaches('draft')
  const early = await picture()
  await page.mouse.move(...(await artist.locate('Target', [[0.3, 0.7]]))[0])
  await see.poll(picture).not.toBe(early)
  await page.mouse.up()
  await page.keyboard.press('l')
  await artist.drag('Source', [
    [0.1, 0.1],
    [0.9, 0.1],
    [0.9, 0.8],
    [0.1, 0.8],
  ])
  await artist.reaches('final')

  await exportAs(artist, at('height.png'), 'Height map')
  await see(jobsThatAre(page, 'done')).toHaveCount(1)
  const heights = await load(at('height.png'))
  expect(heights.width).toBe(256)
  expect(roughness(heights, 0.25, 0.35)).toBeGreaterThan(2 * roughness(heights, 0.65, 0.75))

  await page.keyboard.press('Escape')
  await page.getByRole('radio', { name: 'Disc' }).check()
  await artist.type('Width', 60)
  await artist.type('Depth', 4)
  await artist.button('Cross-section').click()
  await artist.reaches('final')
  await see(page.getByText('60.0 × 60.0 × 6.0 mm')).toBeVisible()
  await see(page.getByText('no WebGL')).toHaveCount(0)
  await expectAccessible(page)
  await exportAs(artist, at('medal.stl'), 'STL')
  await see(jobsThatAre(page, 'done')).toHaveCount(2)
  const solid = await readMesh(at('medal.stl'))
  expect(expectWatertight(solid).extents.map((length) => Math.round(10 * length) / 10)).toEqual([60, 60, 6])
  expect(solid.triangles.length).toBeGreaterThan(3000)

  await page.keyboard.press('Escape')
  await page.keyboard.press('Control+s')
  await artist.choose(at('work'))
  await see(page).toHaveTitle('work – Impasto')
  expect((await impasto(['render', at('work.impasto'), '-o', at('again.stl')], { env })).code).toBe(0)
  expect(readFileSync(at('again.stl')).equals(readFileSync(at('medal.stl')))).toBe(true)

  writeFileSync(at('bad.obj'), 'v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n')
  await artist.button('Choose target').click()
  await artist.choose(at('bad.obj'))
  await see(page.getByRole('alert')).toContainText('not a number')
  await artist.button('Undo').click()
  await artist.reaches('final')
})

test('the walls of any footprint close, and face outward', () => {
  fc.assert(
    fc.property(
      fc.nat(),
      fc.integer({ min: 2, max: 12 }),
      fc.double({ min: 0.6, max: 14, noNaN: true }),
      (seed, side, lastRow) => {
        const values = noise(2 * side * side, seed).map((value, at) => (at < 2 ? 1 : value))
        const field = { columns: side, rows: side, width: 10, length: 10, base: 2, depth: 1 }
        const { positions, normals } = wallsOf(field, values, lastRow)
        let [x, y, area] = [0, 0, 0]
        for (let at = 0; at < positions.length; at += 18) {
          ;[x, y] = [x + normals[at], y + normals[at + 1]]
          area += (positions[at] * normals[at] + positions[at + 1] * normals[at + 1]) / 2
        }
        expect(Math.hypot(x, y)).toBeLessThan(1e-3)
        expect(area).toBeGreaterThan(0)
        expect(area).toBeLessThan(100.01)
      },
    ),
  )
})
