/** A piece of a clip's first stream of sound, for playback. */
import { buffer } from 'node:stream/consumers'
import { SOUND } from '../../shared/clips'
import type { Observer } from '../../shared/job'
import { opening, type Clip } from './clip'
import { ffmpeg } from './ffmpeg'

export async function readSound(clip: Clip, piece: number, observer: Observer): Promise<Buffer> {
  if (!('sounds' in clip) || clip.sounds.length === 0) return Buffer.alloc(0)
  const from = clip.times[0] / clip.timescale + piece * SOUND.seconds
  const seek = ['-seek_timestamp', 1, '-ss', from.toFixed(6)]
  // Sound that starts late is led by silence, so that it stays with its frames.
  const raw = [
    '-af',
    `aresample=${SOUND.rate}:async=1:first_pts=0`,
    '-ac',
    2,
    '-t',
    SOUND.seconds,
    '-f',
    's16le',
    'pipe:1',
  ]
  const running = ffmpeg([...seek, ...opening(clip.path), '-map', `0:${clip.sounds[0].index}`, ...raw], observer)
  return (await Promise.all([buffer(running.output), running.ended]))[0]
}
