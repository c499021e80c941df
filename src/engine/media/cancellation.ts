/** Lets a job be cancelled while it works through a large picture. */
import { setImmediate, setTimeout } from 'node:timers/promises'
import type { Observer } from '../../shared/job'

/** Lets a cancellation arrive, and throws if one has. */
export async function checkpoint({ signal }: Observer): Promise<void> {
  await setImmediate()
  signal?.throwIfAborted()
}

/** libvips may take seconds over a print and cannot be stopped, but a cancelled job need not wait for it. */
export async function unlessCancelled<Result extends object>(
  work: Promise<Result>,
  { signal }: Observer,
): Promise<Result> {
  for (;;) {
    const result = await Promise.race([work, setTimeout(100, undefined, { ref: false })])
    signal?.throwIfAborted()
    if (result) return result
  }
}
