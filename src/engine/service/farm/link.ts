/** A sender's hold on a farm: opening it, looking at it, and taking a job back from it. */
import { Queue } from 'bullmq'
import type { Redis } from 'ioredis'
import { InputError, messageOf } from '../../../shared/errors'
import type { Farm, FarmJob, FarmState } from '../../../shared/farm'
import { finishedIn, listJobs, removeJob } from './jobs'
import { TRIES, type Message } from './messages'
import { listWorkers, PREFIX, queueNameOf } from './roster'
import { endRun } from './runs'
import { connect, serverAt } from './server'
import { openStore, type Store } from './store'

export interface Link {
  farm: Farm
  store: Store
  redis: Redis
  queue: Queue<Message>
}

/** A server that is silent for this long is given up. */
const SILENT_SECONDS = 15

/** What is finished is recorded in the store, so Redis keeps nothing of it. */
const UNIT = { attempts: TRIES, backoff: 1000, removeOnComplete: true, removeOnFail: true, stackTraceLimit: 0 }

export async function withLink<Result>(farm: Farm, use: (link: Link) => Promise<Result>): Promise<Result> {
  const [server, store] = [serverAt(farm.queue), await openStore(farm.store)]
  const redis = await connect(server, { commandTimeout: 1000 * SILENT_SECONDS })
  const queue = new Queue<Message>(queueNameOf(store), { connection: redis, prefix: PREFIX, defaultJobOptions: UNIT })
  // A lost connection is tried again, and shows only if a command times out.
  queue.on('error', () => {})
  try {
    await queue.waitUntilReady()
    return await use({ farm, store, redis, queue })
  } catch (error) {
    if (!isSilence(error)) throw error
    throw new Error(`The queue at ${server.name} has stopped answering. Run the same command again to go on.`, {
      cause: error,
    })
  } finally {
    await queue.close()
    redis.disconnect()
  }
}

export const isSilence = (error: unknown): boolean => messageOf(error) === 'Command timed out'

/** BullMQ queues an id only once, so a unit can safely be sent again. */
export const unitIdOf = ({ job, run, name }: Omit<Message, 'task'>): string => `${job}-${run}-${name}`

/** Stops the workers on a job, and takes its waiting units off the queue. What is finished stays in the store. */
export async function withdraw({ redis, queue }: Link, job: string): Promise<void> {
  await endRun(redis, job)
  for (const id of await queue.getRanges(['waiting', 'delayed'], 0, -1)) if (id.startsWith(job)) await queue.remove(id)
}

export const discard = (link: Link, job: string): Promise<void> => removeJob(link.store, job, () => withdraw(link, job))

/** Throws if the farm cannot be used from here. A worker with no `fault` can take this machine's work. */
export function checkFarm(farm: Farm): Promise<FarmState> {
  return withLink(farm, async ({ redis, store }) => {
    const jobs: FarmJob[] = []
    for (const { id, title, host, began } of await listJobs(store))
      jobs.push({ id, title, host, began, finished: (await finishedIn(store, id)).size })
    return { workers: await listWorkers(redis, store), jobs }
  })
}

export function cancelJob(farm: Farm, job: string): Promise<void> {
  return withLink(farm, async (link) => {
    if (!(await listJobs(link.store)).some(({ id }) => id === job))
      throw new InputError(`There is no job ${job} in ${farm.store}. impasto farm lists those that there are.`)
    await discard(link, job)
  })
}
