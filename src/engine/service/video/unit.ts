/** The unit of a clip's render. A segment is computed by itself, to the very frames that one long run would give. */
import { randomUUID } from 'node:crypto'
import { rename } from 'node:fs/promises'
import { join } from 'node:path'
import type { Observer } from '../../../shared/job'
import type { LookSettings } from '../../../shared/looks'
import type { Image } from '../../imaging/image'
import { overGround, pictureOf, type Picture } from '../../media/picture'
import { readFrames, type Span } from '../../media/read-frames'
import { endOf, writeSegment } from '../../media/write-clip'
import { writePicture } from '../../media/write-picture'
import type { Runtime } from '../../nn/runtime'
import { firstNeededFor, stabiliser } from '../../video/stabiliser'
import { unitPath, type Render, type Unit } from './render'

/** All are of one length, so that they sort alike everywhere. */
export const frameName = (index: number): string => `${String(index).padStart(6, '0')}.png`

type Styler = (frame: () => Promise<Picture>) => Promise<Picture>

async function lookStyler(path: string, settings: LookSettings, runtime: Runtime, observer: Observer): Promise<Styler> {
  const [{ readLook }, { applyLook }] = await Promise.all([
    import('../../media/look-files'),
    import('../../looks/apply'),
  ])
  const look = await readLook(path)
  return async (frame) => applyLook(await frame(), look, settings, runtime, { signal: observer.signal })
}

async function* framesOf(render: Render, span: Span, runtime: Runtime, observer: Observer): AsyncGenerator<Image> {
  const { styling, stabilize, size } = render
  const needed = { start: stabilize ? firstNeededFor(span.start) : span.start, end: span.end }
  // A reader starts only when it is first asked for a frame.
  const [sources, given] = [render.source, styling.kind === 'stylized' ? styling.clip : render.source].map((clip) =>
    readFrames(clip, needed, size, observer),
  )
  const next = async (frames: typeof sources): Promise<Picture> => (await frames.next()).value as Picture
  const style: Styler =
    styling.kind === 'look' ? await lookStyler(styling.path, styling.settings, runtime, observer) : () => next(given)
  const steady = stabiliser()
  try {
    for (let index = needed.start; index < needed.end; index++) {
      observer.signal?.throwIfAborted()
      let reading: Promise<Picture> | undefined
      const frame = (): Promise<Picture> => (reading ??= next(sources))
      const [stylised, source] = await Promise.all([style(frame), stabilize ? frame() : undefined])
      const result = source ? steady(index, overGround(source), overGround(stylised)) : overGround(stylised)
      if (index < span.start) continue
      yield result
      observer.progress?.({ stage: 'Rendering', done: (index + 1 - span.start) / (span.end - span.start) })
    }
  } finally {
    await Promise.all([sources.return(), given.return()])
  }
}

/** Reports progress once for each frame of a segment. */
export async function runUnit(render: Render, span: Unit, runtime: Runtime, observer: Observer = {}): Promise<void> {
  const [{ source, format, size, folder }, frames] = [render, framesOf(render, span, runtime, observer)]
  const unfinished = join(folder, `unfinished-${randomUUID()}`)
  if (format) {
    const times = [...source.times.slice(span.start, span.end), endOf(source, span.end)]
    await writeSegment(unfinished, { ...size, format, timescale: source.timescale }, times, frames, observer)
  } else {
    let index = span.start
    for await (const frame of frames) await writePicture(join(unfinished, frameName(index++)), pictureOf(frame))
  }
  await rename(unfinished, unitPath(render, span))
}
