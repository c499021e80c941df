/** Checks the window's jobs and sends each to its lane, so that a draft never waits behind a painting. */
import { join } from 'node:path'
import { z } from 'zod'
import { STAGES, type Destination, type JobCalls, type JobEvents, type Jobs } from '../../../shared/api'
import { shownLayers } from '../../../shared/layers'
import { EXPORT, type DeviceName } from '../../../shared/parameters'
import { settingsSchema, type Scene } from '../../../shared/project'
import { Size, type Guard } from './guard'
import { Lane, type LaneSetup } from './lane'
import type { Launch } from './supervisor'

const LANES = {
  draft: { niceness: 0, memoryBytes: 500e6 },
  thumbnails: { niceness: 5, memoryBytes: 250e6, idleSeconds: 120 },
  refine: { niceness: 6, memoryBytes: 400e6, idleSeconds: 300 },
  export: { niceness: 8, memoryBytes: 400e6, idleSeconds: 10 },
}
type LaneName = keyof typeof LANES

const LANE_OF: Record<keyof Jobs, LaneName> = {
  prepare: 'refine',
  draw: 'draft',
  thumbnail: 'thumbnails',
  refine: 'refine',
  export: 'export',
}

const Offset = z.int().nonnegative()
const View = z.object({ size: Size, area: Size.extend({ left: Offset, top: Offset }) })
const WARMING = 'warming'

type Checks = { [Name in keyof Jobs]: (...args: Parameters<Jobs[Name]>) => Promise<Parameters<Jobs[Name]>> }

function checksWith(guard: Guard): Checks {
  const destination = async (given: Destination): Promise<Destination> => {
    if ('path' in given) return guard.check('write', given.path).then(() => ({ path: given.path }))
    await guard.check('folder', given.folder)
    return {
      folder: given.folder,
      extension: z
        .string()
        .regex(/^[a-z3]+$/)
        .parse(given.extension),
    }
  }
  return {
    prepare: () => Promise.resolve([]),
    draw: async (scene, view, have) => [await guard.scene(scene), View.parse(view), have],
    thumbnail: async (scene, size) => [await guard.scene(scene), Size.parse(size)],
    refine: async (scene, stage) => [await guard.scene(scene), z.enum(STAGES).parse(stage)],
    export: async (scene, to, settings) => [
      await guard.scene(scene),
      await destination(to),
      settingsSchema(EXPORT).parse(settings),
    ],
  }
}

/** A recolour draft needs no model, and so shows while they download. */
const needsModels = (name: keyof Jobs, scene?: Scene): boolean =>
  scene !== undefined &&
  shownLayers(scene.photo).some(({ kind }) => kind === 'paint' || name === 'refine' || name === 'export')

export class Dispatcher {
  private readonly lanes: Record<LaneName, Lane>
  private readonly reporters = new Map<string, JobEvents['report']>()
  private readonly checks: Checks
  private readonly device: Promise<DeviceName>
  private downloading?: Promise<unknown>
  /** The latest draw. Other work waits for it, so that a draft has the processor to itself. */
  private drawing?: Promise<unknown>

  constructor(
    private readonly launch: Launch,
    private readonly folder: string,
    guard: Guard,
  ) {
    const events: JobEvents = { report: (ticket, report) => this.reporters.get(ticket)?.(ticket, report) }
    const lanes = Object.entries(LANES).map(([name, { niceness }]) => [name, new Lane(launch.dist, niceness, events)])
    this.lanes = Object.fromEntries(lanes) as Record<LaneName, Lane>
    this.checks = checksWith(guard)
    // A driver that crashes its trial is recorded as unusable, so the second survey ends otherwise.
    const survey = (): Promise<DeviceName> => this.lanes.draft.calls.survey(launch.device)
    this.device = survey().catch(survey)
    this.device.catch(() => {})
  }

  /** The calls of one window, whose jobs end when it goes. */
  callsFor(report: JobEvents['report']): { calls: JobCalls; cancelAll: () => void } {
    const cancel = (ticket: string): void => {
      this.reporters.delete(ticket)
      for (const lane of Object.values(this.lanes)) lane.cancel(ticket)
    }
    const run = (ticket: string, name: keyof Jobs, ...args: unknown[]): Promise<unknown> => {
      this.reporters.set(ticket, report)
      const job = this.run(ticket, z.enum(Object.keys(LANE_OF) as (keyof Jobs)[]).parse(name), args)
      if (name === 'prepare') this.downloading = job.then(() => void this.warm()).catch(() => {})
      if (name === 'draw') this.drawing = job.catch(() => {})
      return job.finally(() => this.reporters.delete(ticket))
    }
    const cancelAll = (): void => this.reporters.forEach((owner, ticket) => owner === report && cancel(ticket))
    return { calls: { run: run as JobCalls['run'], cancel }, cancelAll }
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
    const args = await (this.checks[name] as (...args: unknown[]) => Promise<[Scene?]>)(...given)
    const [lane, setup] = [LANE_OF[name], await this.setupOf(LANE_OF[name])]
    if (needsModels(name, args[0])) await this.downloading
    if (name === 'draw') this.lanes.draft.cancel(WARMING)
    else if (name !== 'prepare') await this.drawing
    if (!this.reporters.has(ticket)) throw new DOMException('The job was cancelled.', 'AbortError')
    return this.lanes[lane].calls.run(ticket, setup, name, args)
  }
}
