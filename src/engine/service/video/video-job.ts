/** A clip, from files to a file or a folder. */
import { existsSync, statSync } from 'node:fs'
import { readdir, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { InputError, messageOf } from '../../../shared/errors'
import type { Observer } from '../../../shared/job'
import { LOOK } from '../../../shared/looks'
import { settingsFrom, type DeviceName } from '../../../shared/parameters'
import { VIDEO, type VideoSettings } from '../../../shared/video'
import { clamp, longSide, scaled, type Size } from '../../imaging/image'
import { indexClip, type Clip } from '../../media/clip'
import { checkOutputs } from '../../media/files'
import { findLook, readLook } from '../../media/look-files'
import type { Span } from '../../media/read-frames'
import { clipFormatOf, joinSegments, multipleFor, type ClipFormat } from '../../media/write-clip'
import { GENERATION } from '../../video/stabiliser'
import { checkUpright } from '../subjects'
import { handsFor, renderSegments } from './crew'
import { openParts, partsFolderOf } from './parts'
import { frameName, segmentPath, type Render } from './segment'

export interface VideoRequest extends VideoSettings {
  clip: string
  output: string
  stylized?: string
  look?: string
  stabilize: boolean
  /** Without an end, up to the last. */
  frames?: { start: number; end?: number }
  device: DeviceName
  force: boolean
}

export interface Rendered extends Size {
  output: string
  frames: number
}

const filesOf = (clip: Clip): string[] => ('files' in clip ? clip.files : [clip.path])
const indicesOf = ({ start, end }: Span): number[] => Array.from({ length: end - start }, (_, index) => start + index)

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
    return { look, settings: settingsFrom(LOOK, { ...request }) }
  }
  const other = stylized === clip ? source : await indexClip(stylized, { rate, most: frames?.end }, observer)
  const [ours, theirs] = [source, other].map(({ times }) => Math.min(times.length, frames?.end ?? Infinity))
  if (ours !== theirs)
    throw new InputError(`${clip} has ${ours} frames and ${stylized} has ${theirs}. Each frame needs its stylised one.`)
  checkUpright(source, clip, other, stylized)
  return { stylized: other }
}

async function gatherFrames(render: Render, spans: readonly Span[], output: string, observer: Observer): Promise<void> {
  const names = new Set(spans.flatMap(indicesOf).map(frameName))
  if ((await readdir(output)).some((name) => /^\d{6,}\.png$/.test(name) && !names.has(name)))
    observer.note?.(`${output} also holds other frames, which have been left as they are`)
  for (const span of spans) {
    const folder = segmentPath(render, span)
    for (const name of await readdir(folder)) await rename(join(folder, name), join(output, name))
    await rm(folder, { recursive: true })
  }
}

/** Renders the segments that an earlier run has not. */
async function renderRest(
  render: Render,
  spans: readonly Span[],
  device: DeviceName,
  observer: Observer,
): Promise<void> {
  const rest = spans.filter((span) => !existsSync(segmentPath(render, span)))
  const [total, left] = [spans, rest].map((some) => some.reduce((sum, { start, end }) => sum + end - start, 0))
  if (left < total)
    observer.note?.(`This render was begun before, and goes on with the ${left} of its ${total} frames that are left`)
  let [done, began] = [0, 0]
  const rendered = (): void => {
    if (done++ === 0) began = performance.now()
    const secondsLeft =
      done > GENERATION ? ((performance.now() - began) * (left - done)) / (done - 1) / 1000 : undefined
    observer.progress?.({ stage: 'Rendering', done: (total - left + done) / total, secondsLeft })
  }
  await renderSegments(render, rest, device, { rendered, note: (note) => observer.note?.(note) }, observer)
}

export async function renderVideo(request: VideoRequest, observer: Observer = {}): Promise<Rendered> {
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
  const inputs = [...filesOf(source), ...('look' in styling ? [styling.look] : filesOf(styling.stylized))]
  await checkOutputs(format ? [output] : indicesOf(span).map((index) => join(output, frameName(index))), inputs, force)

  const [spans, parts] = [segmentsOf(span, handsFor(size)), partsFolderOf(output, !format)]
  const settings = ['settings' in styling && styling.settings, stabilize, size, format, rate, spans]
  const render: Render = { source, styling, stabilize, size, format, folder: await openParts(parts, inputs, settings) }
  try {
    await renderRest(render, spans, request.device, observer)
    const segments = spans.map((each) => ({ ...each, path: segmentPath(render, each) }))
    if (format)
      await joinSegments(output, { ...size, format, timescale: source.timescale }, { ...render, segments }, observer)
    else await gatherFrames(render, spans, output, observer)
  } catch (cause) {
    // With nothing finished there is nothing to go on from.
    if (!spans.some((each) => existsSync(segmentPath(render, each))))
      await rm(parts, { recursive: true, maxRetries: 5 })
    // By its name, since it may have come from another process.
    throw (cause as Error).name === 'FfmpegFailure'
      ? new Error(`Cannot write ${output}: ${messageOf(cause)}.`, { cause })
      : cause
  }
  await rm(parts, { recursive: true })
  return { output, ...size, frames: span.end - span.start }
}
