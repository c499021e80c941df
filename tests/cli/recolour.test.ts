import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { linkSync, readdirSync, readFileSync, watch, writeFileSync } from 'node:fs'
import sharp from 'sharp'
import { beforeEach, expect, test } from 'vitest'
import { DUSK, landscape, NOON } from '../../bench/scenes'
import { resize } from '../../src/engine/imaging/resample'
import { BIN, impasto } from '../support/cli'
import { temporaryFolder } from '../support/folder'
import { largestDifference, load, meanColour, meanDifference, psnr, save } from '../support/images'

const [noon, dusk] = [landscape({ width: 120, height: 80 }, NOON, 1), landscape({ width: 90, height: 70 }, DUSK, 2)]
let path
const run = (line) => impasto(line.split(' '), { cwd: path() })
const contents = () => Object.fromEntries(readdirSync(path()).map((name) => [name, readFileSync(path(name), 'hex')]))

beforeEach(async () => {
  path = temporaryFolder()
  await Promise.all(
    Object.entries({ photo: noon.image, mask: noon.mask, style: dusk.image, 'style-mask': dusk.mask }).map(
      ([name, image]) => save(path(`${name}.png`), image),
    ),
  )
})

test('recolours with masks, and reports as JSON', async () => {
  const { code, stdout } = await run(
    'recolor photo.png --style style.png --mask mask.png --style-mask style-mask.png -o new/out.tif --json',
  )
  expect(code).toBe(0)
  expect(JSON.parse(stdout)).toMatchObject({
    ok: true,
    results: [{ output: 'new/out.tif', width: 120, height: 80 }],
    failures: [],
  })
  expect(largestDifference(meanColour(await load(path('new/out.tif'))), meanColour(dusk.image))).toBeLessThan(0.04)
})

test('threads that share a large photo give what one alone does', async () => {
  await sharp(path('photo.png')).resize(2200, 1400).toFile(path('large.jpg'))
  for (const threads of ['1', '2']) {
    const line = `recolour large.jpg --style style.png --quality draft -o ${threads}.jpg`
    await impasto(line.split(' '), { cwd: path(), env: { IMPASTO_THREADS: threads } })
  }
  expect(readFileSync(path('2.jpg')).equals(readFileSync(path('1.jpg')))).toBe(true)
  const { channels } = await sharp(path('2.jpg')).stats()
  expect(
    largestDifference(
      channels.map(({ mean }) => mean / 255),
      meanColour(dusk.image),
    ),
  ).toBeLessThan(0.06)
})

test('the LUT reproduces the result', async () => {
  await run('recolour photo.png --style style.png --quality draft -o out.png --lut out.cube')
  const [, size, ...lines] = readFileSync(path('out.cube'), 'utf8').trim().split('\n')
  expect([size, lines.length]).toEqual(['LUT_3D_SIZE 33', 33 ** 3])
  const { data } = noon.image
  const nearest = data.map((_, at) => {
    const [r, g, b] = Array.from(data.subarray(at - (at % 3), at - (at % 3) + 3), (value) => Math.round(32 * value))
    return Number(lines[r + 33 * g + 33 * 33 * b].split(' ')[at % 3])
  })
  expect(meanDifference(nearest, (await load(path('out.png'))).data)).toBeLessThan(0.015)
})

test('a large photo, shared among threads, looks like its small copy', async () => {
  await save(path('large.png'), resize(noon.image, { width: 2400, height: 1600 }, 'linear'))
  for (const name of ['photo', 'large'])
    await run(
      `recolour ${name}.png --style style.png --mask mask.png --style-mask style-mask.png --quality draft -o ${name}-out.png`,
    )
  expect(
    psnr(resize(await load(path('large-out.png')), noon.image), await load(path('photo-out.png'))),
  ).toBeGreaterThan(30)
})

test("--stylized fuses another tool's smaller result", async () => {
  await save(path('other.png'), resize(landscape(noon.image, DUSK, 1).image, { width: 64, height: 64 }))
  expect((await run('recolour photo.png --stylized other.png -o out.png')).code).toBe(0)
  expect(
    largestDifference(meanColour(await load(path('out.png'))), meanColour(await load(path('other.png')))),
  ).toBeLessThan(0.02)
})

test('one bad file does not stop a batch', async () => {
  writeFileSync(path('bad.jpg'), 'not a picture')
  const { code, stderr } = await run('recolour photo.png bad.jpg mask.png --style style.png --quality draft -o all/')
  expect([code, readdirSync(path('all'))]).toEqual([2, ['mask.png', 'photo.png']])
  expect(stderr).toContain('bad.jpg')
})

test.each([
  ['photo.png --style style.png -o photo.png --force', /also an input/],
  ['photo.png --style style.png -o link.png --force', /also an input/],
  ['photo.png --style style.png -o ./ --force', /also an input/],
  ['photo.png --style style.png -o mask.png', /already exists/],
  ['photo.png --style style.png -o photo.png/out.png', /not a folder/],
  ['photo.png --style style.png -o out.bmp', /must end in/],
  ['photo.png --style style.png -o out.png --lut out.txt', /must end in .cube/],
  ['photo.png mask.png --style style.png -o out.png', /need a folder/],
  ['photo.png photo.png --style style.png -o all/', /both be written/],
  ['photo.png --style style.png --mask mask.png -o out.png', /both --mask and --style-mask/],
  ['photo.png --style style.png --strength lots -o out.png', /Strength must be a number from 0 to 1, not "lots"/],
  ['photo.png --style style.png --quality best -o out.png', /one of draft, standard, fine/],
  ['photo.png --style missing.png -o out.png', /missing.png: there is no such file/],
  ['photo.png -o out.png', /either --style/],
  ['photo.png --style style.png', /--output/],
])('refuses %s, and changes nothing', async (line, message) => {
  linkSync(path('style.png'), path('link.png'))
  const before = contents()
  const { code, stderr } = await run(`recolour ${line}`)
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)])
  expect(contents()).toEqual(before)
})

test('Ctrl-C during the write leaves no partial file', async () => {
  await save(path('large.png'), resize(noon.image, { width: 3000, height: 2000 }, 'linear'))
  const before = readdirSync(path())
  const child = spawn(
    process.execPath,
    [BIN, ...'recolour large.png --style style.png --quality draft -o out.png'.split(' ')],
    { cwd: path() },
  )
  const watcher = watch(path(), () => (watcher.close(), child.kill('SIGINT')))
  await once(child, 'exit')
  const added = readdirSync(path()).filter((name) => !before.includes(name))
  expect(added.filter((name) => name !== 'out.png')).toEqual([])
  // The write may have won the race, in which case it is whole.
  if (added.length > 0) expect((await load(path('out.png'))).width).toBe(3000)
})

test('models and doctor report an empty cache', async () => {
  const env = { IMPASTO_CACHE: path('cache'), IMPASTO_MODELS: '' }
  expect((await impasto(['models'], { env })).stdout).toMatch(/vgg16.*0 of 40 MB/)
  const report = JSON.parse((await impasto(['doctor', '--json'], { env })).stdout)
  expect(report.devices.find(({ name }) => name === report.chosen).milliseconds).toBeGreaterThan(0)
})
