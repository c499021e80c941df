/** Results away from the layers' own frame: drafts of short ranges, and of the one frame on which the playhead rests. */
import { LRUCache } from 'lru-cache'
import { defineStore } from 'pinia'
import { computed, ref, shallowRef, triggerRef, watch } from 'vue'
import type { Jpeg } from '../../shared/api'
import { clipFault, holds, MOST_DRAFT_FRAMES, type Span } from '../../shared/clips'
import type { ClipScene } from '../../shared/project'
import { untilStale } from '../jobs/following'
import { useTask } from '../jobs/task'
import { runJob } from '../link/connection'
import { useMasks } from '../masks/masks'
import { useClip } from './clip'
import { usePlayer } from './player'
import { useReel } from './reel'

const DRAFT_SECONDS = 2
const REST_MILLISECONDS = 150
const [MOST_DRAFTS, MOST_STILLS] = [16, 200]

interface Draft extends Span {
  recipe: string
  frames: Jpeg[]
}

export const useDrafts = defineStore('drafts', () => {
  const [video, reel, player, task] = [useClip(), useReel(), usePlayer(), useTask()]
  /** Those of other recipes are kept too, for an undo to bring back. */
  const all = shallowRef<Draft[]>([])
  const stills = shallowRef(new LRUCache<string, Jpeg>({ max: MOST_STILLS }))
  const [making, failure] = [shallowRef<Omit<Draft, 'frames'>>(), ref<string>()]

  const current = computed(() => all.value.filter(({ recipe }) => recipe === video.recipe))
  const isBare = computed(() => !video.scene || clipFault(video.scene.clip) !== undefined)
  const isKey = (frame: number): boolean => video.clip?.keys.some((key) => key.frame === frame) ?? false
  const isKeyed = (frame: number): boolean => reel.keyed.some((shot) => holds(shot, frame))

  function rendered(frame: number): Jpeg | undefined {
    const draft = current.value.findLast((each) => holds(each, frame))
    return draft?.frames[frame - draft.start]
  }
  const still = (frame: number): Jpeg | undefined => stills.value.get(`${frame} ${video.recipe}`)

  /** From the in point to the out point if that is short, and otherwise a little from the playhead on. */
  const span = computed<Span>(() => {
    const { range, times, length } = reel
    if (range.end - range.start < length && range.end - range.start <= MOST_DRAFT_FRAMES) return range
    const count = Math.min(MOST_DRAFT_FRAMES, Math.ceil((DRAFT_SECONDS * length) / times[length]))
    const bounds = holds(range, player.frame) ? range : { start: 0, end: length }
    const end = Math.min(player.frame + count, bounds.end)
    return { start: Math.max(bounds.start, end - count), end }
  })

  function make(): Promise<void> {
    const [{ scene, recipe }, wanted, from] = [video, span.value, player.frame]
    making.value = { ...wanted, recipe }
    return task.run(`Drafting frames ${wanted.start}–${wanted.end - 1}`, async (watcher) => {
      const known = current.value.some(({ start, end }) => start <= wanted.start && wanted.end <= end)
      if (!known) {
        const frames = await runJob(watcher, 'draftClip', scene as ClipScene, wanted)
        all.value = [...all.value, { ...wanted, recipe, frames }].slice(-MOST_DRAFTS)
      }
      // It is not played at a user who has gone on to something else.
      if (!watcher.signal.aborted && player.frame === from) player.play(wanted)
    })
  }
  watch(
    () => video.recipe,
    // In another workspace there is no recipe, and the draft goes on.
    (recipe) => recipe && recipe !== making.value?.recipe && task.cancel(),
  )

  /** A frame between keys cannot be made alone. */
  const lacking = computed(() => {
    const { frame, playing } = player
    const canBeMade = isKeyed(frame) ? isKey(frame) : frame !== video.clip?.frame
    return !playing && !isBare.value && reel.length > 0 && canBeMade && !rendered(frame) && !still(frame)
      ? frame
      : undefined
  })

  watch(
    [lacking, () => video.recipe],
    ([frame, recipe]) => {
      failure.value = undefined
      if (frame === undefined) return
      const scene = video.scene as ClipScene
      const draw = async (signal: AbortSignal): Promise<void> => {
        await useMasks().stored()
        stills.value.set(`${frame} ${recipe}`, await runJob({ signal }, 'draftFrame', scene, frame))
        triggerRef(stills)
      }
      untilStale(draw, { milliseconds: REST_MILLISECONDS, settle: (reason) => (failure.value = reason) })
    },
    { immediate: true },
  )

  return {
    task,
    current,
    span,
    making: computed(() => (task.words ? making.value : undefined)),
    /** Whether the playhead's frame is being drafted, and why it could not be. */
    drawing: computed(() => lacking.value !== undefined && !failure.value),
    failure,
    isBare,
    isKey,
    isKeyed,
    rendered,
    still,
    make,
  }
})
