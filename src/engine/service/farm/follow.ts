/** Sends units and follows them to their end. It looks rather than listens, so there is no event that it can miss. */
import { setTimeout } from 'node:timers/promises'
import { InputError } from '../../../shared/errors'
import type { Reached } from '../../style/pace'
import { renamed, type Aliases } from './aliases'
import { finishedIn, shelfOf } from './jobs'
import { unitIdOf } from './link'
import { Share, TRIES, type Failure } from './messages'
import { Receipt } from './orders'
import { complaintOf, listWorkers } from './roster'
import { stateOf } from './runs'
import { overError, type Sending } from './sending'
import { readJson, type Store } from './store'

/** A unit, as its sender knows it. */
export interface Errand {
  name: string
  /** In the user's words. */
  title: string
  /** What it counts for in the progress. */
  weight: number
  aliases?: Aliases
  /** Asked for only if the unit is neither finished nor queued. Undefined passes the unit over. */
  task(): Promise<object | undefined>
  /** `named` puts the user's names into a worker's words. */
  collect?(receipt: Receipt, named: (text: string) => string): Promise<void>
}

/** Milliseconds between looks. On a large farm, looking takes at most about a tenth of the time. */
const PAUSE = { least: 200, perLook: 10, roster: 3000 }

export const readReceipt = async (store: Store, job: string, name: string): Promise<Receipt> =>
  Receipt.parse(await readJson(store, `${shelfOf(job, 'receipts')}/${name}.json`))

const namer =
  ({ inputs }: Sending, errand?: Errand) =>
  (text: string): string =>
    renamed(text, [...inputs.aliases(), ...(errand?.aliases ?? [])])

function errorOf(sending: Sending, { name, host, cause, isInput }: Failure, errands: readonly Errand[]): Error {
  const errand = errands.find((each) => each.name === name)
  const words = namer(sending, errand)(cause)
  return isInput
    ? new InputError(words)
    : new Error(`${errand?.title ?? name} failed ${TRIES} times, and ${host} gave it up: ${words}`)
}

/** Returns a function that tells the user of any change for the worse in who is listening. */
function rosterWatch({ redis, store, observer }: Sending): () => Promise<void> {
  let [told, next]: [string | undefined, number] = [undefined, 0]
  return async () => {
    if (performance.now() < next) return
    next = performance.now() + PAUSE.roster
    const complaint = complaintOf(await listWorkers(redis, store))
    if (complaint && complaint !== told) observer.note?.(complaint)
    told = complaint
  }
}

/** Whether the unit is on the queue now. */
async function send({ queue, run }: Sending, errand: Errand, jobId: string): Promise<boolean> {
  if (await queue.getJob(jobId)) return true
  const task = await errand.task()
  if (task) await queue.add('unit', { ...run, name: errand.name, task }, { jobId })
  return task !== undefined
}

async function collect(sending: Sending, errand: Errand): Promise<void> {
  const { store, job, observer } = sending
  observer.signal?.throwIfAborted()
  const [receipt, named] = [await readReceipt(store, job.id, errand.name), namer(sending, errand)]
  for (const note of receipt.notes) observer.note?.(named(note))
  await errand.collect?.(receipt, named)
}

/** `reached` is told the weight of all that is done, which only ever rises. */
export async function runErrands(sending: Sending, errands: readonly Errand[], reached: Reached): Promise<void> {
  const { redis, queue, store, run, observer } = sending
  const idOf = ({ name }: Errand): string => unitIdOf({ ...run, name })
  const [pending, watchRoster] = [new Map<string, Errand>(), rosterWatch(sending)]
  let [ended, most, nextLook] = [0, 0, 0]

  const lookIfDue = async (): Promise<void> => {
    observer.signal?.throwIfAborted()
    const began = performance.now()
    if (began < nextLook) return
    const [state, active] = await Promise.all([stateOf(redis, run), queue.getActive()])
    if (state === 'over') throw overError(sending, run.job)
    const finished = await finishedIn(store, run.job)
    nextLook = performance.now() + Math.max(PAUSE.least, PAUSE.perLook * (performance.now() - began))

    for (const [id, errand] of pending) {
      if (!finished.has(errand.name)) continue
      await collect(sending, errand)
      pending.delete(id)
      ended += errand.weight
    }
    if (state !== 'wanted') throw errorOf(sending, state, errands)
    if (pending.size > 0) await watchRoster()
    const underWay = active.map((each) => (pending.get(each.id ?? '')?.weight ?? 0) * Share.parse(each.progress))
    const done = underWay.reduce((sum, weight) => sum + weight, ended)
    reached((most = Math.max(most, done)))
  }

  // Units that were finished before are collected first, so that they do not count toward the pace.
  const finished = await finishedIn(store, run.job)
  for (const errand of errands) if (finished.has(errand.name)) pending.set(idOf(errand), errand)
  for (const errand of errands) {
    await lookIfDue()
    if (finished.has(errand.name)) continue
    if (await send(sending, errand, idOf(errand))) pending.set(idOf(errand), errand)
    else ended += errand.weight
  }
  while (pending.size > 0) await setTimeout(PAUSE.least / 4).then(lookIfDue)
}
