/** Sends units and follows them to their end. It looks rather than listens, so there is no event that it can miss. */
import { setTimeout } from 'node:timers/promises'
import { InputError } from '../../../shared/errors'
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

/** The pause between looks. On a large farm, looking takes at most about a tenth of the time. */
const PAUSE = { least: 200, perLook: 10 }

export const readReceipt = async (store: Store, job: string, name: string): Promise<Receipt> =>
  Receipt.parse(await readJson(store, `${shelfOf(job, 'receipts')}/${name}.json`))

const namer =
  ({ inputs }: Sending, errand?: Errand) =>
  (text: string): string =>
    renamed(text, [...inputs.aliases(), ...(errand?.aliases ?? [])])

function errorOf(sending: Sending, { name, host, cause, isInput }: Failure, errand?: Errand): Error {
  const words = namer(sending, errand)(cause)
  return isInput
    ? new InputError(words)
    : new Error(`${errand?.title ?? name} failed ${TRIES} times, and ${host} gave it up: ${words}`)
}

/** `reached` is told the weight of all that is done, which only ever rises. */
export async function runErrands(
  sending: Sending,
  errands: readonly Errand[],
  reached?: (weight: number) => void,
): Promise<void> {
  const { redis, queue, store, run, observer } = sending
  const idOf = ({ name }: Errand): string => unitIdOf({ ...run, name })
  const pending = new Map<string, Errand>()
  let [collected, most, nextLook] = [0, 0, 0]
  let told: string | undefined

  const look = async (): Promise<void> => {
    const began = performance.now()
    const [state, active, workers] = await Promise.all([
      stateOf(redis, run),
      queue.getActive(),
      listWorkers(redis, store),
    ])
    if (state === 'over') throw overError(sending, run.job)
    const finished = await finishedIn(store, run.job)
    nextLook = performance.now() + Math.max(PAUSE.least, PAUSE.perLook * (performance.now() - began))

    for (const [id, errand] of pending) {
      if (!finished.has(errand.name)) continue
      observer.signal?.throwIfAborted()
      const [receipt, named] = [await readReceipt(store, run.job, errand.name), namer(sending, errand)]
      for (const note of receipt.notes) observer.note?.(named(note))
      await errand.collect?.(receipt, named)
      pending.delete(id)
      collected += errand.weight
    }
    if (state !== 'wanted') {
      const failed = errands.find(({ name }) => name === state.name)
      throw errorOf(sending, state, failed)
    }
    const complaint = pending.size > 0 ? complaintOf(workers) : told
    if (complaint && complaint !== told) observer.note?.(complaint)
    told = complaint
    const underWay = active.map((each) => (pending.get(each?.id ?? '')?.weight ?? 0) * Share.parse(each?.progress))
    most = Math.max(
      most,
      underWay.reduce((sum, weight) => sum + weight, collected),
    )
    reached?.(most)
  }

  // Units that were finished before are collected first, so that they do not count toward the pace.
  const finished = await finishedIn(store, run.job)
  for (const errand of errands) if (finished.has(errand.name)) pending.set(idOf(errand), errand)
  for (const errand of errands) {
    observer.signal?.throwIfAborted()
    if (performance.now() >= nextLook) await look()
    if (finished.has(errand.name)) continue
    if (!(await queue.getJob(idOf(errand)))) {
      const task = await errand.task()
      if (!task) {
        collected += errand.weight
        continue
      }
      await queue.add('unit', { ...run, name: errand.name, task }, { jobId: idOf(errand) })
    }
    pending.set(idOf(errand), errand)
  }
  while (pending.size > 0) {
    await setTimeout(Math.min(PAUSE.least, Math.max(0, nextLook - performance.now())))
    observer.signal?.throwIfAborted()
    if (performance.now() >= nextLook) await look()
  }
}
