import { randomUUID } from 'node:crypto'
import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test, vi } from 'vitest'
import { indexClip } from '../../src/engine/media/clip'
import { readSound } from '../../src/engine/media/read-sound'
import { openProject, saveProject } from '../../src/engine/service/project/archive'
import { Assets, linkClip } from '../../src/engine/service/project/assets'
import { masksAt } from '../../src/engine/service/project/clip-masks'
import { pruneFolder } from '../../src/engine/nn/cache'
import { Results } from '../../src/engine/service/project/results'
import { clipPath, stashSource } from '../../src/engine/service/project/stash'
import { MOST_PACKED_CLIP_BYTES, SOUND } from '../../src/shared/clips'
import { impasto } from '../support/cli'
import { temporaryFolder } from '../support/folder'
import { load, psnr } from '../support/images'
import { ffmpeg, needsFfmpeg } from '../video/support'

const FIXTURES = fileURLToPath(new URL('../fixtures/projects', import.meta.url))

/** A copy of a project whose clip has two shots: the first under a masked layer, the second with a key. */
async function cuttingRoom() {
  const at = temporaryFolder()
  cpSync(FIXTURES, at(), { recursive: true })
  vi.stubEnv('IMPASTO_CACHE', at('cache'))
  onTestFinished(() => void vi.unstubAllEnvs())
  const workshop = { assets: new Assets(at('assets')), results: new Results(1e8), observer: {} }
  const { project } = await openProject(at('version-3.impasto'), workshop.assets)
  return { at, workshop, project }
}

test('a packed clip of version 3 renders as it did, and a linked one is never written over', async (context) => {
  needsFfmpeg(context)
  const { at, project, workshop } = await cuttingRoom()
  const over = await impasto(['render', at('version-3.impasto'), '-o', at('pan.mp4'), '--force'])
  expect(over).toMatchObject({ code: 2, stderr: expect.stringContaining('is also an input') })
  expect(await saveProject(at('packed.impasto'), { ...project, withSources: true }, workshop.assets)).toBeUndefined()

  appendFileSync(at('pan.mp4'), 'x')
  const changed = await impasto(['render', at('version-3.impasto'), '-o', at('out.mov')])
  expect(changed).toMatchObject({ code: 2, stderr: expect.stringContaining('pan.mp4 is missing or has changed') })
  await expect(clipPath(project.sources[project.clip.source], workshop)).rejects.toThrow('has changed since')

  expect((await impasto(['render', at('packed.impasto'), '-o', at('out.mov'), '--device', 'cpu-int7'])).code).toBe(0)
  ffmpeg('-i', at('out.mov'), ...'-vf tile=11x1 -pix_fmt rgb24'.split(' '), at('out.png'))
  expect(psnr(await load(at('out.png')), await load(at('version-3-clip.png')))).toBeGreaterThan(28)
})

test('a large clip stays linked in a project that is saved with its sources', async () => {
  const { at, project, workshop } = await cuttingRoom()
  truncateSync(at('pan.mp4'), MOST_PACKED_CLIP_BYTES + 1)
  project.sources[project.clip.source] = await linkClip(at('pan.mp4'))
  expect(await saveProject(at('packed.impasto'), { ...project, withSources: true }, workshop.assets)).toBe('pan.mp4')
  const opened = await openProject(at('packed.impasto'), workshop.assets)
  expect(opened.missing).toEqual([])
  expect(Object.values(opened.project.sources).flatMap(({ path }) => path ?? [])).toEqual([at('pan.mp4')])
})

test('masks follow the motion within a shot, and regions do not cross a cut', async (context) => {
  needsFfmpeg(context)
  const { project, workshop } = await cuttingRoom()
  const [[layer], region] = [project.clip.photo.layers, randomUUID()]
  await workshop.assets.keepMask(region, await workshop.assets.mask(layer.mask))
  layer.regions = [{ label: 1, name: 'Left', onPhoto: region, onReferences: {} }]

  const { samples } = await workshop.assets.mask((await masksAt(project, 9, workshop))[region])
  expect(samples.filter((value) => value > 127).length / samples.length).toBeCloseTo(0.5 - 10 / 96, 1)
  expect(Object.keys(await masksAt(project, 10, workshop))).toEqual([layer.mask])
})

test('the cache keeps what was last used, and a render finds its inputs as it left them', async () => {
  const { at, project, workshop } = await cuttingRoom()
  const key = project.sources[project.clip.keys[0].source]
  const path = await stashSource(key, workshop)
  const { mtimeMs, size } = statSync(path)
  writeFileSync(at('cache', 'clips', 'old'), 'old')
  utimesSync(at('cache', 'clips', 'old'), new Date(Date.now() - 1e6), new Date())
  await pruneFolder(at('cache', 'clips'), size)
  expect(readdirSync(at('cache', 'clips'))).toEqual([key.hash])
  await pruneFolder(at('cache', 'clips'), 0)
  expect(existsSync(path)).toBe(false)
  expect(statSync(await stashSource(key, workshop)).mtimeMs).toBe(mtimeMs)
})

test('sound that starts late is played late', async (context) => {
  needsFfmpeg(context)
  const path = temporaryFolder()('late.mkv')
  ffmpeg('-f lavfi -i color=s=16x16:r=1:d=12 -itsoffset 1 -f lavfi -i sine=d=10 -c:v ffv1 -c:a pcm_s16le', path)
  const clip = await indexClip(path, { rate: 24 })
  const [first, second] = await Promise.all([0, 1].map((piece) => readSound(clip, piece, {})))
  const seconds = (bytes) => bytes / 4 / SOUND.rate
  expect(seconds(first.findIndex((byte) => byte !== 0))).toBeCloseTo(1, 1)
  expect(seconds(first.length)).toBeCloseTo(SOUND.seconds, 1)
  expect(seconds(second.length)).toBeCloseTo(1, 1)
})
