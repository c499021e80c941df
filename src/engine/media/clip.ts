/** What is known of a clip or a folder of frames, as plain data. A clip is decoded once to find it, so no frame is guessed at. */
import { readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import type { Observer } from '../../shared/job'
import { isPictureName } from '../../shared/pictures'
import type { Size } from '../imaging/image'
import { asFile, ffmpeg, FfmpegFailure } from './ffmpeg'
import { cannotRead, readInput } from './files'
import { measurePicture } from './read-picture'

/** Its size is as it is shown: upright, in square pixels. */
interface Timed extends Size {
  path: string
  /** Ticks a second. */
  timescale: number
  /** Each frame's, in ticks. They only ever rise. */
  times: number[]
}

export interface Footage extends Timed {
  /** Each frame's own timestamp, in units of `tick` ticks. */
  stamps: number[]
  tick: number
  /** The frames from which decoding can start. */
  keys: number[]
  tags: Record<'space' | 'primaries' | 'transfer', string>
  interlaced: boolean
  /** Only the first frame tells it, and a decoder that starts later garbles the work of old builds unless it is told. */
  x264Build?: number
  /** Each stream of sound, by its index in the file. */
  sounds: { index: number; codec: string }[]
}

export interface FrameFolder extends Timed {
  files: string[]
}

export type Clip = Footage | FrameFolder

/** No playlist, pattern or script, since those would read other files. */
const CONTAINERS = 'mov,matroska,avi,gif,apng,mpegts,mpeg,mxf,ogg,flv,asf,dv,nut,yuv4mpegpipe'

/** The last of a clip's input options. */
export const opening = (path: string): string[] => [
  '-protocol_whitelist',
  'file',
  '-format_whitelist',
  CONTAINERS,
  '-i',
  asFile(path),
]

// A file's name and its tags are in the log too, so each pattern holds from the start of a line.
const SHOWN = String.raw`^\[Parsed_showinfo_0 @ \w+\] \[info\] `
const LINES = {
  timeBase: new RegExp(String.raw`${SHOWN}config in time_base: (\d+)/(\d+)`),
  frame: new RegExp(String.raw`${SHOWN}n: *\d+ pts: *(-?\d+) .* sar:(\d+)/(\d+) s:(\d+)x(\d+) i:(\w) iskey:(\d)`),
  tags: new RegExp(String.raw`${SHOWN}.*color_space:([\w-]+) color_primaries:([\w-]+) color_trc:([\w-]+)`),
  sound: /^\[info\] {3}Stream #0:(\d+)\S*: Audio: (?!none)(\w+)/,
  /** "x264 - core " and digits, in hexadecimal. */
  x264: /User Data=78323634202d20636f726520((?:3\d)+)/,
  cutOff:
    /^(?:\[[^\]]+ @ \w+\] )*\[(?:error|warning)\] .*(?:partial file|ended prematurely|moov atom not found|corrupt input packet|Packet corrupt)/,
  noPicture: /^(?:\[[^\]]+ @ \w+\] )*\[(?:error|fatal)\] Stream map .* matches no streams/,
}

/** The same time twice, or one that goes back, would lose a frame. */
function rising(times: number[]): number[] {
  for (let index = 1; index < times.length; index++) times[index] = Math.max(times[index], times[index - 1] + 1)
  return times
}

/** Reads one line of showinfo's or the demuxer's log into `clip`. */
function takeLine(clip: Footage, line: string): void {
  const [timeBase, frame, tags, sound, x264] = (['timeBase', 'frame', 'tags', 'sound', 'x264'] as const).map((name) =>
    LINES[name].exec(line),
  )
  if (x264) clip.x264Build ??= Number(Buffer.from(x264[1], 'hex').toString())
  if (timeBase) [clip.tick, clip.timescale] = [Number(timeBase[1]), Number(timeBase[2])]
  if (sound) clip.sounds.push({ index: Number(sound[1]), codec: sound[2] })
  if (frame) {
    const [stamp, across, down, width, height, , isKey] = frame.slice(1).map(Number)
    const aspect = across / down || 1
    // Squaring the pixels only ever adds to them.
    if (clip.stamps.length === 0)
      [clip.width, clip.height] = [Math.round(width * Math.max(1, aspect)), Math.round(height / Math.min(1, aspect))]
    if (isKey) clip.keys.push(clip.stamps.length)
    clip.interlaced ||= frame[6] !== 'P'
    clip.stamps.push(stamp)
  }
  if (tags && clip.stamps.length === 1) clip.tags = { space: tags[1], primaries: tags[2], transfer: tags[3] }
}

async function indexFootage(path: string, least: number, most: number, observer: Observer): Promise<Footage> {
  const tags = { space: 'unknown', primaries: 'unknown', transfer: 'unknown' }
  const clip: Footage = {
    path,
    width: 0,
    height: 0,
    timescale: 1,
    tick: 1,
    times: [],
    stamps: [],
    keys: [],
    tags,
    interlaced: false,
    sounds: [],
  }
  let [isCutOff, hasPicture] = [false, true]
  const onLine = (line: string): void => {
    takeLine(clip, line)
    isCutOff ||= LINES.cutOff.test(line)
    hasPicture &&= !LINES.noPicture.test(line)
  }
  const decoding = [
    '-copyts',
    '-skip_loop_filter',
    'all',
    ...opening(path),
    '-map',
    '0:V:0',
    '-vf',
    'showinfo=checksum=0',
  ]
  const limit = most < Infinity ? ['-frames:v', most] : []
  observer.progress?.({ stage: 'Reading the clip', done: 0 })
  // A line for each frame goes down a pipe, which breaks if this process is killed. Else ffmpeg would read on to the end.
  const lifeline = ['-c:v', 'wrapped_avframe', '-f', 'framecrc', 'pipe:1']
  const running = ffmpeg([...decoding, '-fps_mode', 'passthrough', ...limit, ...lifeline], observer, onLine)
  running.output.resume()
  const failure = await running.ended.catch((error: unknown) =>
    error instanceof FfmpegFailure ? error : Promise.reject(error as Error),
  )
  const refusal = (reason: string): Error => cannotRead(path, reason, failure)
  if (isCutOff && clip.stamps.length < least)
    throw refusal(
      `it is cut off or damaged${clip.stamps.length > 1 ? `, and only its frames 0-${clip.stamps.length - 2} can be read` : ''}`,
    )
  if (!hasPicture) throw refusal('it has no picture')
  if (failure ?? clip.stamps.length === 0)
    throw refusal('it is not a clip that can be played, such as an MP4, MOV, WebM or GIF')
  const stamps = clip.stamps.slice(0, most)
  return { ...clip, stamps, times: rising(stamps.map((stamp) => stamp * clip.tick)) }
}

/** It holds every usual rate exactly. */
const FOLDER_TIMESCALE = 120_000

async function indexFolder(path: string, rate: number): Promise<FrameFolder> {
  const names = (await readdir(path)).filter((name) => isPictureName(name) && !name.startsWith('.'))
  if (names.length === 0) throw cannotRead(path, 'the folder has no pictures')
  const files = names.sort(new Intl.Collator('en', { numeric: true }).compare).map((name) => join(path, name))
  const { width, height } = await measurePicture(files[0], await readInput(files[0]))
  const interval = Math.round(FOLDER_TIMESCALE / rate)
  return { path, files, width, height, timescale: FOLDER_TIMESCALE, times: files.map((_, index) => index * interval) }
}

/** A clip's first `most` frames are enough, and it may be cut off after its first `least`. `rate` is a folder's, in frames a second. */
export async function indexClip(
  path: string,
  { rate, most = Infinity, least = most }: { rate: number; most?: number; least?: number },
  observer: Observer = {},
): Promise<Clip> {
  const found = await stat(path).catch((error: unknown) => {
    throw cannotRead(path, error)
  })
  return found.isDirectory() ? indexFolder(path, rate) : indexFootage(path, least, most, observer)
}
