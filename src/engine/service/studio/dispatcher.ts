/** Sends each of the window's jobs to its lane, so that a draft never waits behind a painting. */
import { join } from 'node:path'
import { z } from 'zod'
import { MODELS, type JobCalls, type JobEvents, type Jobs, type Model } from '../../../shared/api'
import { shownLayers } from '../../../shared/layers'
import { isLook } from '../../../shared/looks'
import type { DeviceName } from '../../../shared/parameters'
import type { ClipScene, ReliefScene, Scene, Source } from '../../../shared/project'
import type { Guard } from './guard'
import { checksWith, type Checks } from './job-checks'
import { Lane, type LaneSetup } from './lane'
import type { Launch } from './supervisor'

const LANES = {
  draft: { niceness: 0, memoryBytes: 500e6 },
  select: { niceness: 0, memoryBytes: 350e6, idleSeconds: 300 },
  frames: { niceness: 4, memoryBytes: 100e6, idleSeconds: 120 },
  playback: { niceness: 6, memoryBytes: 100e6, idleSeconds: 10 },
  thumbnails: { niceness: 9, memoryBytes: 250e6, idleSeconds: 120 },
  refine: { niceness: 10, memoryBytes: 400e6, idleSeconds: 300 },
  export: { niceness: 12, memoryBytes: 400e6, idleSeconds: 10 },
  cuts: { niceness: 13, memoryBytes: 100e6, idleSeconds: 1 },
  learn: { niceness: 15, memoryBytes: 100e6, idleSeconds: 1 },
}
type LaneName = keyof typeof LANES

const LANE_OF: Record<keyof Jobs, LaneName> = {
  prepare: 'refine',
  draw: 'draft',
  thumbnail: 'thumbnails',
  refine: 'refine',
  export: 'export',
  draftRelief: 'draft',
  viewSource: 'draft',
  finishRelief: 'refine',
  exportRelief: 'export',
  learn: 'learn',
  study: 'select',
  select: 'select',
  findRegions: 'select',
  findParts: 'select',
  timeClip: 'frames',
  viewFrames: 'frames',
  listen: 'frames',
  findCuts: 'cuts',
  takeStill: 'draft',
  followMasks: 'draft',
  draftFrame: 'draft',
  draftClip: 'playback',
  sendFrame: 'refine',
  exportClip: 'export',
  exportOnFarm: 'export',
}

const WARMING = 'warming'

/** A job's first argument. */
type Subject = Scene | ReliefScene | ClipScene | Source | Scene[]

/** Looks, recolour drafts and all but fine reliefs need no model. */
function modelsFor(lane: LaneName, scene: Subject): Model[] {
  if (lane === 'select') return ['dinov2']
  if (lane === 'learn') return ['vgg16']
  const isFinishing = lane === 'refine' || lane === 'export'
  if (Array.isArray(scene)) return []
  if ('relief' in scene) return isFinishing && scene.relief.settings.quality === 'fine' ? ['vgg16'] : []
  if ('hash' in scene) return []
  return shownLayers('clip' in scene ? scene.clip.photo : scene.photo).flatMap(({ kind, reference }): Model[] => {
    if (isLook(scene.sources[reference].name)) return []
    if (kind === 'warp') return [...MODELS]
    return kind === 'paint' || isFinishing ? ['vgg16'] : []
  })
}

export class Dispatcher {
  private readonly lanes: Record<LaneName, Lane>
  private readonly reporters = new Map<string, JobEvents['report']>()
  private readonly checks: Checks
  private readonly device: Promise<DeviceName>
  private readonly downloading = new Map<unknown, Promise<unknown>>()
  /** The latest draft. Warming up gives way to it. */
  private drawing?: Promise<unknown>

  constructor(
    private readonly launch: Launch,
    private readonly folder: string,
    guard: Guard,
  ) {
    const events: JobEvents = { report: (ticket, report) => this.reporters.get(ticket)?.(ticket, report) }
    const lanes = Object.entries(LANES).map(([name, { niceness }]) => [name, new Lane(niceness, events)])
    this.lanes = Object.fromEntries(lanes) as Record<LaneName, Lane>
    this.checks = checksWith(guard)
    // A driver that crashes its trial is recorded as unusable, so the second survey ends otherwise.
    const survey = (): Promise<DeviceName> => this.lanes.draft.calls.survey(launch.device)
    this.device = survey().catch(survey)
    this.device.catch(() => {})
  }

  /** The calls of one window, whose jobs end when it goes. `cancelAll` says whether any of them was to make a file. */
  callsFor(report: JobEvents['report']): { calls: JobCalls; cancelAll: () => boolean } {
    const making = new Set<string>()
    const cancel = (ticket: string): void => {
      this.reporters.delete(ticket)
      making.delete(ticket)
      for (const lane of Object.values(this.lanes)) lane.cancel(ticket)
    }
    const run = (ticket: string, name: keyof Jobs, ...args: unknown[]): Promise<unknown> => {
      this.reporters.set(ticket, report)
      const job = this.run(ticket, z.enum(Object.keys(LANE_OF) as (keyof Jobs)[]).parse(name), args)
      if (name === 'prepare')
        this.downloading.set(
          args[0],
          job.then(() => void (args[0] === 'vgg16' && this.warm())).catch(() => {}),
        )
      if (LANE_OF[name] === 'draft') this.drawing = job.catch(() => {})
      if (LANE_OF[name] === 'export' || LANE_OF[name] === 'learn') making.add(ticket)
      return job.finally(() => {
        this.reporters.delete(ticket)
        making.delete(ticket)
      })
    }
    const cancelAll = (): boolean => {
      const wasMaking = making.size > 0
      this.reporters.forEach((owner, ticket) => owner === report && cancel(ticket))
      return wasMaking
    }
    return {
      calls: { run: run as JobCalls['run'], cancel, finish: (ticket) => this.lanes.learn.finish(ticket) },
      cancelAll,
    }
  }

  private async setupOf(lane: LaneName): Promise<LaneSetup> {
    return { folder: this.folder, device: await this.device, ...LANES[lane] }
  }

  private async warm(): Promise<void> {
    const sample = join(this.launch.dist, '../resources/samples/dusk.jpg')
    const setup = await this.setupOf('draft')
    await this.drawing
    await this.lanes.draft.calls
      .warm(WARMING, setup, sample)
      .catch((error: Error) => (error.name === 'AbortError' ? this.warm() : undefined))
  }

  private async run(ticket: string, name: keyof Jobs, given: unknown[]): Promise<unknown> {
    const args = await (this.checks[name] as (...args: unknown[]) => Promise<[Subject | Model]>)(...given)
    // Refining need not wait behind a download that only selecting needs.
    const lane = args[0] === 'dinov2' ? 'select' : LANE_OF[name]
    const setup = await this.setupOf(lane)
    if (typeof args[0] === 'object') for (const model of modelsFor(lane, args[0])) await this.downloading.get(model)
    if (lane === 'draft') this.lanes.draft.cancel(WARMING)
    if (!this.reporters.has(ticket)) throw new DOMException('The job was cancelled.', 'AbortError')
    return this.lanes[lane].calls.run(ticket, setup, name, args)
  }
}
