import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { descendantsOf } from '../../bench/driver'
import { checkFarm } from '../../src/engine/service/farm/link'
import { renderVideo } from '../../src/engine/service/video/video-job'
import { settingsFrom } from '../../src/shared/parameters'
import { VIDEO } from '../../src/shared/video'
import { ffmpeg, needsFfmpeg, timesOf } from '../video/support'
import { expectExit, expectSameFiles, filesIn, handOf, kill, smallFarm, until } from './support'

async function farmWithClip(context, frames) {
  needsFfmpeg(context)
  const farm = await smallFarm(context)
  const seconds = frames / 25
  ffmpeg(`-f lavfi -i testsrc2=s=64x48:d=${seconds} -f lavfi -i sine=d=${seconds}`, farm.at('clip.mp4'))
  ffmpeg('-i', farm.at('clip.mp4'), '-vf', 'noise=alls=30:allf=t', farm.at('noisy.mp4'))
  return farm
}

const line = (output) => `video clip.mp4 --stylized noisy.mp4 -o ${output}`

test('two workers render a clip, one is killed midway, and every frame is that of the local render', async (context) => {
  const { at, worker, send, locally, expectClean } = await farmWithClip(context, 200)
  symlinkSync(at('store'), at('mounted-elsewhere'))
  const [doomed, survivor] = await Promise.all([worker(), worker('--store mounted-elsewhere')])
  const sender = send(line('farm/'))

  const [, lost] = await doomed.says(/Finished.*\n.* Began (\S+)/)
  kill(doomed)
  const local = locally(line('local/'))

  await expectExit(sender, 0)
  await expectExit(local, 0)
  expect(survivor.output()).toContain(`Finished ${lost}`)
  expect(filesIn(at('farm'))).toHaveLength(200)
  expectSameFiles(at('farm'), at('local'))
  await expectClean()
})

test('groundwork is done on the farm too, before the segments that draw on it', async (context) => {
  const { at, worker, send, locally, expectClean } = await farmWithClip(context, 20)
  ffmpeg('-i', at('noisy.mp4'), '-frames:v', '1', at('key.png'))
  const only = await worker()
  const painted = (output) => `video clip.mp4 --keyframe 0=key.png --quality draft -o ${output}`
  await Promise.all([send(painted('farm/')), locally(painted('local/'))].map((each) => expectExit(each, 0)))
  expect(only.output()).toMatch(/Finished trails[^]*Began frames/)
  expect(filesIn(at('farm'))).toHaveLength(20)
  expectSameFiles(at('farm'), at('local'))
  await expectClean()
})

test('a unit whose process hangs is tried again, and one is handed back by a worker that leaves', async (context) => {
  const { at, worker, send, expectClean } = await farmWithClip(context, 32)
  const first = await worker('--store store --stall-time 1')
  const sender = send(line('out.mp4'))
  process.kill(await handOf(first), 'SIGSTOP')
  await first.says(/Failed at .* no progress for 1 s.*\n.* Began/)
  expect(await first.stop('SIGTERM')).toBe(0)
  expect(first.output()).toContain('Handed back')

  await worker()
  await expectExit(sender, 0)
  expect(timesOf(at('out.mp4'))).toEqual(timesOf(at('clip.mp4')))
  const soundOf = (name) => ffmpeg('-i', at(name), '-map', '0:a', '-c', 'copy', '-f', 'md5', '-').toString()
  expect(soundOf('out.mp4')).toBe(soundOf('clip.mp4'))
  expect(existsSync(at('out.mp4.parts'))).toBe(false)
  await expectClean()
})

test('a unit that waits for a hung ffmpeg is stalled too', async (context) => {
  const { at, worker, send } = await farmWithClip(context, 16)
  // It reads for ever, and writes nothing.
  writeFileSync(at('hung'), '#!/bin/sh\ncat >/dev/null\n', { mode: 0o755 })
  const only = await worker('--store store --stall-time 1', { FFMPEG_BIN: at('hung') })
  send(line('out/'))
  expect((await only.says(/Failed at .*/))[0]).toContain('no progress')
})

test('a unit that always fails ends the job with its cause, even while no sender is attached', async (context) => {
  const { at, worker, send, redis, expectClean } = await farmWithClip(context, 16)
  const sender = send(line('out.mp4'))
  await sender.says(/No worker is listening/)
  await until(async () => expect(await redis.keys('*frames-0-16')).toHaveLength(1))
  await sender.stop('SIGINT')

  const broken = await worker('--store store', { FFMPEG_BIN: at('none') })
  await until(async () => expect(await redis.keys('*failure*')).toHaveLength(1))
  expect(await expectExit(send(line('out.mp4')), 1)).toMatch(/frames-0-16 failed 3 times.* Clips need ffmpeg/)
  expect(broken.output().match(/Began/g)).toHaveLength(3)
  expect(readdirSync(at()).sort()).toEqual(['clip.mp4', 'noisy.mp4', 'store'])
  await expectClean()
})

test("a bad frame ends the job at once under the user's name for it, and frames in the store are not copied", async (context) => {
  const { at, worker, send, expectClean } = await farmWithClip(context, 4)
  for (const folder of ['store/shot', 'painted']) mkdirSync(at(folder))
  ffmpeg('-i', at('clip.mp4'), at('store/shot/%d.png'))
  for (const frame of [1, 2, 3]) writeFileSync(at(`painted/${frame}.png`), readFileSync(at('store/shot/1.png')))
  writeFileSync(at('painted/4.png'), 'not a picture')
  const sender = send('video store/shot --stylized painted -o out/')
  await until(() => expect(filesIn(at('store')).join()).toContain('order.json'))
  // Three of the four have one content.
  expect(filesIn(at('store')).filter((name) => name.includes('inputs'))).toHaveLength(2)

  const only = await worker()
  expect(await expectExit(sender, 2)).toContain('Cannot read painted/4.png: it is damaged')
  expect(only.output().match(/Began/g)).toHaveLength(1)
  expect(filesIn(at('store/shot'))).toHaveLength(4)
  await expectClean()
})

test('cancelling stops the workers, from the command line or by the signal', async (context) => {
  const { at, worker, send, farm, expectClean } = await farmWithClip(context, 200)
  const busy = await worker()
  const sender = send(line('out.mp4'))
  const [, job] = await sender.says(/Sending job (\w+)/)
  // Held still, so that the unit cannot simply be finished first.
  process.kill(await handOf(busy), 'SIGSTOP')
  expect(await checkFarm(farm)).toMatchObject({ workers: [{ units: 1 }], jobs: [{ id: job, title: 'out.mp4' }] })
  await expectExit(send(`farm --cancel ${job}`), 0)
  expect(await expectExit(sender, 1)).toContain(`Job ${job} was cancelled`)
  await busy.says(/Dropped/)
  expect(descendantsOf(busy.process.pid)).toEqual([])
  await expectClean()

  const stopping = new AbortController()
  const files = { clip: at('clip.mp4'), stylized: at('noisy.mp4'), output: at('out.mp4') }
  const rendering = renderVideo(
    { ...settingsFrom(VIDEO), ...files, stabilize: true, farm },
    { signal: stopping.signal },
  )
  process.kill(await handOf(busy), 'SIGSTOP')
  stopping.abort(new Error('Enough'))
  await expect(rendering).rejects.toThrow('Enough')
  await busy.says(/Dropped[^]*Dropped/)
  expect(busy.output().match(/Began/g)).toHaveLength(2)
  expect(existsSync(at('out.mp4'))).toBe(false)
  await expectClean()
})
