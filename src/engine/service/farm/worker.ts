/** A farm's worker: takes units from the queue until it is told to leave. */
import { setMaxListeners } from 'node:events'
import { setTimeout } from 'node:timers/promises'
import { Worker, type Job } from 'bullmq'
import { version } from '../../../../package.json'
import { InputError } from '../../../shared/errors'
import type { Farm, WorkerSettings } from '../../../shared/farm'
import { usableCores } from '../../nn/threads'
import { handsFor } from '../video/crew'
import { Hand } from './hand'
import { TRIES } from './messages'
import { connectionNameOf, listWorkers, PREFIX, queueNameOf } from './roster'
import { connect, serverAt } from './server'
import { takeUnit } from './shift'
import { openStore } from './store'

/** A worker cannot know what it will be sent, so its memory is shared out as for frames of this size. */
const USUAL_FRAME = { width: 1920, height: 1080 }
/** How long a worker that is leaving waits to hand its units back. Otherwise their locks lapse. */
const LEAVING_SECONDS = 5

/** Resolves once it listens, to a function that hands back its units and ends it. */
export async function startWorker(
  farm: Farm,
  settings: WorkerSettings,
  log: (line: string) => void,
): Promise<() => Promise<void>> {
  const { threads = usableCores(), units = handsFor(USUAL_FRAME, threads), lockTime } = settings
  if (units > threads) throw new InputError(`Each unit needs a thread, so --units can be at most ${threads}.`)
  const [server, store] = [serverAt(farm.queue), await openStore(farm.store)]
  const redis = await connect(server, { connectionName: connectionNameOf(store, units) })
  const stranger = (await listWorkers(redis, store)).find(({ fault }) => fault)

  // The first ones take the threads that are left over.
  const hands = Array.from(
    { length: units },
    (_, index) => new Hand(store, { ...settings, threads: Math.ceil((threads - index) / units) }),
  )
  const [free, leaving] = [[...hands], new AbortController()]
  setMaxListeners(units, leaving.signal)
  const take = async (unit: Job): Promise<void> => {
    const hand = free.pop() as Hand
    await takeUnit({ redis, store, log, leaving: leaving.signal }, hand, unit).finally(() => free.push(hand))
  }
  const worker = new Worker(queueNameOf(store), take, {
    connection: { ...server.options, retryStrategy: () => 1000, disconnectTimeout: 0 },
    prefix: PREFIX,
    concurrency: units,
    lockDuration: Math.round(1000 * lockTime),
    stalledInterval: Math.round(500 * lockTime),
    // One more than is tried, so that a worker gets the unit to give it up and say why.
    maxStalledCount: TRIES,
    runRetryDelay: 1000,
  })

  // While the server is away, each attempt to reach it is an error.
  let isAway = false
  worker.on('error', ({ message }) => redis.status === 'ready' && message && log(message))
  redis.on('reconnecting', () => {
    if (!isAway) log(`Lost the queue at ${server.name}, and will keep trying it`)
    isAway = true
  })
  redis.on('ready', () => {
    isAway = false
    log('Reached the queue again')
  })
  await worker.waitUntilReady()
  log(`Impasto ${version} is taking work from ${server.name} (threads: ${threads}, units at once: ${units})`)
  if (stranger) log(`The worker on ${stranger.host} ${stranger.fault}, so the two take different jobs`)

  return async () => {
    const closing = worker.close()
    leaving.abort()
    await Promise.race([closing, setTimeout(1000 * LEAVING_SECONDS, undefined, { ref: false })])
    await Promise.all(hands.map((hand) => hand.rest()))
    redis.disconnect()
  }
}
