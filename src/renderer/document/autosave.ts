/** Keeps the engine's copy of the open project up to date, and says when that fails. */
import { useEventListener, useThrottleFn, useTimeoutFn, watchDebounced } from '@vueuse/core'
import pLimit from 'p-limit'
import { defineStore } from 'pinia'
import { ref } from 'vue'
import type { Work } from '../../shared/api'
import { messageOf } from '../../shared/errors'
import { masksOf } from '../../shared/layers'
import { useJobs } from '../jobs/jobs'
import { engine } from '../link/connection'
import { useMasks } from '../masks/masks'
import { useDocument } from './document'

const MILLISECONDS = { debounce: 400, maxWait: 2000, retry: 3000, tidy: 60_000 }

export const useAutosave = defineStore('autosave', () => {
  const [document, masks, jobs] = [useDocument(), useMasks(), useJobs()]
  /** Why the last one failed. It is tried again until it succeeds. */
  const fault = ref<string>()
  const retry = useTimeoutFn(() => void flush(), MILLISECONDS.retry, { immediate: false })
  let kept: Work | undefined

  /** Lets the engine drop what no step of the history needs. A job may be for a project that has been closed. */
  const tidy = useThrottleFn(async () => {
    if (jobs.pending.length > 0) return
    const versions = document.versions()
    const hashes = versions.flatMap(({ sources }) => Object.values(sources).map(({ hash }) => hash))
    await engine.tidy([...new Set(versions.flatMap(masksOf))], [...new Set(hashes)])
  }, MILLISECONDS.tidy)

  async function write(): Promise<void> {
    const { work } = document
    if (work === kept) return
    try {
      await masks.stored()
      await engine.autosave(work)
      ;[kept, fault.value] = [work, undefined]
      void tidy()
    } catch (error) {
      fault.value = messageOf(error)
      retry.start()
    }
  }

  /** One at a time, so that an older one never lands on a newer. */
  const inTurn = pLimit(1)
  const flush = (): Promise<void> => inTurn(write)

  /** From the project as it is now, which the engine has already. */
  function start(): void {
    kept = document.work
    watchDebounced(() => document.work, flush, MILLISECONDS)
    // Another tab may be about to take the work over.
    useEventListener('blur', () => void flush())
  }

  return { fault, start, flush }
})
