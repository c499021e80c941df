import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ffmpegPath } from '../../src/engine/media/ffmpeg'
import { indexClip } from '../../src/engine/media/clip'
import { toImage } from '../../src/engine/media/picture'
import { readFrames } from '../../src/engine/media/read-frames'
import { BIN, impasto } from '../support/cli'
import { temporaryFolder } from '../support/folder'
import { largestDifference, load, meanColour, meanDifference, save } from '../support/images'
import { ffmpeg, FRAME, needsFfmpeg, pan, timesOf } from './support'

const TAGS = '-colorspace bt709 -color_primaries bt709 -color_trc bt709'

/** Two seconds at an uneven rate, silent but for a beep at 1 s. */
function suite(context) {
  needsFfmpeg(context)
  const at = temporaryFolder()
  const picture =
    "testsrc2=s=96x64:r=30:d=2,select='mod(n\\,7)',format=rgb24,scale=out_color_matrix=bt709,format=yuv420p"
  const sound = "aevalsrc='sin(3000*t)*between(t,1,1.1)':d=2"
  ffmpeg(`-f lavfi -i ${picture} -f lavfi -i ${sound} -fps_mode passthrough -g 10 -crf 12 ${TAGS}`, at('in.mp4'))
  const video = (line) => impasto(['video', ...line.split(' ')], { cwd: at() })
  return { at, video, copy: (line, clip = 'in.mp4') => video(`${clip} --stylized ${clip} --no-stabilize ${line}`) }
}

async function framesOf(path) {
  const [clip, frames] = [await indexClip(path, { rate: 24 }), []]
  for await (const frame of readFrames(clip, { start: 0, end: clip.times.length }, clip, {}))
    frames.push(toImage(frame))
  return frames
}

/** From the first frame. */
function beepIn(path) {
  const bytes = ffmpeg(
    '-i',
    path,
    ...'-af aresample=8000:async=1:min_hard_comp=0.002:first_pts=0 -ac 1 -f s8 -'.split(' '),
  )
  return new Int8Array(bytes).findIndex((sample) => Math.abs(sample) > 60) / 8000 - timesOf(path)[0]
}

test.for([
  ['mp4', 0.001],
  ['mov', 0.001],
  ['webm', 0.002],
  ['gif', 0.011],
])('a .%s keeps every frame, its time, its colours and the sound', async ([format, tolerance], context) => {
  const { at, copy } = suite(context)
  expect((await copy(`-o out.${format}`)).code).toBe(0)
  const [wanted, got] = ['in.mp4', `out.${format}`].map((name) =>
    timesOf(at(name)).map((time, _, [first]) => time - first),
  )
  expect(got).toHaveLength(wanted.length)
  expect(largestDifference(got, wanted)).toBeLessThan(tolerance)
  const [before, after] = await Promise.all([framesOf(at('in.mp4')), framesOf(at(`out.${format}`))])
  for (const [index, { data }] of before.entries()) expect(meanDifference(after[index].data, data)).toBeLessThan(0.025)
  if (format !== 'gif') expect(Math.abs(beepIn(at(`out.${format}`)) - beepIn(at('in.mp4')))).toBeLessThan(0.012)
  expect(readdirSync(at()).sort()).toEqual(['in.mp4', `out.${format}`])
})

test('a .webm states the rate of its frames, not that of their clock', async (context) => {
  const { at, copy } = suite(context)
  // As a phone's: 30 a second, but for a tick here and there.
  const jitter = 'testsrc2=s=96x64:r=30:d=1,settb=1/600,setpts=20*N+floor(N/3)'
  ffmpeg(`-f lavfi -i ${jitter} -fps_mode passthrough -enc_time_base 1:600 -video_track_timescale 600`, at('phone.mov'))
  await copy('-o out.webm', 'phone.mov')
  const [, rate] = /([\d.]+) fps/.exec(spawnSync(ffmpegPath(), ['-i', at('out.webm')]).stderr)
  expect(Number(rate)).toBeCloseTo(29.5, 0)
})

test.for(['mp4', 'mov', 'webm'])('a range of frames keeps its sound in step in a .%s', async (format, context) => {
  const { at, copy } = suite(context)
  await copy(`--frames 18-40 -o out.${format}`)
  const times = timesOf(at('in.mp4'))
  expect(timesOf(at(`out.${format}`))).toHaveLength(23)
  expect(Math.abs(beepIn(at(`out.${format}`)) - (beepIn(at('in.mp4')) - times[18] + times[0]))).toBeLessThan(0.012)
})

test('wide pixels are squared, and odd sides are kept where the format allows', async (context) => {
  const { at, copy } = suite(context)
  ffmpeg('-f lavfi -i color=0x1ec83c:s=64x64:d=0.2,format=rgb24,scale=33:45,setsar=3 -c:v ffv1', at('odd.mkv'))
  for (const [name, width, height] of [
    ['out.webm', 99, 45],
    ['out.mp4', 100, 46],
  ]) {
    await copy(`-o ${name}`, 'odd.mkv')
    const [frame] = await framesOf(at(name))
    expect(frame).toMatchObject({ width, height })
    expect(
      largestDifference(
        meanColour(frame),
        [30, 200, 60].map((value) => value / 255),
      ),
    ).toBeLessThan(0.015)
  }
})

test('an interlaced clip comes out progressive, the same from any frame on', async (context) => {
  const { at, copy } = suite(context)
  ffmpeg(
    '-f lavfi -i testsrc2=s=96x64:r=50:d=0.8,scroll=h=0.05,interlace=lowpass=0 -flags +ildct+ilme -crf 5',
    at('tv.mp4'),
  )
  await Promise.all([copy('-o all/', 'tv.mp4'), copy('--frames 7-8 -o part/', 'tv.mp4')])
  expect(readdirSync(at('all'))).toHaveLength(20)
  expect(readFileSync(at('part', '000007.png')).equals(readFileSync(at('all', '000007.png')))).toBe(true)
  const { data } = await load(at('all', '000007.png'))
  const [next, second] = [1, 2].map((rows) =>
    meanDifference(data.subarray(3 * 96 * rows), data.subarray(0, -3 * 96 * rows)),
  )
  expect(next).toBeLessThan(second)
})

test('a name is only a name', async (context) => {
  const { at } = suite(context)
  const [input, output] = ['concat:a|b %03d.mp4', "-y 'x' %d.mp4"]
  renameSync(at('in.mp4'), at(input))
  const { code } = await impasto(['video', input, '--stylized', input, '--frames', '0-3', `--output=${output}`], {
    cwd: at(),
  })
  expect(code).toBe(0)
  expect(readdirSync(at()).sort()).toEqual([output, input])
})

test('what cannot be done is refused in words, and leaves nothing behind', async (context) => {
  const { at, video, copy } = suite(context)
  ffmpeg('-i', at('in.mp4'), '-c', 'copy', '-movflags', 'faststart', at('whole.mp4'))
  writeFileSync(at('cut.mp4'), readFileSync(at('whole.mp4')).subarray(0, 30_000))
  ffmpeg('-i', at('in.mp4'), '-vn', '-c', 'copy', at('sound.mp4'))
  ffmpeg('-i', at('in.mp4'), '-frames:v', '9', at('short.mp4'))
  writeFileSync(at('list.mp4'), 'ffconcat version 1.0\nfile in.mp4\n')
  mkdirSync(at('mine.mp4.parts'))
  writeFileSync(at('mine.mp4.parts', 'notes.txt'), 'mine')
  const before = readdirSync(at(), { recursive: true })
  const refusals = [
    [copy('-o out.mp4', 'cut.mp4'), 'cut off'],
    [copy('-o out.mp4', 'sound.mp4'), 'no picture'],
    [copy('-o out.mp4', 'list.mp4'), 'not a clip'],
    [copy('-o in.mp4 --force'), 'also an input'],
    [copy('-o out.avi'), 'must end in'],
    [copy('-o mine.mp4'), 'in the way'],
    [copy('-o out.mp4 --frames 40-90'), 'has frames 0 to 50'],
    [video('in.mp4 --stylized short.mp4 -o out.mp4'), 'has 9'],
  ]
  for (const [run, words] of refusals)
    expect(await run).toMatchObject({ code: 2, stderr: expect.stringContaining(words) })
  const without = await impasto('video in.mp4 --stylized in.mp4 -o out.mp4'.split(' '), {
    cwd: at(),
    env: { FFMPEG_BIN: at('none') },
  })
  expect(without).toMatchObject({ code: 1, stderr: expect.stringContaining('Install ffmpeg') })
  expect(readdirSync(at(), { recursive: true })).toEqual(before)
})

test('a killed render goes on from its last segment, to the same frames', async (context) => {
  // Two processes share the segments.
  vi.stubEnv('IMPASTO_THREADS', '2')
  onTestFinished(() => vi.unstubAllEnvs())
  const { at, video } = suite(context)
  ffmpeg('-f lavfi -i testsrc2=s=96x64:d=10', at('long.mp4'))
  ffmpeg('-i', at('long.mp4'), '-vf', 'noise=alls=30:allf=t', at('noisy.mp4'))
  const line = (output) => `long.mp4 --stylized noisy.mp4 -o ${output}`
  const child = spawn(process.execPath, [BIN, 'video', ...line('out.mov').split(' ')], { cwd: at(), stdio: 'ignore' })
  const hasSegment = () =>
    readdirSync(at('out.mov.parts'), { recursive: true }).some((name) => name.includes('frames-'))
  await vi.waitFor(() => expect(hasSegment()).toBe(true), { timeout: 60_000, interval: 5 })
  child.kill('SIGKILL')
  await once(child, 'exit')
  expect(existsSync(at('out.mov'))).toBe(false)

  expect(await video(line('out.mov'))).toMatchObject({ code: 0, stderr: expect.stringContaining('begun before') })
  await video(line('unbroken.mov'))
  expect(readFileSync(at('out.mov')).equals(readFileSync(at('unbroken.mov')))).toBe(true)
  expect(existsSync(at('out.mov.parts'))).toBe(false)
})

test('a folder is read in natural order, and a look paints its frames, with no ffmpeg', async () => {
  const [at, frames] = [temporaryFolder(), pan(11)]
  await Promise.all(frames.map((frame, index) => save(at('in', `shot ${index}.png`), frame)))
  const run = (line) => impasto(['video', 'in', ...line.split(' ')], { cwd: at(), env: { FFMPEG_BIN: at('none') } })
  await run('--stylized in --no-stabilize -o copy/')
  expect(readdirSync(at('copy'))).toHaveLength(11)
  expect(largestDifference((await load(at('copy', '000010.png'))).data, frames[10].data)).toBeLessThan(0.004)

  expect((await run('--look starry-night --frames 0-2 -o look/')).code).toBe(0)
  const painted = await load(at('look', '000002.png'))
  expect(painted).toMatchObject(FRAME)
  expect(meanDifference(painted.data, frames[2].data)).toBeGreaterThan(0.05)
})

test('flow is written for the first picture', async () => {
  const [at, frames] = [temporaryFolder(), pan(3)]
  await Promise.all([save(at('a.png'), frames[0]), save(at('b.png'), frames[2])])
  await impasto('flow a.png b.png -o ab.flo'.split(' '), { cwd: at() })
  const [file, pixel] = [readFileSync(at('ab.flo')), 55 * FRAME.width + 48]
  expect([file.toString('ascii', 0, 4), file.readInt32LE(4), file.readInt32LE(8)]).toEqual([
    'PIEH',
    FRAME.width,
    FRAME.height,
  ])
  expect(
    largestDifference(
      [0, 4].map((part) => file.readFloatLE(12 + 8 * pixel + part)),
      [-4, 0],
    ),
  ).toBeLessThan(0.2)
})
