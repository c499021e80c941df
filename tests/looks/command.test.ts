import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, existsSync, readdirSync, writeFileSync } from 'node:fs'
import { beforeEach, expect, test } from 'vitest'
import { pictureLines } from '../../src/cli/picture-lines'
import { readLook } from '../../src/engine/media/look-files'
import { readPicture } from '../../src/engine/media/read-picture'
import { writePicture } from '../../src/engine/media/write-picture'
import { modelsFolder } from '../../src/engine/nn/model-store'
import { readExamples } from '../../src/engine/service/examples'
import { BIN, impasto } from '../support/cli'
import { temporaryFolder } from '../support/folder'
import { drawn } from '../support/images'
import { canvas, FIXTURE, scene } from './support'

let path
/** With an empty folder of models, which stays empty if nothing is downloaded. */
const run = (line) => impasto(line.split(' '), { cwd: path(), env: { IMPASTO_MODELS: path('models') } })

beforeEach(async () => {
  path = temporaryFolder()
  await writePicture(path('photo.png'), scene(150, 100))
  await writePicture(path('art.png'), { ...canvas(90, 60), metadata: { fields: { Artist: 'A. Painter' } } })
  copyFileSync(FIXTURE, path('my.look'))
})

test('paints a batch with a shipped look and no model, and outlives a bad photo', async () => {
  writeFileSync(path('bad.png'), 'not a picture')
  const { code, stdout } = await run('paint photo.png bad.png art.png --look starry-night --size 120 -o out/ --json')
  const { results, failures } = JSON.parse(stdout)
  expect([code, failures.length, readdirSync(path('out'))]).toEqual([2, 1, ['art.png', 'photo.png']])
  expect(results).toMatchObject([
    { photo: 'photo.png', width: 120 },
    { photo: 'art.png', height: 80 },
  ])
  expect(existsSync(path('models'))).toBe(false)
})

test.each(['sunset', 'my.look'])('recolours with %s, and writes its LUT', async (look) => {
  expect((await run(`recolour photo.png --look ${look} --strength 0.8 --lut out.cube -o out.png`)).code).toBe(0)
  expect([(await readPicture(path('out.png'))).width, existsSync(path('out.cube'))]).toEqual([150, true])
})

test('lists and exports looks', async () => {
  expect((await run('looks')).stdout).toMatch(/starry-night +Starry Night, for paint. .*van Gogh/)
  expect([(await run('looks my.look -o my.onnx')).code, existsSync(path('my.onnx'))]).toEqual([0, true])
})

test.each([
  ['paint photo.png -o out.png', /either --style.*or --look/],
  ['paint photo.png --look my.look --style art.png -o out.png', /cannot be used with/],
  ['paint photo.png --look nothing -o out.png', /no look called nothing.*starry-night/],
  ['paint photo.png --look art.png -o out.png', /not an Impasto look/],
  ['paint photo.png --look sunset -o out.png', /Use it with recolour/],
  ['learn photo.png --style art.png -o out.png', /must end in .look/],
  ['learn photo.png --style art.png -o my.look', /already exists/],
  ['learn photo.png --style art.png --preview photo.png --force -o new.look', /also an input/],
  [`learn photo.png --style art.png --name ${'x'.repeat(81)} -o new.look`, /1 to 80 characters/],
  [`learn ${'photo.png '.repeat(65)}--style art.png -o new.look`, /1 to 64 photos/],
])('refuses a wrong call (%#)', async (line, message) => {
  const { code, stderr } = await run(line)
  expect([code, stderr, readdirSync(path()).length]).toEqual([2, expect.stringMatching(message), 3])
})

// Windows has no way to send a child Ctrl-C.
test.skipIf(process.platform === 'win32')(
  'Ctrl-C leaves a look, and the same command goes on after a kill',
  async () => {
    const line = 'learn photo.png --photo --style art.png --quality fine -o new.look --preview'
    const env = { ...process.env, IMPASTO_MODELS: modelsFolder(), IMPASTO_CACHE: path('cache') }
    const learnUntil = async (preview, signal) => {
      const child = spawn(process.execPath, [BIN, ...line.split(' '), preview], { cwd: path(), env })
      let stderr = ''
      child.stderr.on('data', (text) => (stderr += text))
      const closed = once(child, 'close')
      await expect
        .poll(() => existsSync(path(preview)), { timeout: 100_000 })
        .toBe(true)
        .finally(() => child.kill(signal))
      return { code: (await closed)[0], stderr }
    }
    await learnUntil('first.png', 'SIGKILL')
    expect(existsSync(path('new.look'))).toBe(false)

    const { code, stderr } = await learnUntil('second.png', 'SIGINT')
    expect([code, stderr]).toEqual([0, expect.stringMatching(/goes on from where it stopped[^]*Wrote new.look/)])
    expect(await readLook(path('new.look'))).toMatchObject({ name: 'new', credit: 'A. Painter', photographic: true })
  },
)

test('a preview in the terminal has two pixels to a character', () => {
  const lines = pictureLines(
    drawn(8, 4, (_, y) => (y < 2 ? [1, 0, 0] : [0, 0, 2])),
    4,
    10,
  )
  expect(lines).toEqual([`${'\x1b[38;2;255;0;0;48;2;0;0;255m▀'.repeat(4)}\x1b[0m`])
})

test('a look learns from frames all through a clip, beside photos', async () => {
  for (let index = 0; index < 24; index++) await writePicture(path('shot', `${index}.png`), scene(40, 30))
  await writePicture(path('shot', '22.png'), canvas(40, 30))
  const examples = await readExamples([path('shot'), path('photo.png')], {})
  expect(examples.map(({ width }) => width)).toEqual([...Array(8).fill(40), 150])
  expect([...examples[7].samples]).toEqual([...canvas(40, 30).samples])
})
