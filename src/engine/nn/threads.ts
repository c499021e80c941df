/** How many threads this process may compute on. A farm's worker sets it for its children. */
import { availableParallelism } from 'node:os'

/** Undefined leaves each library to choose. */
export const threadLimit = (): number | undefined => Number(process.env.IMPASTO_THREADS) || undefined

export const usableCores = (): number => threadLimit() ?? availableParallelism()

/** libuv's pool counts too, since each of its threads may run a pipeline of sharp's. */
export const limitedTo = (threads: number): NodeJS.ProcessEnv => ({
  IMPASTO_THREADS: String(threads),
  UV_THREADPOOL_SIZE: String(threads),
})
