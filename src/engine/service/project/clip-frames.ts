/** A project's clip, frame by frame: its index, its cuts, small copies for the screen, and stills. */
import type { Jpeg } from '../../../shared/api'
import { chunkAt, type Span } from '../../../shared/clips'
import { InputError } from '../../../shared/errors'
import type { Source } from '../../../shared/project'
import { stemOf } from '../../../shared/titles'
import { VIDEO } from '../../../shared/video'
import { withinSide } from '../../imaging/image'
import { indexClip, type Clip } from '../../media/clip'
import type { Picture } from '../../media/picture'
import { readFrames } from '../../media/read-frames'
import { asJpeg, asPng } from '../../media/stills'
import { findCuts } from '../video/cuts'
import type { Workshop } from './rendering'
import { keyOf } from './results'
import { byName, clipPath } from './stash'

export const PROXY_SIDE = 960

/** Of the first `most` frames at least. */
export async function indexOf(source: Source, workshop: Workshop, most = Infinity): Promise<Clip> {
  const [{ results, observer }, path] = [workshop, await clipPath(source, workshop)]
  const key = keyOf('index', source.hash, path)
  const index = (count: number): Promise<Clip> =>
    byName(new Map([[path, source.path ?? source.name]]), observer, (named) =>
      indexClip(path, { rate: VIDEO.rate.default, most: count }, named),
    )
  return most < Infinity && !results.has(key) ? index(most) : results.keep(key, () => index(Infinity))
}

async function encoded(
  clip: Clip,
  span: Span,
  side: number,
  encode: (frame: Picture) => Promise<Buffer>,
  { observer }: Workshop,
): Promise<Buffer[]> {
  if (span.end > clip.times.length) throw new InputError(`${clip.path} has no frame ${span.end - 1}.`)
  const files: Buffer[] = []
  for await (const frame of readFrames(clip, span, withinSide(clip, side), observer)) {
    observer.signal?.throwIfAborted()
    files.push(await encode(frame))
  }
  return files
}

export function proxiesOf(source: Source, span: Span, workshop: Workshop): Promise<Jpeg[]> {
  return workshop.results.keep(keyOf('proxies', source.hash, span.start, span.end), async () =>
    encoded(await indexOf(source, workshop), span, PROXY_SIDE, asJpeg, workshop),
  )
}

/** From the chunk that the page fetches too. */
export async function proxyOf(source: Source, frame: number, workshop: Workshop): Promise<Buffer> {
  const chunk = chunkAt(frame, 'source', Math.max(frame + 1, (await indexOf(source, workshop)).times.length))
  return Buffer.from((await proxiesOf(source, chunk, workshop))[frame - chunk.start])
}

export async function takeStill(source: Source, frame: number, workshop: Workshop): Promise<Source> {
  const span = { start: frame, end: frame + 1 }
  const [still] = await encoded(await indexOf(source, workshop, span.end + 1), span, VIDEO.size.max, asPng, workshop)
  return workshop.assets.embed(`${stemOf(source.name)} frame ${frame}.png`, still)
}

export const cutsOf = (source: Source, workshop: Workshop): Promise<number[]> =>
  workshop.results.keep(keyOf('cuts', source.hash), async () =>
    findCuts(await indexOf(source, workshop), workshop.observer),
  )
