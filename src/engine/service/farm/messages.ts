/** What senders and workers tell each other through Redis. Each side validates what it reads. */
import { z } from 'zod'
import { Id } from './store'

/** How often a unit is begun before its job is given up. */
export const TRIES = 3

/** A unit, for a worker. Its `task` is checked against the job's order, in the process that runs it. */
export const Message = z.object({
  job: Id,
  run: Id,
  /** Unique within the job. */
  name: z.string().regex(/^\w[\w.-]{0,99}$/),
  task: z.unknown(),
})
export type Message = z.infer<typeof Message>

/** The share of a unit that is done. */
export const Share = z.number().min(0).max(1).catch(0)

export const LONGEST_CAUSE = 2000

/** Why a unit was given up. */
export const Failure = z.object({
  name: z.string(),
  host: z.string(),
  cause: z.string().max(LONGEST_CAUSE),
  /** Whether the fault is in the sender's input, so that another try would be no use. */
  isInput: z.boolean(),
})
export type Failure = z.infer<typeof Failure>
