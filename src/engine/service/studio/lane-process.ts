/** The inside of a lane. It keeps its network sessions and its results from one job to the next. */
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import pLimit from 'p-limit'
import type { JobEvents, Report } from '../../../shared/api'
import { reasonFor } from '../../../shared/errors'
import type { Observer } from '../../../shared/job'
import { pictureOf } from '../../media/picture'
import { sheetOf } from '../../media/sheets'
import { cacheFolder } from '../../nn/cache'
import { chooseDevice } from '../../nn/devices'
import { Runtime } from '../../nn/runtime'
import { Assets } from '../project/assets'
import type { Workshop } from '../project/rendering'
import { Results } from '../project/results'
import { channelTo } from '../channel'
import { jobsIn } from './jobs'
import type { LaneCalls, LaneSetup } from './lane'
import { SPARE_RESULTS } from './sessions'
import { warm } from './warm'

const PROGRESS_MILLISECONDS = 100

let tools: Omit<Workshop, 'observer'> | undefined
/** Of the job in hand. */
let observer: Observer | undefined
let retirement: NodeJS.Timeout | undefined
const inTurn = pLimit(1)
const controllers = new Map<string, AbortController>()
const finishing = new Set<string>()

function toolsFor({ folder, device, memoryBytes }: LaneSetup): Omit<Workshop, 'observer'> {
  const edition = `${statSync(fileURLToPath(import.meta.url)).mtimeMs} ${device}`
  // Results pass from lane to lane by the disk alone.
  const refused = (error: unknown): void =>
    observer?.note?.(
      `Results cannot be kept (${reasonFor(error)}), so the picture stays a draft. Exports are still made in full`,
    )
  const folders = { folder: join(cacheFolder(), 'results'), spare: join(folder, SPARE_RESULTS) }
  const results = new Results(memoryBytes, { ...folders, edition, refused })
  return { assets: new Assets(folder), runtime: new Runtime(device), results }
}

function observersFor(ticket: string, signal: AbortSignal): Pick<Workshop, 'observer' | 'observerOf'> {
  const send = (report: Report): void => void engine.report.asEvent(ticket, report)
  let reported = -Infinity
  const own: Observer = {
    signal,
    note: (note) => send({ note }),
    progress(progress) {
      if (performance.now() - reported < PROGRESS_MILLISECONDS) return
      reported = performance.now()
      send({ progress })
    },
  }
  const observerOf = (layer: string): Observer => ({
    ...own,
    preview: (image) => send({ layer, glimpse: sheetOf(pictureOf({ ...image, channels: 3 })) }),
  })
  return { observer: own, observerOf }
}

function enqueue<Result>(
  ticket: string,
  setup: LaneSetup,
  job: (workshop: Workshop) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController()
  controllers.set(ticket, controller)
  clearTimeout(retirement)
  return inTurn(() => {
    controller.signal.throwIfAborted()
    const observers = observersFor(ticket, controller.signal)
    observer = observers.observer
    return job({ ...(tools ??= toolsFor(setup)), ...observers, enough: () => finishing.has(ticket) })
  }).finally(() => {
    controllers.delete(ticket)
    finishing.delete(ticket)
    if (controllers.size === 0 && setup.idleSeconds)
      retirement = setTimeout(() => process.exit(), 1000 * setup.idleSeconds)
  })
}

const engine = channelTo<JobEvents, LaneCalls>(process, {
  survey: async (wanted) => (await chooseDevice(wanted)).name,
  cancel: (ticket) => controllers.get(ticket)?.abort(),
  finish: (ticket) => void (controllers.has(ticket) && finishing.add(ticket)),
  run: (ticket, setup, name, args) =>
    enqueue(ticket, setup, (workshop) => (jobsIn(workshop)[name] as (...args: unknown[]) => Promise<unknown>)(...args)),
  warm: (ticket, setup, sample) => enqueue(ticket, setup, (workshop) => warm(sample, workshop)),
})
process.on('disconnect', () => process.exit())
process.on('SIGINT', () => {})
