/** Frames a second and peak memory of `impasto video`, on a zoom into the photo. */
import { join } from 'node:path'
import { asFile, ffmpeg } from '../src/engine/media/ffmpeg'
import { timeTree } from './command'
import type { Inputs } from './inputs'

const MOST_MEGABYTES = 2000

/** With the keyframes and the compression of a camera's clip. */
const ENCODING = ['-pix_fmt', 'yuv420p', '-preset', 'veryfast', '-crf', '20', '-g', '48', '-y']

export async function zoomInto(inputs: Inputs, size: string, frames: number): Promise<string> {
  const clip = join(inputs.folder, 'clip.mp4')
  const zoom = `zoompan=z=1.2+0.002*on:x=iw/2-iw/zoom/2+40*sin(on/9):y=ih/2-ih/zoom/2:d=${frames}:s=${size}`
  await ffmpeg(['-i', asFile(await inputs.photo(3000)), '-vf', zoom, ...ENCODING, asFile(clip)], {}).ended
  return clip
}

/** The flags of each way of styling `clip`. */
const WAYS = {
  async '--stylized'({ folder }, clip) {
    const flickering = join(folder, 'flickering.mp4')
    await ffmpeg(['-i', asFile(clip), '-vf', 'noise=alls=16:allf=t,avgblur=1', ...ENCODING, asFile(flickering)], {})
      .ended
    return ['--stylized', flickering]
  },
  async '--keyframe'({ folder }, clip) {
    const key = join(folder, 'key.png')
    await ffmpeg(['-i', asFile(clip), '-vf', 'hue=h=90,noise=alls=40,avgblur=1', '-frames:v', 1, '-y', asFile(key)], {})
      .ended
    return ['--keyframe', `0=${key}`]
  },
  '--look': () => ['--look', 'starry-night'],
  '--style': ({ art }) => ['--style', art],
  '--photo': ({ reference }) => ['--style', reference, '--photo'],
} satisfies Record<string, (inputs: Inputs, clip: string) => string[] | Promise<string[]>>

const CASES = [
  { way: '--photo', size: '854x480', frames: 384, least: 30 },
  { way: '--stylized', size: '854x480', frames: 192, least: 5 },
  { way: '--look', size: '854x480', frames: 192, least: 3 },
  { way: '--keyframe', size: '854x480', frames: 96, least: 2 },
  { way: '--style', size: '854x480', frames: 96, least: 1 },
  { way: '--style', size: '1920x1080', frames: 32, least: 0 },
  { way: '--look', size: '1920x1080', frames: 32, least: 0 },
  { way: '--stylized', size: '1920x1080', frames: 32, least: 0 },
  { way: '--stylized', size: '1920x1080', frames: 320, least: 0 },
] as const

/** Prints a table. Returns whether every case was within its budget. */
export async function benchVideo(inputs: Inputs, device: string): Promise<boolean> {
  console.log(
    `\n| Video on ${device} | Size | Frames | A second | Peak MB | Budget |\n| --- | --- | --- | --- | --- | --- |`,
  )
  let allWithin = true
  for (const { way, size, frames, least } of CASES) {
    const clip = await zoomInto(inputs, size, frames)
    const styling = await WAYS[way](inputs, clip)
    const { seconds, megabytes } = await timeTree([
      'video',
      clip,
      ...styling,
      '-o',
      join(inputs.folder, 'steady.mp4'),
      '--device',
      device,
    ])
    const within = frames / seconds >= least && megabytes <= MOST_MEGABYTES
    const budget = `${within ? 'within' : 'MISSES'} ${least ? `${least} a second, ` : ''}${MOST_MEGABYTES} MB`
    console.log(
      `| ${way} | ${size} | ${frames} | ${(frames / seconds).toFixed(1)} | ${megabytes.toFixed(0)} | ${budget} |`,
    )
    allWithin &&= within
  }
  return allWithin
}
