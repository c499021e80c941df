/** Runs one unit of a clip's render. Each is computed by itself, to the frames that one long run would give. */
import { randomUUID } from 'node:crypto'
import { mkdir, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Span } from '../../../shared/clips'
import type { Observer } from '../../../shared/job'
import { pictureOf, type Picture } from '../../media/picture'
import { endOf, writeSegment } from '../../media/write-clip'
import { writePicture } from '../../media/write-picture'
import type { Runtime } from '../../nn/runtime'
import { unitPath, type Render, type Unit } from './render'
import { overlapOf, shotsIn, stopsOf, wayOf } from './shots'
import { asStylised, steadied, stylerOf } from './stylists/each-frame'
import { glanceOf, type Made, type StylingOf, type Take } from './stylists/stylist'

/** All are of one length, so that they sort alike everywhere. */
export const frameName = (index: number): string => `${String(index).padStart(6, '0')}.png`

async function* madeFrames(take: Take, run: Span): AsyncGenerator<Made, void> {
  const way = wayOf(take.render, take.shot)
  if (way === 'each frame') return yield* steadied(take, run)
  const { fromKeys } = await import('./stylists/stretches')
  const keys =
    way === 'own keys'
      ? (await import('./stylists/own-keys')).ownKeys
      : (await import('./stylists/given-keys')).givenKeys
  yield* fromKeys(take, run, keys(take))
}

async function* shotFrames(take: Take, run: Span): AsyncGenerator<Picture, void> {
  const [{ stabilize, quality }, way] = [take.render, wayOf(take.render, take.shot)]
  if (way === 'each frame' && !stabilize) return yield* asStylised(take, run)
  // What the artist painted is not optimised.
  const fine = quality === 'fine' && way !== 'given keys' ? await import('../../video/polish') : undefined
  // No key is painted before the first that the render needs.
  const [earliest = take.shot.start] = way === 'own keys' ? stopsOf(take.render, take.shot, take.render.span) : []
  const [start, polish] = [Math.max(earliest, run.start - (fine?.WARM_UP ?? 0)), fine?.polisher(take)]
  for await (const { index, frame, result, stylised } of madeFrames(take, { ...run, start })) {
    const finished = polish ? await polish(await glanceOf(take, frame), result, stylised) : result
    if (index >= run.start) yield pictureOf(finished)
  }
}

async function renderSegment(own: Omit<Take, 'shot'>, span: Span, path: string): Promise<void> {
  async function* frames(): AsyncGenerator<Picture, void> {
    let done = 0
    for (const shot of shotsIn(own.render, span)) {
      for await (const frame of shotFrames({ ...own, shot }, overlapOf(shot, span))) {
        yield frame
        own.progress?.({ stage: 'Rendering', done: ++done / (span.end - span.start) })
      }
    }
  }
  const { source, format, size } = own.render
  if (format) {
    const times = [...source.times.slice(span.start, span.end), endOf(source, span.end)]
    return writeSegment(path, { ...size, format, timescale: source.timescale }, times, frames(), own.observer)
  }
  let index = span.start
  for await (const frame of frames()) await writePicture(join(path, frameName(index++)), frame)
}

async function prepare(take: Take, unit: Unit, folder: string): Promise<void> {
  const styling = take.render.styling as StylingOf<'paint' | 'layers'>
  await mkdir(folder)
  if (unit.kind === 'sheet') return (await import('./stylists/sheets')).prepareSheet(take, folder)
  if (unit.kind === 'pans') return (await import('./stylists/pans')).preparePans(take, unit, folder)
  if (unit.kind === 'trails') return (await import('./stylists/given-keys')).prepareTrails(take, unit, folder)
  if (unit.kind === 'masks') return (await import('./stylists/layers')).prepareMasks(take, styling.path, unit, folder)
  return (await import('./stylists/own-keys')).prepareKeys(take, unit, folder, await stylerOf(take, styling))
}

export async function runUnit(render: Render, unit: Unit, runtime: Runtime, observer: Observer = {}): Promise<void> {
  const scratch = join(render.folder, `unfinished-${randomUUID()}`)
  const [own, path] = [
    { render, runtime, scratch, progress: observer.progress, observer: { ...observer, progress: undefined } },
    join(scratch, 'result'),
  ]
  await mkdir(scratch)
  try {
    const [shot] = shotsIn(render, { start: unit.start, end: unit.start + 1 })
    await (unit.kind === 'frames' ? renderSegment(own, unit, path) : prepare({ ...own, shot }, unit, path))
    await rename(path, unitPath(render, unit))
  } finally {
    await rm(scratch, { recursive: true, force: true })
  }
}
