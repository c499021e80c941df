/** The life of a job at its sender: found again or begun, then removed when it is done or cancelled. */
import { hostname } from 'node:os'
import { resolve } from 'node:path'
import { InputError } from '../../../shared/errors'
import type { Observer } from '../../../shared/job'
import { fingerprintOf } from '../video/parts'
import { Inputs } from './inputs'
import { createJob, finishedIn, folderOf, jobExists, listJobs, ORDER, type Job } from './jobs'
import { discard, isSilence, withdraw, type Link } from './link'
import { orderSchema } from './orders'
import { ableOf, complaintOf, listWorkers } from './roster'
import { joinRun, stateOf, type Run } from './runs'
import { writeJson } from './store'

export interface Sending extends Link {
  job: Job
  run: Run
  inputs: Inputs
  observer: Observer
}

/** What tells one job from another. */
export interface Work {
  title: string
  inputs: readonly string[]
  outputs: readonly string[]
  settings?: unknown
}

export type Identity = Pick<Job, 'title' | 'key' | 'target'> & {
  /** The job that the same command began. */
  earlier?: Job
}

/** How many units the farm runs at once. Throws if it has workers, but none that can work for this sender. */
export async function countHands({ redis, store }: Link): Promise<number> {
  const workers = await listWorkers(redis, store)
  if (workers.length > 0 && ableOf(workers).length === 0) throw new InputError(`${complaintOf(workers)}.`)
  return ableOf(workers).reduce((sum, { units }) => sum + units, 0)
}

export async function identify({ store }: Link, { title, inputs, outputs, settings }: Work): Promise<Identity> {
  const places = outputs.map((path) => resolve(path))
  const [key, target] = [await fingerprintOf(inputs, [places, settings]), await fingerprintOf([], [places, hostname()])]
  return { title, key, target, earlier: (await listJobs(store)).find((job) => job.key === key) }
}

/** With no worker yet, a clip is cut as for a small farm. */
const USUAL_HANDS = 4

async function begin(link: Link, identity: Identity, hands: number, observer: Observer): Promise<Job> {
  for (const { id, title, target } of await listJobs(link.store)) {
    if (target !== identity.target) continue
    await discard(link, id)
    observer.note?.(`Job ${id} was also for ${title}, from other inputs or settings, and has been cancelled`)
  }
  return createJob(link.store, { ...identity, hands: hands || USUAL_HANDS })
}

function isCancelled({ signal }: Observer): boolean {
  try {
    signal?.throwIfAborted()
    return false
  } catch {
    return true
  }
}

/** A failure keeps what is finished for the next run. A sender that is killed leaves the job running. */
export async function withJob<Result>(
  link: Link,
  identity: Identity,
  observer: Observer,
  use: (sending: Sending) => Promise<Result>,
): Promise<Result> {
  const hands = await countHands(link)
  const job = identity.earlier ?? (await begin(link, identity, hands, observer))
  const run = await joinRun(link.redis, job.id)
  link.farm.onJob?.(job.id, job === identity.earlier)
  let result: Result
  try {
    result = await use({ ...link, job, run, inputs: new Inputs(link.store, job.id, observer), observer })
  } catch (error) {
    if (isSilence(error)) throw error
    // Whatever went wrong then came of that, and the job is no longer this sender's to end.
    if (!jobExists(link.store, job.id) || (await stateOf(link.redis, run)) === 'over') throw overError(link, job.id)
    const isWorthKeeping = !isCancelled(observer) && (await finishedIn(link.store, job.id)).size > 0
    await (isWorthKeeping ? withdraw : discard)(link, job.id)
    observer.signal?.throwIfAborted()
    throw error
  }
  await discard(link, job.id).catch(() => observer.note?.(`Job ${job.id} is done, but could not be cleared away`))
  return result
}

export const overError = ({ store }: Link, job: string): Error =>
  new Error(
    jobExists(store, job)
      ? `The queue has forgotten job ${job}, as it does if its server restarts. Run the same command again to go on.`
      : `Job ${job} was cancelled, or another command has finished it.`,
  )

/** Brings the order's files into the store, and leaves it where the workers look. */
export async function placeOrder({ store, job, inputs, observer }: Sending, order: unknown): Promise<void> {
  observer.progress?.({ stage: 'Copying to the store', done: 0 })
  await writeJson(store, folderOf(job.id), ORDER, await inputs.moved(orderSchema, order))
}
