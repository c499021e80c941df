import { execFileSync, spawnSync } from 'node:child_process'
import { landscape, NOON } from '../../bench/scenes'
import { crop, subtract } from '../../src/engine/imaging/image'
import { dot } from '../../src/engine/imaging/vectors'
import { ffmpegPath } from '../../src/engine/media/ffmpeg'
import { needs } from '../support/needs'

export const needsFfmpeg = (context) => needs(context, spawnSync(ffmpegPath(), ['-version']).status === 0, 'ffmpeg')

export const ffmpeg = (line, ...more) =>
  execFileSync(ffmpegPath(), ['-v', 'error', '-nostdin', '-y', ...line.split(' '), ...more], { maxBuffer: 1e9 })

/** Each frame's time in seconds, as a player reads it. */
export function timesOf(path) {
  const { stderr } = spawnSync(ffmpegPath(), [
    '-i',
    `file:${path}`,
    '-vf',
    'showinfo',
    '-fps_mode',
    'passthrough',
    '-f',
    'null',
    '-',
  ])
  return Array.from(stderr.toString().matchAll(/pts_time:(\S+)/g), ([, time]) => Number(time))
}

export const FRAME = { width: 96, height: 64 }

/** A camera that pans two pixels a frame over a landscape. */
export function pan(count, seed = 1, light = NOON) {
  const { image } = landscape({ width: FRAME.width + 2 * count, height: FRAME.height }, light, seed)
  return Array.from({ length: count }, (_, index) => crop(image, { ...FRAME, left: 2 * index, top: 0 }))
}

export const rms = ({ data }) => Math.sqrt(dot(data, data) / data.length)

/** How much a frame of such a pan differs from the one before, along the motion. */
export const flickerAt = (video, index) =>
  rms(subtract(...[0, 1].map((back) => crop(video[index - back], { ...FRAME, left: 2 * back, top: 0, width: 80 }))))
