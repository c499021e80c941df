/** What every way of making a shot's frames has in common. */
import { join } from 'node:path'
import type { Span } from '../../../../shared/clips'
import type { Observer } from '../../../../shared/job'
import type { Image, Size } from '../../../imaging/image'
import { plainOf, toImage, type Picture } from '../../../media/picture'
import { resizePicture } from '../../../media/pipeline'
import { readFrames } from '../../../media/read-frames'
import type { Engine } from '../../../style/objective'
import { glanceAt, glanceSize, type Glance } from '../../../video/motion'
import { unitPath, type Render, type Unit } from '../render'
import { groundworkFor } from '../shots'
import { walk, type Step } from '../walk'

/** One shot of a render. */
export interface Take extends Engine {
  render: Render
  shot: Span
  /** A folder that is removed when the unit ends. */
  scratch: string
  /** Of the whole unit. The observer takes none, since it is also given to the methods. */
  progress: Observer['progress']
}

export type StylingOf<Kind> = NonNullable<Render['styling']> & { kind: Kind }

/** Stylises a frame, and may reuse its samples. Frames come in order. */
export type Styler = (frame: Picture, index: number) => Promise<Picture>

/** A frame at any size, its steady picture, and the picture whose sharpness that should have. */
export interface Made {
  index: number
  frame: Picture
  result: Image
  stylised: Image
}

/** Opaque, in 8 bits of sRGB, at the render's size. Nothing is read until the first is asked for. */
export async function* framesOf(
  { render, observer }: Take,
  span: Parameters<typeof readFrames>[1],
  clip = render.source,
): AsyncGenerator<Picture, void> {
  for await (const frame of readFrames(clip, span, render.size, observer)) {
    observer.signal?.throwIfAborted()
    yield plainOf(frame)
  }
}

export async function frameOf(take: Take, index: number): Promise<Picture> {
  await using frames = framesOf(take, { start: index, end: index + 1 })
  return (await frames.next()).value as Picture
}

/** As the whole of a unit's progress. */
export const walkOf = (
  { render, observer, progress }: Take,
  from: number,
  to: number,
  size: Size,
): AsyncGenerator<Step> => walk(render.source, from, to, size, { ...observer, progress })

export async function glanceOf({ render }: Take, frame: Picture): Promise<Glance> {
  const size = glanceSize(render.size)
  return glanceAt(toImage(await resizePicture(frame, size)), size)
}

/** The file called `name` that groundwork left for frame `index`. */
export const prepared = (
  { render, shot }: Take,
  kind: Unit['kind'],
  index: number,
  name: string,
  from?: number,
): string => join(unitPath(render, groundworkFor(render, shot, kind, index, from)), name)
