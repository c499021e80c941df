import { readdirSync } from 'node:fs'
import { beforeEach, expect, test } from 'vitest'
import { DUSK, landscape, NOON, strokes } from '../../bench/scenes'
import { readPicture } from '../../src/engine/media/read-picture'
import { impasto } from '../support/cli'
import { temporaryFolder } from '../support/folder'
import { save } from '../support/images'

let path
const run = (line) => impasto(`paint photo.png --style art.png --quality draft ${line}`.split(' '), { cwd: path() })

beforeEach(async () => {
  path = temporaryFolder()
  const { image, mask } = landscape({ width: 150, height: 100 }, NOON, 1)
  await Promise.all([
    save(path('photo.png'), image),
    save(path('mask.png'), mask),
    save(path('art.png'), strokes(image, Object.values(DUSK), 1)),
  ])
})

test('paints a blend with every mask, at a print size', async () => {
  const masks = '--mask mask.png --style-mask mask.png --style-mask mask.png --protect mask.png'
  expect(
    (await run(`--style photo.png --weight 3 --weight 1 ${masks} --print-size 5.08 --dpi 150 -o out.jpg`)).code,
  ).toBe(0)
  expect(await readPicture(path('out.jpg'))).toMatchObject({ width: 300, height: 200, density: 150 })
})

test.each([
  ['--size 9000', /16 to 8192 px/],
  ['--print-size 100', /11811 px long/],
  ['--size 100 --print-size 10', /not both/],
  ['--weight 1 --weight 2', /one --weight for each --style/],
  ['--weight heavy', /Weights must be numbers/],
  ['--protect missing.png', /missing.png/],
])('refuses %s', async (line, message) => {
  const { code, stderr } = await run(`${line} -o out.png`)
  expect([code, stderr, readdirSync(path()).length]).toEqual([2, expect.stringMatching(message), 3])
})
