/** Work that follows what the user is doing: either the old is given up for the new, or it is let finish first. */
import { onWatcherCleanup } from 'vue'
import { messageOf } from '../../shared/errors'

interface Following {
  /** How long to wait first, in case another change is coming. */
  milliseconds?: number
  /** Called when it ends, unless it was given up. */
  settle?: (failure?: string) => unknown
}

/** Inside a watcher: does `work`, and gives it up when the watcher runs again. */
export function untilStale(
  work: (signal: AbortSignal) => Promise<unknown>,
  { milliseconds, settle }: Following = {},
): void {
  const controller = new AbortController()
  const end = (failure?: string): unknown => controller.signal.aborted || settle?.(failure)
  const start = (): void =>
    void work(controller.signal).then(
      () => end(),
      (reason) => end(messageOf(reason)),
    )
  const timer = milliseconds ? setTimeout(start, milliseconds) : void start()
  onWatcherCleanup(() => {
    clearTimeout(timer)
    controller.abort()
  })
}

/**
 * Runs `work` whenever it is asked to, but one at a time: all that is asked meanwhile becomes one more run. Cancelling
 * each run for the next would show nothing until a drag ended.
 */
export function followLatest(work: () => Promise<void>): () => void {
  let state: 'idle' | 'running' | 'behind' = 'idle'
  const request = (): void => {
    if (state !== 'idle') return void (state = 'behind')
    state = 'running'
    void work().finally(() => {
      const isBehind = state === 'behind'
      state = 'idle'
      if (isBehind) request()
    })
  }
  return request
}
