/** The work that the bench sends to a farm, and the flicker of what comes back. */
import { join } from 'node:path'
import { indexClip } from '../src/engine/media/clip'
import { asFile, ffmpeg } from '../src/engine/media/ffmpeg'
import { readFrames } from '../src/engine/media/read-frames'
import { Runtime } from '../src/engine/nn/runtime'
import { recolourFiles } from '../src/engine/service/recolour-job'
import { findCuts } from '../src/engine/service/video/cuts'
import { renderVideo } from '../src/engine/service/video/video-job'
import type { Farm } from '../src/shared/farm'
import type { Observer } from '../src/shared/job'
import { RECOLOUR, REGIONS, RUN, settingsFrom, type Quality } from '../src/shared/parameters'
import { VIDEO } from '../src/shared/video'
import { variantsOf, type Inputs } from './inputs'

export interface Work {
  title: string
  /** Frames or photos. */
  items: number
  output: string
  send(farm: Farm, observer: Observer): Promise<unknown>
}

const CLIP = { width: 854, height: 480, frames: 384 }
/** Whole pixels a frame, so that the true motion is known exactly. */
const PAN = 2

/** Steadying is the lightest work that a frame can be, and so the hardest on a farm. */
export async function panningClip(inputs: Inputs): Promise<Work> {
  const [clip, stylized, output] = ['pan', 'pan-flickering', 'pan-steady'].map((name) =>
    join(inputs.folder, `${name}.mp4`),
  )
  const { width, height, frames } = CLIP
  const pan = `scale=${width + PAN * frames}:-2,loop=${frames - 1}:1,crop=${width}:${height}:${PAN}*n`
  const encoding = ['-pix_fmt', 'yuv420p', '-preset', 'veryfast', '-crf', 18, '-g', 48, '-y']
  await ffmpeg(['-i', asFile(await inputs.photo(3000)), '-vf', pan, ...encoding, asFile(clip)], {}).ended
  await ffmpeg(['-i', asFile(clip), '-vf', 'noise=alls=16:allf=t,avgblur=1', ...encoding, asFile(stylized)], {}).ended
  const request = { ...settingsFrom({ ...VIDEO, ...RUN }), clip, stylized, output, stabilize: true, force: true }
  return {
    title: `${frames} frames of ${width} x ${height}`,
    items: frames,
    output,
    send: (farm, observer) => renderVideo({ ...request, farm }, observer),
  }
}

export async function shoot(inputs: Inputs, count: number, side: number, quality: Quality): Promise<Work> {
  const photos = await variantsOf(await inputs.photo(side), join(inputs.folder, `photos-${side}`), count)
  const output = join(inputs.folder, 'shoot/')
  const request = {
    ...settingsFrom({ ...REGIONS, ...RECOLOUR, ...RUN }, { quality }),
    photos,
    style: inputs.reference,
    output,
  }
  return {
    title: `${count} photos of ${side} px`,
    items: count,
    output,
    send: (farm, observer) => recolourFiles({ ...request, force: true, farm }, new Runtime(), observer),
  }
}

/** For each frame but the first, its root mean square difference from the one before, along the pan (eq. 5.12). */
export async function flickerOf(path: string): Promise<Map<number, number>> {
  const [clip, flicker] = [await indexClip(path, { rate: 1 }), new Map<number, number>()]
  const [row, shift] = [3 * clip.width, 3 * PAN]
  let [last, index]: [ArrayLike<number> | undefined, number] = [undefined, 0]
  for await (const { samples } of readFrames(clip, { start: 0, end: clip.times.length }, clip, {})) {
    let sum = 0
    for (let at = 0; last && at < samples.length; at++)
      if (at % row < row - shift) sum += (samples[at] - last[at + shift]) ** 2
    if (last) flicker.set(index, Math.sqrt(sum / (clip.height * (row - shift))))
    ;[last, index] = [samples, index + 1]
  }
  return flicker
}

/** The sender's seconds over a clip's cuts, which every way of styling but `--stylized` needs. */
export async function timeCuts(path: string): Promise<number> {
  const [clip, start] = [await indexClip(path, { rate: 1 }), performance.now()]
  await findCuts(clip)
  return (performance.now() - start) / 1000
}
