/** Work that the user waits for, in sight and with a way out. */
import { reactive, shallowRef } from 'vue'
import type { Progress } from '../../shared/job'
import type { Watcher } from '../link/connection'
import { useMasks } from '../masks/masks'
import { useNotices } from '../shell/notices'

export type Waiter = Required<Omit<Watcher, 'enough'>>

export interface Task {
  /** Set while it runs. */
  readonly words?: string
  readonly progress?: Progress
  /** Cancels the work before. What is cancelled ends quietly, and what fails is thrown. */
  run(words: string, work: (watcher: Waiter) => Promise<unknown>): Promise<void>
  cancel(): void
}

export function useTask(): Task {
  const [words, progress] = [shallowRef<string>(), shallowRef<Progress>()]
  let current: AbortController | undefined

  function cancel(): void {
    current?.abort()
    ;[words.value, progress.value] = [undefined, undefined]
  }

  const run: Task['run'] = async (given, work) => {
    cancel()
    const { signal } = (current = new AbortController())
    words.value = given
    try {
      await useMasks().stored()
      await work({
        signal,
        onReport(report) {
          if ('progress' in report) progress.value = report.progress
          if ('note' in report) useNotices().note(report.note)
        },
      })
    } catch (error) {
      if (!signal.aborted) throw error
    } finally {
      if (!signal.aborted) cancel()
    }
  }
  return reactive({ words, progress, run, cancel })
}
