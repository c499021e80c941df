/** A clip, from files to a file or a folder. */
import { existsSync } from 'node:fs'
import { readdir, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { messageOf } from '../../../shared/errors'
import type { Observer } from '../../../shared/job'
import type { Size } from '../../imaging/image'
import { joinSegments } from '../../media/write-clip'
import { pacer } from '../../style/pace'
import { GENERATION } from '../../video/stabiliser'
import { localCrew, unfinished, type Crew } from './crew'
import { openParts, partsFolderOf } from './parts'
import { indicesOf, planRender, type Plan, type VideoRequest } from './plan'
import { unitPath, type Render, type Unit } from './render'
import { frameName } from './unit'

export interface Rendered extends Size {
  output: string
  frames: number
}

async function gatherFrames(render: Render, spans: readonly Unit[], output: string, observer: Observer): Promise<void> {
  const names = new Set(spans.flatMap(indicesOf).map(frameName))
  if ((await readdir(output)).some((name) => /^\d{6,}\.png$/.test(name) && !names.has(name)))
    observer.note?.(`${output} also holds other frames, which have been left as they are`)
  for (const span of spans) {
    const folder = unitPath(render, span)
    for (const name of await readdir(folder)) await rename(join(folder, name), join(output, name))
    await rm(folder, { recursive: true })
  }
}

/** Renders the segments that an earlier run has not. */
async function renderRest(render: Render, spans: readonly Unit[], crew: Crew, observer: Observer): Promise<void> {
  const rest = unfinished(render, spans)
  const [total, left] = [spans, rest].map((some) => some.reduce((sum, { start, end }) => sum + end - start, 0))
  if (left < total)
    observer.note?.(`This render was begun before, and goes on with the ${left} of its ${total} frames that are left`)
  const reached = pacer('Rendering', total, GENERATION, observer)
  await crew.render(render, rest, (frames) => reached(total - left + frames))
}

async function renderPlan(plan: Plan, output: string, crew: Crew, observer: Observer): Promise<Rendered> {
  const { source, size, format } = plan.render
  const [stages, parts] = [plan.stages(crew.hands), partsFolderOf(output, !format)]
  const render: Render = { ...plan.render, folder: await openParts(parts, plan.inputs, [plan.render, stages]) }
  const spans = stages[stages.length - 1]
  try {
    for (const groundwork of stages.slice(0, -1)) {
      const reached = pacer('Preparing', groundwork.length, crew.hands / 4, observer)
      reached(0)
      await crew.prepare(render, groundwork, reached)
    }
    await renderRest(render, spans, crew, observer)
    const segments = spans.map((each) => ({ ...each, path: unitPath(render, each) }))
    if (format)
      await joinSegments(output, { ...size, format, timescale: source.timescale }, { ...render, segments }, observer)
    else await gatherFrames(render, spans, output, observer)
  } catch (cause) {
    // With nothing finished there is nothing to go on from.
    if (!stages.flat().some((each) => existsSync(unitPath(render, each))))
      await rm(parts, { recursive: true, maxRetries: 5 })
    // By its name, since it may have come from another process.
    throw (cause as Error).name === 'FfmpegFailure'
      ? new Error(`Cannot write ${output}: ${messageOf(cause)}.`, { cause })
      : cause
  }
  await rm(parts, { recursive: true })
  return { output, ...size, frames: plan.span.end - plan.span.start }
}

export async function renderVideo(request: VideoRequest, observer: Observer = {}): Promise<Rendered> {
  const { output, device, farm } = request
  const planning = (): Promise<Plan> => planRender(request, observer)
  const rendering = (plan: Plan, crew: Crew): Promise<Rendered> => renderPlan(plan, output, crew, observer)
  if (farm) return (await import('../farm/send-clip')).sendClip(farm, output, planning, rendering, observer)
  const plan = await planning()
  return rendering(plan, localCrew(plan.render.size, device, observer))
}
