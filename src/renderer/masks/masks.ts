/** Painted masks by their ids. A mask never changes: each stroke makes another, which is all that undo needs. */
import { LRUCache } from 'lru-cache'
import { defineStore } from 'pinia'
import { shallowRef, triggerRef } from 'vue'
import type { Coverage } from '../../shared/api'
import { engine } from '../link/connection'

const MEMORY_BYTES = 400e6

export const useMasks = defineStore('masks', () => {
  const cache = shallowRef(
    new LRUCache<string, Coverage>({ maxSize: MEMORY_BYTES, sizeCalculation: ({ samples }) => samples.length }),
  )
  const loading = new Map<string, Promise<Coverage>>()
  /** Those that the engine does not have yet. One that fails is held here, and sent again before it is next needed. */
  const unsent = new Map<string, { coverage: Coverage; sending?: Promise<void> }>()

  async function stored(): Promise<void> {
    await Promise.all(
      Array.from(unsent, ([id, entry]) => {
        const send = (): Promise<void> => engine.keepMask(id, entry.coverage).then(() => void unsent.delete(id))
        return (entry.sending ??= send().finally(() => (entry.sending = undefined)))
      }),
    )
  }

  function keep(coverage: Coverage): string {
    const id = crypto.randomUUID()
    cache.value.set(id, coverage)
    unsent.set(id, { coverage })
    void stored()
    return id
  }

  const held = (id: string): Coverage | undefined => cache.value.get(id) ?? unsent.get(id)?.coverage

  async function load(id: string): Promise<Coverage> {
    const fetch = async (): Promise<Coverage> => {
      const coverage = await engine.loadMask(id)
      cache.value.set(id, coverage)
      triggerRef(cache)
      return coverage
    }
    if (!held(id) && !loading.has(id))
      loading.set(
        id,
        fetch().finally(() => loading.delete(id)),
      )
    return held(id) ?? (loading.get(id) as Promise<Coverage>)
  }

  /** Undefined until it has loaded, when whatever asked is run again. */
  function peek(id: string): Coverage | undefined {
    if (!held(id) && !loading.has(id)) void load(id)
    return held(id)
  }

  return { keep, load, peek, stored }
})
