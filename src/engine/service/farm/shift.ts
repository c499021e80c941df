/** What a worker does with one message: runs it while it is wanted, and ends its job when it cannot be done. */
import { hostname } from 'node:os'
import { UnrecoverableError, WaitingError, type Job } from 'bullmq'
import type { Redis } from 'ioredis'
import { InputError, messageOf } from '../../../shared/errors'
import { duration } from '../../../shared/titles'
import type { Hand } from './hand'
import { jobExists, removeJob } from './jobs'
import { LONGEST_CAUSE, Message, TRIES } from './messages'
import { failRun, stateOf } from './runs'
import type { Store } from './store'

export interface Shift {
  redis: Redis
  store: Store
  log: (line: string) => void
  /** Aborted when the worker is told to leave. */
  leaving: AbortSignal
}

/** How often a worker reports its progress, and asks whether to go on. */
const BEAT_MILLISECONDS = 1000

/** Gives the unit to the hand, and stops the hand if the unit is no longer wanted or the worker is leaving. */
async function watch({ redis, leaving }: Shift, hand: Hand, unit: Job, message: Message): Promise<void> {
  const stopping = new AbortController()
  const stop = (): void => stopping.abort()
  let beating = false
  const beat = async (): Promise<void> => {
    if ((await stateOf(redis, message)) !== 'wanted') stop()
    else if (hand.done !== unit.progress) await unit.updateProgress(hand.done)
  }
  // While the server is away the work goes on, and one beat waits for it.
  const timer = setInterval(() => {
    if (beating) return
    beating = true
    void Promise.allSettled([beat()]).then(() => (beating = false))
  }, BEAT_MILLISECONDS)
  leaving.addEventListener('abort', stop)
  try {
    leaving.throwIfAborted()
    await hand.perform(message, stopping.signal)
  } finally {
    clearInterval(timer)
    leaving.removeEventListener('abort', stop)
  }
}

/** What it throws tells BullMQ whether to try the unit again. */
export async function takeUnit(shift: Shift, hand: Hand, unit: Job): Promise<void> {
  const [{ redis, store, log, leaving }, { data: message }] = [shift, Message.safeParse(unit.data)]
  if (!message) {
    log('Refused a message that is not a unit of work')
    throw new UnrecoverableError('Not a unit of work')
  }
  const isWanted = async (): Promise<boolean> => (await stateOf(redis, message)) === 'wanted'
  if (!(await isWanted())) return
  const [{ job, name }, began] = [message, performance.now()]
  const [title, tried] = [`${name} of job ${job}`, unit.attemptsMade + unit.stalledCounter]
  try {
    if (tried >= TRIES) throw new Error('The worker that had it died, or lost touch with the queue.')
    log(`Began ${title}`)
    await watch(shift, hand, unit, message)
    log(`Finished ${title} (${duration((performance.now() - began) / 1000)})`)
  } catch (error) {
    if (leaving.aborted) {
      await unit.moveToWait(unit.token)
      log(`Handed back ${title}`)
      throw new WaitingError()
    }
    if (!(await isWanted())) return log(`Dropped ${title}, which is no longer wanted`)
    const [cause, isInput] = [messageOf(error).slice(0, LONGEST_CAUSE), error instanceof InputError]
    log(`Failed at ${title}: ${cause}`)
    if (!isInput && tried + 1 < TRIES) throw new Error(cause, { cause: error })
    // Recorded here and not left to the sender, so that the job ends even while none is attached.
    await failRun(redis, message, { name, host: hostname(), cause, isInput })
    throw new UnrecoverableError(cause)
  } finally {
    // Its last writes may have brought back a folder that was removed.
    if (!jobExists(store, job) && !(await isWanted())) await removeJob(store, job)
  }
}
