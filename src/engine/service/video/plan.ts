/** From a request to a render and its units. All that can be refused is refused here, before any work. */
import { statSync } from 'node:fs'
import { join } from 'node:path'
import type { Span } from '../../../shared/clips'
import { InputError } from '../../../shared/errors'
import type { Farm } from '../../../shared/farm'
import type { Observer } from '../../../shared/job'
import type { DeviceName } from '../../../shared/parameters'
import { VIDEO, type VideoSettings } from '../../../shared/video'
import { clamp, longSide, scaled, type Size } from '../../imaging/image'
import { indexClip, type Clip } from '../../media/clip'
import { checkOutputs } from '../../media/files'
import { clipFormatOf, multipleFor, type ClipFormat } from '../../media/write-clip'
import { findCuts } from './cuts'
import type { Render, Unit } from './render'
import { groundworkOf, shotsIn, STRETCH } from './shots'
import { checkChoice, keysOf, stylingOf } from './styling'
import { frameName } from './unit'

export interface VideoRequest extends VideoSettings {
  clip: string
  output: string
  stylized?: string
  look?: string
  style?: string
  /** Whether `style` lends only its colour and light. */
  photo?: boolean
  /** Pictures that the artist painted over frames. A shot that has any is made from them. */
  keys?: readonly { frame: number; path: string }[]
  /** A project file that holds all its sources. Its first photo is `frame` of the clip, under the layers to apply. */
  layers?: { path: string; frame: number }
  stabilize: boolean
  /** Without an end, up to the last. */
  frames?: { start: number; end?: number }
  /** What an earlier reading of the whole clip found. */
  known?: { source?: Clip; cuts: number[] }
  farm?: Farm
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
const LONGEST_SEGMENT = 6 * STRETCH

/** As many of about one length as keep all `hands` busy to the end. They part where a stretch does. */
export function segmentsOf({ start, end }: Span, hands: number): Span[] {
  const first = Math.floor(start / STRETCH)
  const stretches = Math.ceil(end / STRETCH) - first
  const most = Math.max(1, Math.min(stretches, Math.round((end - start) / STRETCH)))
  const count = Math.min(hands * Math.ceil((end - start) / (hands * LONGEST_SEGMENT)), most)
  const edge = (index: number): number => clamp(STRETCH * (first + Math.round((index * stretches) / count)), start, end)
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

/** A clip is read this far past `--frames`, to know the shot that they end in. */
const LOOK_AHEAD = 240

export async function planRender(request: VideoRequest, observer: Observer): Promise<Plan> {
  const { clip, output, rate, quality, force, frames, known, keys: given = [] } = request
  checkChoice(request)
  const isFolder = /[/\\]$/.test(output) || statSync(output, { throwIfNoEntry: false })?.isDirectory()
  const format = isFolder ? undefined : clipFormatOf(output)
  const named = [clip, request.stylized, request.look, request.style, ...given.map(({ path }) => path)]
  if (format) await checkOutputs([output], named, force)

  // One frame more tells how long the last lasts, and whether it is the clip's last.
  const least = Math.max(frames?.end ?? Infinity, ...given.map(({ frame }) => frame + 1)) + 1
  const source =
    known?.source ?? (await indexClip(clip, { rate, least, most: known ? Infinity : least + LOOK_AHEAD }, observer))
  const [span, size] = [spanOf(request, source), sizeOf(request, source, format, observer)]
  const [{ styling, marks }, keys] = [
    await stylingOf(request, source, observer),
    await keysOf(request, source, observer),
  ]
  const own = styling?.kind === 'stylized' ? filesOf(styling.clip) : styling ? [styling.path] : []
  const inputs = [...filesOf(source), ...own, ...keys.map(({ path }) => path)]
  await checkOutputs(format ? [output] : indicesOf(span).map((index) => join(output, frameName(index))), inputs, force)

  // The stabiliser finds cuts as it goes, so another tool's result needs none beforehand.
  const cuts =
    styling?.kind === 'stylized' && keys.length === 0 ? [] : (known?.cuts ?? (await findCuts(source, observer)))
  const render = { source, styling, keys, cuts, span, quality, stabilize: request.stabilize && marks, size, format }
  const groundwork = shotsIn(render, span).map((shot) => groundworkOf(render, shot))
  const stages = (hands: number): Unit[][] => [
    ...[0, 1].map((stage) => groundwork.flatMap((units) => units[stage])).filter(({ length }) => length > 0),
    segmentsOf(span, hands).map((each) => ({ kind: 'frames', ...each })),
  ]
  return { render, inputs, span, stages }
}
