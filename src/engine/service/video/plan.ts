/** From a request to a render and its units. All that can be refused is refused here, before any work. */
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from '../../../shared/errors'
import type { Observer } from '../../../shared/job'
import { LOOK } from '../../../shared/looks'
import { settingsFrom, type DeviceName } from '../../../shared/parameters'
import { VIDEO, type VideoSettings } from '../../../shared/video'
import { clamp, longSide, scaled, type Size } from '../../imaging/image'
import { indexClip, type Clip } from '../../media/clip'
import { checkOutputs } from '../../media/files'
import { findLook, readLook } from '../../media/look-files'
import type { Span } from '../../media/read-frames'
import { clipFormatOf, multipleFor, type ClipFormat } from '../../media/write-clip'
import { GENERATION } from '../../video/stabiliser'
import { checkUpright } from '../subjects'
import type { Render, Unit } from './render'
import { frameName } from './unit'

export interface VideoRequest extends VideoSettings {
  clip: string
  output: string
  stylized?: string
  look?: string
  style?: string
  /** Pictures that the artist painted over frames. A shot that has any is made from them. */
  keys?: readonly { frame: number; path: string }[]
  /** A project file that holds all its sources. Its first photo is `frame` of the clip, under the layers to apply. */
  layers?: { path: string; frame: number }
  stabilize: boolean
  /** Without an end, up to the last. */
  frames?: { start: number; end?: number }
  device: DeviceName
  force: boolean
}

export interface Plan {
  render: Omit<Render, 'folder'>
  /** Every file that it reads. */
  inputs: string[]
  span: Span
  /** The units of a stage can run in any order, once those of the stages before are finished. The last are the segments. */
  stages(hands: number): Unit[][]
}

const filesOf = (clip: Clip): string[] => ('files' in clip ? clip.files : [clip.path])
export const indicesOf = ({ start, end }: Span): number[] =>
  Array.from({ length: end - start }, (_, index) => start + index)

/** A longer segment wastes less on its overlap, and loses more to a kill. */
const LONGEST_SEGMENT = 12 * GENERATION

/** As many of about one length as keep all `hands` busy to the end. They part where a generation does. */
export function segmentsOf({ start, end }: Span, hands: number): Span[] {
  const [first, generations] = [
    Math.floor(start / GENERATION),
    Math.ceil(end / GENERATION) - Math.floor(start / GENERATION),
  ]
  const count = clamp(hands * Math.ceil((end - start) / (hands * LONGEST_SEGMENT)), 1, Math.max(1, generations >> 1))
  const edge = (index: number): number =>
    clamp(GENERATION * (first + Math.round((index * generations) / count)), start, end)
  return Array.from({ length: count }, (_, index) => ({ start: edge(index), end: edge(index + 1) }))
}

function spanOf({ frames, clip }: VideoRequest, { times: { length } }: Clip): Span {
  const { start = 0, end = length } = frames ?? {}
  if (start >= length || end > length)
    throw new InputError(`${clip} has frames 0 to ${length - 1}, and --frames asks for more.`)
  return { start, end }
}

function sizeOf(
  { size: wanted, clip }: VideoRequest,
  source: Size,
  format: ClipFormat | undefined,
  observer: Observer,
): Size {
  const side = Math.min(wanted ?? longSide(source), VIDEO.size.max)
  if (!wanted && side < longSide(source))
    observer.note?.(`${clip} is larger than the largest render, so its result is ${side} px long`)
  const size = scaled(source, side / longSide(source), format && multipleFor(format))
  if (!wanted && side === longSide(source) && (size.width !== source.width || size.height !== source.height))
    observer.note?.(`This format needs even sides, so the result is ${size.width} x ${size.height}`)
  return size
}

async function stylingOf(request: VideoRequest, source: Clip, observer: Observer): Promise<Render['styling']> {
  const { clip, stylized, rate, frames } = request
  if (stylized === undefined) {
    const look = await findLook(request.look as string)
    await readLook(look)
    return { kind: 'look', path: look, settings: settingsFrom(LOOK, { ...request }) }
  }
  const other = stylized === clip ? source : await indexClip(stylized, { rate, most: frames?.end }, observer)
  const [ours, theirs] = [source, other].map(({ times }) => Math.min(times.length, frames?.end ?? Infinity))
  if (ours !== theirs)
    throw new InputError(`${clip} has ${ours} frames and ${stylized} has ${theirs}. Each frame needs its stylised one.`)
  checkUpright(source, clip, other, stylized)
  return { kind: 'stylized', clip: other }
}

export async function planRender(request: VideoRequest, observer: Observer): Promise<Plan> {
  const { clip, output, stabilize, rate, force } = request
  if ((request.look === undefined) === (request.stylized === undefined))
    throw new InputError("Give either --look, a look that was learnt, or --stylized, another tool's result.")
  const isFolder = /[/\\]$/.test(output) || statSync(output, { throwIfNoEntry: false })?.isDirectory()
  const format = isFolder ? undefined : clipFormatOf(output)
  if (format) await checkOutputs([output], [clip, request.stylized, request.look], force)

  // One frame more tells how long the last lasts, and whether it is the clip's last.
  const source = await indexClip(clip, { rate, most: (request.frames?.end ?? Infinity) + 1 }, observer)
  const [span, styling, size] = [
    spanOf(request, source),
    await stylingOf(request, source, observer),
    sizeOf(request, source, format, observer),
  ]
  const inputs = [...filesOf(source), ...(styling.kind === 'look' ? [styling.path] : filesOf(styling.clip))]
  await checkOutputs(format ? [output] : indicesOf(span).map((index) => join(output, frameName(index))), inputs, force)

  const stages = (hands: number): Unit[][] => [segmentsOf(span, hands).map((each) => ({ kind: 'frames', ...each }))]
  return { render: { source, styling, stabilize, size, format }, inputs, span, stages }
}
