/** Exports one at a time, and beside them looks being learnt one at a time. The list is held in the window, so it outlives the engine. */
import { defineStore } from 'pinia'
import { computed, shallowReactive, shallowRef } from 'vue'
import type { Sheet } from '../../shared/api'
import { messageOf } from '../../shared/errors'
import type { Progress } from '../../shared/job'
import { fileNameOf } from '../../shared/titles'
import type { Watcher } from '../link/connection'
import { useMasks } from '../masks/masks'
import { useNotices } from '../shell/notices'

export interface Job {
  id: string
  title: string
  state: 'waiting' | 'running' | 'done' | 'failed' | 'cancelled'
  progress?: Progress
  /** The path that was written, or the reason why none was. */
  outcome?: string
  /** It then has a queue of its own, shows its progress as a picture, and can be ended early. */
  learning?: boolean
  glimpse?: Sheet
  /** What to say when it is done, if not the file's name. */
  farewell?: string
  /** Returns the outcome. */
  run(watcher: Required<Watcher>): Promise<string>
  controller?: AbortController
  finisher?: AbortController
}

export const isPending = ({ state }: Job): boolean => state === 'waiting' || state === 'running'

export const useJobs = defineStore('jobs', () => {
  const notices = useNotices()
  const list = shallowRef<Job[]>([])
  const shown = shallowRef(false)

  const queueOf = (learning?: boolean): Job[] => list.value.filter((job) => job.learning === learning)

  async function perform(job: Job): Promise<void> {
    const { signal } = (job.controller = new AbortController())
    ;[job.state, job.progress, job.finisher] = ['running', undefined, new AbortController()]
    try {
      await useMasks().stored()
      job.outcome = await job.run({
        signal,
        enough: job.finisher.signal,
        onReport(report) {
          if ('progress' in report) job.progress = report.progress
          if ('glimpse' in report) job.glimpse = report.glimpse
          if ('note' in report) notices.note(report.note)
        },
      })
      job.state = 'done'
      if (!shown.value && !queueOf(job.learning).some(isPending))
        notices.note(job.farewell ?? `Exported ${fileNameOf(job.outcome)}`)
    } catch (error) {
      ;[job.state, job.outcome] = signal.aborted ? ['cancelled', undefined] : ['failed', messageOf(error)]
      if (!signal.aborted) shown.value = true
    }
  }

  function advance(): void {
    for (const queue of [queueOf(), queueOf(true)]) {
      const next = queue.find(({ state }) => state === 'waiting')
      if (next && !queue.some(({ state }) => state === 'running')) void perform(next).then(advance)
    }
  }

  function add(title: string, run: Job['run'], more: Pick<Job, 'learning' | 'farewell'> = {}): void {
    list.value = [
      ...list.value,
      shallowReactive<Job>({ id: crypto.randomUUID(), title, run, ...more, state: 'waiting' }),
    ]
    shown.value = true
    advance()
  }

  function cancel(job: Job): void {
    if (job.state === 'waiting') job.state = 'cancelled'
    else job.controller?.abort()
  }

  function retry(job: Job): void {
    ;[job.state, job.outcome] = ['waiting', undefined]
    advance()
  }

  return {
    list,
    shown,
    pending: computed(() => list.value.filter(isPending)),
    add,
    cancel,
    retry,
    clear: () => void (list.value = list.value.filter(isPending)),
  }
})
