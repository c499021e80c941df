/** Frames a second and peak memory of `impasto video`, on a zoom into the photo. */
import { join } from 'node:path'
import { asFile, ffmpeg } from '../src/engine/media/ffmpeg'
import { timeTree } from './command'
import type { Inputs } from './inputs'

const MOST_MEGABYTES = 2000

async function clipsOf(inputs: Inputs, size: string, frames: number): Promise<[clip: string, flickering: string]> {
  const [clip, flickering] = ['clip', 'flickering'].map((name) => join(inputs.folder, `${name}.mp4`))
  const zoom = `zoompan=z=1.2+0.002*on:x=iw/2-iw/zoom/2+40*sin(on/9):y=ih/2-ih/zoom/2:d=${frames}:s=${size}`
  const encoding = ['-pix_fmt', 'yuv420p', '-preset', 'ultrafast', '-y']
  await ffmpeg(['-i', asFile(await inputs.photo(3000)), '-vf', zoom, ...encoding, asFile(clip)], {}).ended
  await ffmpeg(['-i', asFile(clip), '-vf', 'noise=alls=16:allf=t,avgblur=1', ...encoding, asFile(flickering)], {}).ended
  return [clip, flickering]
}

const CASES = [
  { from: 'stylized', size: '854x480', frames: 192, least: 5 },
  { from: 'look', size: '854x480', frames: 96, least: 3 },
  { from: 'stylized', size: '1920x1080', frames: 32, least: 0 },
  { from: 'stylized', size: '1920x1080', frames: 320, least: 0 },
]

/** Prints a table. Returns whether every case was within its budget. */
export async function benchVideo(inputs: Inputs, device: string): Promise<boolean> {
  console.log(
    `\n| Video on ${device} | Size | Frames | A second | Peak MB | Budget |\n| --- | --- | --- | --- | --- | --- |`,
  )
  let allWithin = true
  for (const { from, size, frames, least } of CASES) {
    const [clip, flickering] = await clipsOf(inputs, size, frames)
    const styling = [`--${from}`, from === 'look' ? 'starry-night' : flickering]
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
      `| ${styling[0]} | ${size} | ${frames} | ${(frames / seconds).toFixed(1)} | ${megabytes.toFixed(0)} | ${budget} |`,
    )
    allWithin &&= within
  }
  return allWithin
}
