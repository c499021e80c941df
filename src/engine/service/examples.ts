/** The pictures that a look learns from: photos, and frames from all through clips. */
import { statSync } from 'node:fs'
import { isClipName } from '../../shared/clips'
import type { Observer } from '../../shared/job'
import { LOOK_LIMITS } from '../../shared/looks'
import { VIDEO } from '../../shared/video'
import { withinArea } from '../imaging/image'
import { STUDIED_PIXELS, studyCopy } from '../looks/learn'
import { indexClip } from '../media/clip'
import type { Picture } from '../media/picture'
import { readFrames } from '../media/read-frames'
import { readPicture } from '../media/read-picture'

/** As many as are enough of photos. */
const FRAMES = 8

const isClip = (path: string): boolean =>
  isClipName(path) || Boolean(statSync(path, { throwIfNoEntry: false })?.isDirectory())

/** One at a time, so that only one is ever held at full size. */
export async function readExamples(paths: readonly string[], observer: Observer): Promise<Picture[]> {
  const examples: Picture[] = []
  const frames = Math.min(FRAMES, Math.floor(LOOK_LIMITS.photos / paths.length))
  for (const path of paths) {
    if (!isClip(path)) {
      examples.push(await studyCopy(await readPicture(path, observer)))
      continue
    }
    const clip = await indexClip(path, { rate: VIDEO.rate.default }, observer)
    const end = clip.times.length
    const step = Math.ceil(clip.times.length / frames)
    // Not from the very start, which is often black.
    for await (const frame of readFrames(
      clip,
      { start: (step - 1) >> 1, end, step },
      withinArea(clip, STUDIED_PIXELS),
      observer,
    ))
      examples.push(frame)
  }
  return examples
}
