/** A clip is written as segments, which are then joined without being encoded again. */
import { rename, rm, writeFile } from 'node:fs/promises'
import { basename, extname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { Span } from '../../shared/clips'
import { codeOf, InputError } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import { areaOf, type Size } from '../imaging/image'
import { flushFile } from '../nn/unfinished'
import { opening, type Clip } from './clip'
import { asFile, ffmpeg } from './ffmpeg'
import type { Picture } from './picture'
import { EXACT_SCALING } from './read-frames'

interface Format {
  /** Of its segments. */
  muxer: string
  /** Of a segment's frames. No frame may come out of order, or the joins would need mending. */
  encoding: string[]
  /** Both sides must be multiples of this. */
  multiple: number
  /** The sound that it can hold as it is, and the encoder for any other. */
  sound?: { holds: RegExp; encoder: string[] }
}

const inYuv = (format: string): string[] => [
  ...['-vf', `scale=out_color_matrix=bt709:out_range=tv:${EXACT_SCALING},format=${format},setsar=1`],
  ...['-colorspace', 'bt709', '-color_primaries', 'bt709', '-color_trc', 'bt709', '-color_range', 'tv'],
]

const FORMATS = {
  mp4: {
    muxer: 'mp4',
    encoding: [...inYuv('yuv420p'), '-c:v', 'libx264', '-preset', 'veryfast', '-crf', '16', '-bf', '0'],
    multiple: 2,
    sound: { holds: /^(aac|mp3|ac3|eac3|alac)$/, encoder: ['aac', '-b:a', '256k'] },
  },
  mov: {
    muxer: 'mov',
    encoding: [...inYuv('yuv422p10le'), '-c:v', 'prores_aw', '-profile:v', '3', '-vendor', 'apl0'],
    multiple: 2,
    sound: { holds: /^(aac|mp3|ac3|alac|pcm_[sf](16|24|32)[lb]e)$/, encoder: ['pcm_s24le'] },
  },
  // A WebM segment would state the rate of its clock, such as 600 a second, as that of its frames.
  webm: {
    muxer: 'mp4',
    encoding: [...inYuv('yuv420p'), '-c:v', 'libvpx-vp9', '-crf', '22', '-b:v', '0', '-cpu-used', '5', '-row-mt', '1'],
    multiple: 1,
    sound: { holds: /^(opus|vorbis)$/, encoder: ['libvorbis', '-q:a', '7'] },
  },
  // Its palette is found over the whole clip, so its segments are lossless.
  gif: { muxer: 'nut', encoding: ['-c:v', 'ffv1', '-pix_fmt', 'bgr0'], multiple: 1 },
} satisfies Record<string, Format>

export type ClipFormat = keyof typeof FORMATS
export const CLIP_FORMATS = Object.keys(FORMATS) as ClipFormat[]

export function clipFormatOf(path: string): ClipFormat {
  const extension = extname(path).toLowerCase().slice(1)
  if (Object.hasOwn(FORMATS, extension)) return extension as ClipFormat
  throw new InputError(
    `Cannot write ${path}: its name must end in .mp4, .mov, .webm or .gif, or in / for a folder of frames.`,
  )
}

export const multipleFor = (format: ClipFormat): number => FORMATS[format].multiple

/** A frame lasts until the next. The clip's last one lasts as long as the one before it. */
export function endOf({ times, timescale }: Pick<Clip, 'times' | 'timescale'>, end: number): number {
  const interval = end > 1 ? times[end - 1] - times[end - 2] : Math.round(timescale / 24) || 1
  return times.at(end) ?? times[end - 1] + interval
}

/** Raw frames carry no times, so they are framed as IVF. */
async function* framed(
  frames: AsyncIterable<Picture>,
  size: Size,
  times: readonly number[],
  timescale: number,
): AsyncGenerator<Uint8Array> {
  const header = Buffer.alloc(32)
  header.write('DKIF\0\0 \0RGB\x18', 'latin1')
  header.writeUInt16LE(size.width, 12)
  header.writeUInt16LE(size.height, 14)
  header.writeUInt32LE(timescale, 16)
  header.writeUInt32LE(1, 20)
  yield header
  let index = 0
  for await (const { samples } of frames) {
    const frame = Buffer.alloc(12)
    frame.writeUInt32LE(3 * areaOf(size))
    frame.writeBigInt64LE(BigInt(times[index++] - times[0]), 4)
    yield frame
    yield samples as Uint8Array
  }
}

export interface Reel extends Size {
  format: ClipFormat
  timescale: number
}

const muxing = (muxer: string, { timescale }: Reel): (string | number)[] => [
  ...(muxer === 'mp4' || muxer === 'mov' ? ['-video_track_timescale', timescale] : []),
  '-y',
]

/** How many times its usual bits each of a segment's last frames gets, from the last back. */
const RUN_OUT = [4, 2.8, 2, 1.4]

/** The errors of two segments are unrelated, and would flicker at their join. So both sides of it get more bits. */
function stitching(frames: number): string[] {
  const last = RUN_OUT.slice(0, frames - 1).map((gain, back) => `/${frames - 1 - back},${frames - 1 - back},b=${gain}`)
  return ['-x264-params', `stitchable=1:zones=0,0,b=2${last.join('')}`]
}

/** Frames are 8-bit RGB. `times` has one for each, and then the end of the last. */
export async function writeSegment(
  path: string,
  reel: Reel,
  times: readonly number[],
  frames: AsyncIterable<Picture>,
  observer: Observer,
): Promise<void> {
  const { muxer, encoding } = FORMATS[reel.format]
  const reading = ['-probesize', 32, '-analyzeduration', 0, '-f', 'ivf', '-c:v', 'rawvideo', '-i', 'pipe:0']
  const timing = ['-fps_mode', 'passthrough', '-enc_time_base:v', `1:${reel.timescale}`]
  const last = ['-bsf:v', `setts=duration=${times[times.length - 1] - times[times.length - 2]}`]
  const joins = reel.format === 'mp4' ? stitching(times.length - 1) : []
  const running = ffmpeg(
    [...reading, ...encoding, ...joins, ...timing, ...last, '-f', muxer, ...muxing(muxer, reel), asFile(path)],
    observer,
  )
  try {
    await pipeline(framed(frames, reel, times, reel.timescale), running.input)
  } catch (error) {
    // If the pipe broke, ffmpeg knows why.
    if (/^(EPIPE|ECONNRESET|EOF|ERR_STREAM_DESTROYED|ERR_STREAM_PREMATURE_CLOSE)$/.test(codeOf(error)))
      await running.ended
    running.stop()
    throw error
  }
  await running.ended
}

/** The options that open a clip as the second input, and those that take its sound for `span`. */
function soundOf(clip: Clip, { start, end }: Span, { sound }: Format): Record<'input' | 'output', (string | number)[]> {
  if (!('sounds' in clip) || !sound || clip.sounds.length === 0) return { input: [], output: [] }
  const [from, to] = [clip.times[start], endOf(clip, end)].map((ticks) => ticks / clip.timescale)
  const streams = clip.sounds.flatMap(({ index, codec }, place) => [
    ...['-map', `1:${index}`, `-c:a:${place}`],
    ...(sound.holds.test(codec) ? ['copy'] : sound.encoder),
  ])
  // Sound that outlasts the clip's last frame is kept.
  const cuts = [
    ...(start > 0 ? ['-copypriorss:a', 0] : []),
    ...(end < clip.times.length ? ['-t', (to - from).toFixed(6)] : []),
  ]
  const seek = from === 0 ? ['-copyts'] : ['-seek_timestamp', 1, '-ss', from.toFixed(6)]
  return { input: [...seek, ...opening(clip.path)], output: [...streams, ...cuts] }
}

export interface Joining {
  /** The folder that holds the segments, and in which the clip is made before it takes its name. */
  folder: string
  segments: readonly (Span & { path: string })[]
  /** Lends its times and its sound. */
  source: Clip
}

type Workfiles = Record<'list' | 'palette' | 'joined', string>

async function joinInto(
  { list, palette, joined }: Workfiles,
  reel: Reel,
  { segments, source }: Joining,
  observer: Observer,
): Promise<void> {
  const microseconds = (frame: number): number =>
    Math.round((1e6 * (endOf(source, frame) - source.times[0])) / reel.timescale)
  const lines = segments.map(
    ({ path, start, end }) => `file ${basename(path)}\nduration ${microseconds(end) - microseconds(start)}us\n`,
  )
  await writeFile(list, lines.join(''))
  const frames = ['-f', 'concat', '-auto_convert', 0, '-i', asFile(list)]
  const span = { start: segments[0].start, end: segments[segments.length - 1].end }
  const run = (args: (string | number)[], path: string): Promise<void> =>
    ffmpeg([...frames, ...args, ...muxing(reel.format, reel), asFile(path)], observer).ended

  if (reel.format === 'gif') {
    await run(['-vf', 'palettegen', '-c:v', 'rawvideo', '-f', 'nut'], palette)
    // Ordered dither stays still from frame to frame.
    await run(
      [
        '-i',
        asFile(palette),
        '-lavfi',
        'paletteuse=dither=bayer',
        '-fps_mode',
        'passthrough',
        '-enc_time_base:v',
        '1:100',
        '-f',
        'gif',
      ],
      joined,
    )
  } else {
    const format: Format = FORMATS[reel.format]
    const [sound, quickStart] = [
      soundOf(source, span, format),
      reel.format === 'webm' ? [] : ['-movflags', '+faststart'],
    ]
    const bare = ['-map_metadata', -1, '-map_chapters', -1]
    await run(
      [...sound.input, '-map', '0:v', '-c:v', 'copy', ...sound.output, ...bare, ...quickStart, '-f', reel.format],
      joined,
    )
  }
}

export async function joinSegments(output: string, reel: Reel, joining: Joining, observer: Observer): Promise<void> {
  const [list, palette, joined] = ['list', 'palette', 'joined'].map((name) =>
    join(joining.folder, `${name}-${process.pid}`),
  )
  try {
    await joinInto({ list, palette, joined }, reel, joining, observer)
    // The segments are removed next, so a loss of power would otherwise leave neither them nor the clip.
    await flushFile(joined)
    await rename(joined, output)
  } finally {
    // What filled the disk would keep it full for the next try.
    await rm(joined, { force: true }).catch(() => {})
  }
}
