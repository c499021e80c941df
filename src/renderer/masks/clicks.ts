/** The selecting tool. Each click is one step of history, and is weighed against the clicks that made the mask so far. */
import { LRUCache } from 'lru-cache'
import pLimit from 'p-limit'
import { defineStore } from 'pinia'
import { computed, nextTick, ref } from 'vue'
import type { Click } from '../../shared/api'
import { inFrame } from '../../shared/warp'
import { runJob } from '../link/connection'
import { useNotices } from '../shell/notices'
import { useMasks } from './masks'
import type { Paintable } from './paintable'
import { usePainting } from './painting'
import type { Point } from './shapes'

export const useClicks = defineStore('clicks', () => {
  const [painting, masks, notices] = [usePainting(), useMasks(), useNotices()]
  /** By the mask that they led to, so that undo forgets a click too. */
  const history = new LRUCache<string, Click[]>({ max: 500 })
  const studying = ref(0)
  const inTurn = pLimit(1)

  /** Done ahead, while the user aims. A failure is left for the click to report. */
  async function study({ picture }: Paintable, signal: AbortSignal): Promise<void> {
    studying.value++
    await masks
      .stored()
      .then(() => runJob({ signal }, 'study', picture))
      .catch(() => {})
    studying.value--
  }

  async function select(current: () => Paintable | undefined, key: string, click: Click): Promise<void> {
    const before = current()
    if (before?.key !== key) return
    const earlier = history.get(before.mask ?? '') ?? []
    const territory = await runJob({}, 'select', before.picture, click, earlier)
    const target = current()
    if (target?.key !== key) return
    await painting.lay(target, territory, !click.adds)
    await nextTick()
    const made = current()?.mask
    if (made) history.set(made, [...earlier, click])
  }

  /** `current` gives the mask as it is by then: a click waits for those before it. */
  function click(current: () => Paintable | undefined, { x, y }: Point, reversed: boolean): void {
    const [key, adds] = [current()?.key, painting.subtracting === reversed]
    if (key === undefined || !inFrame({ x, y })) return
    inTurn(select, current, key, { x, y, adds }).catch(notices.fail)
  }

  return { studying: computed(() => studying.value > 0), study, click }
})
