/**
 * Whether a job's units are still wanted. A job's run lasts from its sending until it ends, fails or is cancelled. Units
 * bear their run's id, so those of one that is over are dropped, even if the job has been sent again since.
 */
import type { Redis } from 'ioredis'
import { Failure, type Message } from './messages'
import { PREFIX } from './roster'
import { newId } from './store'

export type Run = Pick<Message, 'job' | 'run'>

/** A run is forgotten this long after a sender or a worker last looked at it. */
const KEPT_SECONDS = 7 * 86_400

const runKey = (job: string): string => `${PREFIX}:run:${job}`
const failureKey = (run: string): string => `${PREFIX}:failure:${run}`

/** The job's run, which is begun if it has none. */
export async function joinRun(redis: Redis, job: string): Promise<Run> {
  await redis.set(runKey(job), newId(), 'EX', KEPT_SECONDS, 'NX')
  return { job, run: String(await redis.get(runKey(job))) }
}

export async function stateOf(redis: Redis, { job, run }: Run): Promise<'wanted' | 'over' | Failure> {
  const [current, failure] = await Promise.all([
    redis.getex(runKey(job), 'EX', KEPT_SECONDS),
    redis.get(failureKey(run)),
  ])
  if (current !== run) return 'over'
  return failure === null ? 'wanted' : Failure.parse(JSON.parse(failure))
}

/** The first failure is the one that is kept. */
export async function failRun(redis: Redis, { run }: Run, failure: Failure): Promise<void> {
  await redis.set(failureKey(run), JSON.stringify(failure), 'EX', KEPT_SECONDS, 'NX')
}

export async function endRun(redis: Redis, job: string): Promise<void> {
  const run = await redis.getdel(runKey(job))
  if (run !== null) await redis.del(failureKey(run))
}
