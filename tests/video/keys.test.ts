import { readdirSync, readFileSync } from 'node:fs'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { DUSK, NOON, strokes } from '../../bench/scenes'
import { boxBlur } from '../../src/engine/imaging/guided-filter'
import { add, crop, mapValues, subtract } from '../../src/engine/imaging/image'
import { impasto } from '../support/cli'
import { temporaryFolder } from '../support/folder'
import { largestDifference, load, meanColour, meanDifference, noise, save } from '../support/images'
import { flickerAt, FRAME, pan, rms } from './support'

async function suite(frames) {
  const at = temporaryFolder()
  await Promise.all(frames.map((frame, index) => save(at('in', `${index}.png`), frame)))
  const video = (line) => impasto(['video', 'in', ...line.split(' ')], { cwd: at() })
  const render = async (line, folder = 'out') => {
    expect(await video(`${line} -o ${folder}/`)).toMatchObject({ code: 0 })
    return Promise.all(readdirSync(at(folder)).map((name) => load(at(folder, name))))
  }
  return { at, video, render }
}

const toned = (frame) => mapValues(frame, (value) => 0.8 - 0.6 * value ** 2)
const ground = { width: FRAME.width + 100, height: FRAME.height, channels: 3 }
const marks = boxBlur({ ...ground, data: noise(3 * ground.width * ground.height, 5) }, 1)
/** Its marks lie on the scene. */
const painted = (frame, index) => add(toned(frame), crop(marks, { ...FRAME, left: 2 * index, top: 0 }), 0.3)

test('between two keys, colours and marks are as if each frame had been painted', async () => {
  const frames = pan(13)
  const { at, render } = await suite(frames)
  for (const index of [0, 12]) await save(at(`${index}.png`), painted(frames[index], index))
  const result = await render('--keyframe 12=12.png 0=0.png')
  const strength = rms(subtract(painted(frames[0], 0), toned(frames[0])))
  for (const [index, frame] of frames.entries())
    expect(rms(subtract(result[index], painted(frame, index))) / strength).toBeLessThan(index % 12 ? 0.35 : 0.1)
})

test('one key serves a long shot both ways, what it never showed gets its marks, and a part is as in the whole', async () => {
  const frames = pan(50)
  const { at, render } = await suite(frames)
  await save(at('key.png'), painted(frames[24], 24))
  const result = await render('--keyframe 24=key.png')
  const marksIn = (video, index, left) =>
    crop(subtract(video, toned(frames[index])), { ...FRAME, left, top: 0, width: 36 })
  for (const [index, seen, unseen] of [
    [0, 56, 2],
    [49, 2, 58],
  ]) {
    const wanted = marksIn(painted(frames[index], index), index, seen)
    expect(rms(subtract(marksIn(result[index], index, seen), wanted))).toBeLessThan(0.6 * rms(wanted))
    expect(rms(marksIn(result[index], index, unseen))).toBeGreaterThan(0.7 * rms(wanted))
  }
  await render('--keyframe 24=key.png --frames 29-37', 'part')
  expect(readdirSync(at('part'))).toHaveLength(9)
  for (const name of readdirSync(at('part')))
    expect(readFileSync(at('part', name)).equals(readFileSync(at('out', name)))).toBe(true)
})

test('a key of another size is fitted, what is transparent in it shows the frame, and no shape of it crosses a cut', async () => {
  const frames = [...pan(4), ...pan(4, 2, DUSK)]
  const { at, render } = await suite(frames)
  const dot = '<svg width="192" height="128"><circle cx="96" cy="96" r="16" fill="#f0f"/></svg>'
  await sharp(Buffer.from(dot)).toFile(at('key.png'))
  const result = await render('--keyframe 1=key.png')
  const green = (index, left) => meanColour(crop(result[index], { left: left - 2, top: 46, width: 4, height: 4 }))[1]
  expect(Math.max(green(0, 50), green(1, 48), green(3, 44))).toBeLessThan(0.1)
  const [ours, theirs] = [result[1], frames[1]].map((frame) => crop(frame, { ...FRAME, left: 0, top: 0, height: 30 }))
  expect(largestDifference(ours.data, theirs.data)).toBeLessThan(0.01)
  expect(meanColour(crop(result[4], { left: 38, top: 44, width: 8, height: 8 }))[2]).toBeLessThan(0.5)
})

test('keys that cannot be meant are refused', async () => {
  const { at, video } = await suite(pan(3))
  await save(at('tall.png'), crop(pan(1)[0], { left: 0, top: 0, width: 40, height: 60 }))
  for (const [line, words] of [
    ['--keyframe 3=in/0.png', 'has frames 0 to 2'],
    ['--keyframe 1=in/0.png --keyframe 1=in/1.png', 'two keys'],
    ['--keyframe in/0.png', 'such as 24=painted.png'],
    ['--keyframe 0=tall.png', 'turned'],
    ['--look starry-night --photo', 'goes with --style'],
  ])
    expect(await video(`${line} -o out/`)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) })
  expect(readdirSync(at()).sort()).toEqual(['in', 'tall.png'])
})

test('--photo gives each shot one grade, which brings it to the reference', async () => {
  const frames = [...pan(6), ...pan(6, 2).map((frame) => mapValues(frame, (value) => 0.9 - 0.6 * value))]
  const [{ at, render }, [reference]] = [await suite(frames), pan(1, 3, DUSK)]
  await save(at('dusk.png'), reference)
  const result = await render('--style dusk.png --photo')
  for (const [index, frame] of result.entries()) {
    expect(largestDifference(meanColour(frame), meanColour(reference))).toBeLessThan(0.05)
    if (index % 6) expect(flickerAt(result, index)).toBeLessThan(0.006)
  }
})

test('--style paints keys that go on from each other, and nothing jumps at one', async () => {
  const frames = pan(23)
  const { at, render } = await suite(frames)
  await save(at('art.png'), strokes({ width: 300, height: 200 }, [...Object.values(DUSK), NOON.horizon], 1))
  const result = await render('--style art.png --quality draft')
  const alone = await render('--style art.png --quality draft --no-stabilize --frames 15-16', 'alone')
  expect(meanDifference(result[8].data, frames[8].data)).toBeGreaterThan(0.1)
  for (let index = 1; index < frames.length; index++)
    expect(flickerAt(result, index)).toBeLessThan(0.3 * flickerAt(alone, 1))
})
