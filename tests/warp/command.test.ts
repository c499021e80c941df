import { readdirSync, readFileSync } from 'node:fs'
import { beforeEach, expect, test } from 'vitest'
import { toImage, withDepth } from '../../src/engine/media/picture'
import { readPicture } from '../../src/engine/media/read-picture'
import { writePicture } from '../../src/engine/media/write-picture'
import { warpPicture } from '../../src/engine/warp/render'
import { impasto } from '../support/cli'
import { temporaryFolder } from '../support/folder'
import { drawn, load, meanDifference, save } from '../support/images'
import { leastArea, pin, pinned, sample } from './support'

const photo = await sample('peaks', 300)
const exemplar = warpPicture(photo, pinned([pin(0.3, 0.5, 0.24, 0.45), pin(0.7, 0.5, 0.66, 0.45)]))

let path
const run = (line) => impasto(`${line} --quality draft --flip no`.split(' '), { cwd: path() })

beforeEach(async () => {
  path = temporaryFolder()
  await Promise.all([writePicture(path('photo.png'), photo), writePicture(path('shape.png'), exemplar)])
})

test('warps a 16-bit photo with alpha to a size, and writes its field', async () => {
  const deep = withDepth(photo, true).samples
  const samples = new Uint16Array(4 * 300 * 200).map((_, at) => (at % 4 < 3 ? deep[3 * (at >> 2) + (at % 4)] : 60_000))
  await writePicture(path('deep.png'), { width: 300, height: 200, channels: 4, samples })
  expect((await run('warp deep.png --geometry shape.png --size 150 --field out.flo -o out.png')).code).toBe(0)
  const result = await readPicture(path('out.png'))
  expect([result.width, result.height, result.channels]).toEqual([150, 100, 4])
  expect(Math.abs(result.samples[3] - 60_000)).toBeLessThan(3)

  const bytes = readFileSync(path('out.flo'))
  expect([bytes.readFloatLE(0), bytes.readInt32LE(4), bytes.readInt32LE(8)]).toEqual([202021.25, 150, 100])
  const motions = Array.from({ length: 2 * 150 * 100 }, (_, at) => bytes.readFloatLE(12 + 4 * at))
  const at = 2 * (45 * 150 + 36)
  expect(Math.hypot(motions[at] - 9, motions[at + 1] - 5)).toBeLessThan(1.5)
  expect(leastArea(motions, 150)).toBeGreaterThan(0)
})

test('a poor match is reported, and the photo keeps its shape', async () => {
  await save(
    path('discs.png'),
    drawn(200, 200, (x, y) => (Math.hypot((x % 50) - 25, (y % 50) - 25) < 18 ? [1, 0, 0] : [1, 1, 1])),
  )
  const { code, stderr } = await run('warp photo.png --geometry discs.png -o out.png')
  expect([code, stderr]).toEqual([0, expect.stringMatching(/too little in common/)])
  expect((await readPicture(path('out.png'))).samples).toEqual(photo.samples)
})

test('paint warps first, to another exemplar than its texture', async () => {
  expect((await run('paint photo.png --style photo.png --geometry shape.png --strength 0 -o out.png')).code).toBe(0)
  const [before, after] = [toImage(photo), await load(path('out.png'))].map(({ data }) =>
    meanDifference(data, toImage(exemplar).data),
  )
  expect(after).toBeLessThan(before / 2.5)
})

test.each([
  ['warp photo.png --geometry shape.png --strength 1.5 -o out.png', /from 0 to 1/],
  ['warp photo.png --geometry shape.png --field out.png -o out.jpg', /must end in .flo/],
  ['warp photo.png shape.png --geometry shape.png --field out.flo -o out/', /one photo at a time/],
  ['warp photo.png --geometry missing.png -o out.png', /missing.png/],
  ['warp photo.png --geometry shape.png -o shape.png --force', /also an input/],
  ['paint photo.png --style photo.png --geometry shape.png -o shape.png --force', /also an input/],
])('refuses %s', async (line, message) => {
  const { code, stderr } = await run(line)
  expect([code, stderr, readdirSync(path()).length]).toEqual([2, expect.stringMatching(message), 2])
})
