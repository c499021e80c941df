/** A run of a clip's frames, one at a time: upright, in square pixels, and in sRGB. */
import type { Span } from '../../shared/clips'
import { InputError } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import { areaOf, type Size } from '../imaging/image'
import { opening, type Clip, type Footage, type FrameFolder } from './clip'
import { ffmpeg } from './ffmpeg'
import type { Picture } from './picture'
import { resizePicture } from './pipeline'
import { readPicture } from './read-picture'

/** With a `step`, only one frame in that many, from the first. */
type Run = Span & { step?: number }

export const EXACT_SCALING = 'flags=lanczos+accurate_rnd+full_chroma_int'
const HDR = ['smpte2084', 'arib-std-b67']
const WIDE = ['bt2020', 'smpte431', 'smpte432']
/** Seeking is only approximate in some containers. */
const SEEK_EARLY_SECONDS = 0.5

function conversion({ tags, width, height }: Footage, size: Size): string {
  const resized = `w=${size.width}:h=${size.height}`
  if (HDR.includes(tags.transfer) || WIDE.includes(tags.primaries)) {
    const toned = HDR.includes(tags.transfer) ? 'tonemap=mobius:desat=0,' : ''
    // 203 nits is HDR's reference white (ITU-R BT.2408).
    const linear = `zscale=t=linear:npl=203${tags.transfer === 'unknown' ? ':tin=bt709' : ''}`
    return `scale=${resized}:${EXACT_SCALING},format=yuv444p16le,${linear},format=gbrpf32le,zscale=p=bt709,${toned}zscale=t=bt709,format=gbrp`
  }
  // As players guess it.
  const matrix = tags.space !== 'unknown' ? 'auto' : width >= 1280 || height > 576 ? 'bt709' : 'bt601'
  return `scale=${resized}:in_color_matrix=${matrix}:${EXACT_SCALING}`
}

async function* decode(
  clip: Footage,
  { start, end, step = 1 }: Run,
  size: Size,
  observer: Observer,
): AsyncGenerator<Picture, void> {
  // Deinterlacing looks at the frames on either side.
  const [first, key] = [Math.max(0, start - Number(clip.interlaced)), clip.keys.findLast((index) => index < start) ?? 0]
  const seconds = (clip.stamps[key] * clip.tick) / clip.timescale - SEEK_EARLY_SECONDS
  const seek = key > 0 && seconds > 0 ? ['-seek_timestamp', 1, '-noaccurate_seek', '-ss', seconds.toFixed(6)] : []
  const quirks = clip.x264Build === undefined ? [] : ['-x264_build', clip.x264Build]
  const filters = [
    `trim=start_pts=${clip.stamps[first]}`,
    ...(clip.interlaced ? ['bwdif=mode=send_frame:deint=interlaced', `trim=start_frame=${start - first}`] : []),
    ...(step > 1 ? [`select='not(mod(n,${step}))'`] : []),
    conversion(clip, size),
  ]
  const wanted = Math.ceil((end - start) / step)
  const raw = ['-fps_mode', 'passthrough', '-frames:v', wanted, '-pix_fmt', 'rgb24', '-f', 'rawvideo', 'pipe:1']
  const running = ffmpeg(
    ['-copyts', ...seek, ...quirks, ...opening(clip.path), '-map', '0:V:0', '-vf', filters.join(), ...raw],
    observer,
  )
  let [samples, filled, count] = [new Uint8Array(3 * areaOf(size)), 0, 0]
  try {
    for await (let chunk of running.output as AsyncIterable<Buffer>) {
      while (chunk.length > 0) {
        const part = chunk.subarray(0, samples.length - filled)
        samples.set(part, filled)
        ;[filled, chunk] = [filled + part.length, chunk.subarray(part.length)]
        if (filled < samples.length) break
        yield { ...size, channels: 3, samples }
        ;[samples, filled, count] = [new Uint8Array(samples.length), 0, count + 1]
      }
    }
    await running.ended
    if (count < wanted)
      throw new InputError(`Cannot read frame ${start + step * count} of ${clip.path}: it has changed, or is damaged.`)
  } finally {
    running.stop()
  }
}

async function* load(
  { files, width, height }: FrameFolder,
  { start, end, step = 1 }: Run,
  size: Size,
): AsyncGenerator<Picture, void> {
  for (const path of files.slice(start, end).filter((_, index) => index % step === 0)) {
    const picture = await readPicture(path)
    if (picture.width !== width || picture.height !== height)
      throw new InputError(
        `${path} is ${picture.width} x ${picture.height}, but the first frame, ${files[0]}, is ${width} x ${height}.`,
      )
    yield resizePicture(picture, size)
  }
}

/** Stretched to `size`. */
export const readFrames = (clip: Clip, span: Run, size: Size, observer: Observer): AsyncGenerator<Picture, void> =>
  'files' in clip ? load(clip, span, size) : decode(clip, span, size, observer)
