/** What a request asks to be done to its clip, read and checked. */
import { InputError } from '../../../shared/errors'
import type { Observer } from '../../../shared/job'
import { paintedOn } from '../../../shared/layers'
import { isLook, LOOK } from '../../../shared/looks'
import { settingsFrom } from '../../../shared/parameters'
import { indexClip, type Clip } from '../../media/clip'
import { readPicture } from '../../media/read-picture'
import { withScratch } from '../../nn/unfinished'
import { checkUpright, readReference } from '../subjects'
import type { VideoRequest } from './plan'
import type { Render } from './render'

export interface Choice {
  styling?: Render['styling']
  /** Whether it makes marks. A mere change of colour is steady as it is, and would only be blurred by steadying. */
  marks: boolean
}

export function checkChoice({ look, style, stylized, layers, keys = [], photo }: VideoRequest): void {
  const given = [look, style, stylized, layers].filter((each) => each !== undefined).length
  if (given > 1 || given + keys.length === 0)
    throw new InputError(
      "Give one of --style, an exemplar; --look, a look that was learnt; --stylized, another tool's result; or --keyframe, a frame that you painted.",
    )
  if (photo && style === undefined) throw new InputError('--photo goes with --style, a reference photo.')
}

async function otherClip(
  { clip, rate }: VideoRequest,
  path: string,
  source: Clip,
  end: number | undefined,
  observer: Observer,
): Promise<Clip> {
  const other = path === clip ? source : await indexClip(path, { rate, most: end }, observer)
  const [ours, theirs] = [source, other].map(({ times }) => Math.min(times.length, end ?? Infinity))
  if (ours !== theirs)
    throw new InputError(`${clip} has ${ours} frames and ${path} has ${theirs}. Each frame needs its stylised one.`)
  checkUpright(source, clip, other, path)
  return other
}

async function layersIn({ path, frame }: NonNullable<VideoRequest['layers']>): Promise<Choice> {
  const { openLayers } = await import('./stylists/layers')
  const { layers, sources } = await withScratch((scratch) => openLayers(path, scratch))
  const paint = layers.filter(({ kind }) => kind === 'paint')
  const [painted, looks] = [false, true].map((wanted) =>
    paint.some(({ reference }) => isLook(sources[reference].name) === wanted),
  )
  return {
    styling: { kind: 'layers', path, frame, painted, looks, masked: paintedOn({ layers }).length > 0 },
    marks: paint.length > 0,
  }
}

export async function stylingOf(request: VideoRequest, source: Clip, observer: Observer): Promise<Choice> {
  const [{ look, style, stylized, layers, photo, frames }, settings] = [request, settingsFrom(LOOK, { ...request })]
  if (layers) return layersIn(layers)
  if (stylized !== undefined)
    return {
      styling: { kind: 'stylized', clip: await otherClip(request, stylized, source, frames?.end, observer) },
      marks: true,
    }
  if (style !== undefined) {
    await readReference(style, 1000, undefined, observer)
    return { styling: { kind: photo ? 'grade' : 'paint', path: style, settings }, marks: !photo }
  }
  if (look === undefined) return { marks: true }
  const { findLook, readLook } = await import('../../media/look-files')
  const path = await findLook(look)
  return { styling: { kind: 'look', path, settings }, marks: !(await readLook(path)).photographic }
}

/** In the order of their frames. */
export async function keysOf(
  { keys = [], clip }: VideoRequest,
  source: Clip,
  observer: Observer,
): Promise<Render['keys']> {
  const sorted = keys.toSorted((a, b) => a.frame - b.frame)
  for (const [place, { frame, path }] of sorted.entries()) {
    if (frame >= source.times.length)
      throw new InputError(`${clip} has frames 0 to ${source.times.length - 1}, so ${path} cannot be frame ${frame}.`)
    if (frame === sorted[place - 1]?.frame)
      throw new InputError(`Frame ${frame} has two keys: ${sorted[place - 1].path} and ${path}.`)
    const key = await readPicture(path, observer)
    checkUpright(source, clip, key, path)
    if (Math.abs(Math.log((key.width * source.height) / (key.height * source.width))) > 0.05)
      observer.note?.(`${path} has another shape than the clip, and is stretched to fit`)
  }
  return sorted
}
