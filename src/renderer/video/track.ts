/** One aspect of the clip's frames, fetched around the playhead ahead of need, so that scrubbing waits for nothing. */
import { LRUCache } from 'lru-cache'
import { computed, shallowRef, triggerRef, watch } from 'vue'
import type { Jpeg } from '../../shared/api'
import { CHUNK, chunkAt, type ClipAspect, type Span } from '../../shared/clips'
import { untilStale } from '../jobs/following'
import { runJob } from '../link/connection'
import { useClip } from './clip'
import { useReel } from './reel'

export interface Track {
  at(frame: number): Jpeg | undefined
  /** The nearest frame that is at hand. */
  nearest(frame: number): number | undefined
}

/** In chunks: those that come before all else, and those that are fetched on either side. More than that are kept. */
const [URGENT, REACH, KEPT] = [2, 32, 96]
/** Single frames spread over a long clip. They stand in wherever its chunks are not at hand. */
const POSTERS = 48
const LONG_CLIP = 512

const keyOf = ({ start, end }: Span): string => `${start} ${end}`

/** Motion is slow to find, so it is fetched only a little way ahead, and only while it is `needed`. */
export function useTrack(aspect: ClipAspect, playhead: () => number, needed: () => boolean): Track {
  const [video, reel] = [useClip(), useReel()]
  const held = shallowRef(new LRUCache<string, { start: number; frames: Jpeg[] }>({ max: KEPT }))
  const posters = shallowRef(new Map<number, Jpeg>())
  watch(
    () => video.source?.hash,
    () => ([held.value, posters.value] = [new LRUCache({ max: KEPT }), new Map<number, Jpeg>()]),
    { flush: 'sync' },
  )

  const chunkOf = (frame: number): Span => chunkAt(frame, aspect, reel.length)
  const at = (frame: number): Jpeg | undefined =>
    held.value.get(keyOf(chunkOf(frame)))?.frames[frame % CHUNK[aspect]] ?? posters.value.get(frame)

  function nearest(frame: number): number | undefined {
    if (at(frame)) return frame
    const ends = [...held.value.values()].flatMap(({ start, frames }) => [start, start + frames.length - 1])
    return [...ends, ...posters.value.keys()].sort((a, b) => Math.abs(a - frame) - Math.abs(b - frame)).at(0)
  }

  function* wishes(): Generator<Span & { isPoster?: true }> {
    const [here, { length }] = [playhead(), reel]
    const around = (steps: number[]): Span[] =>
      steps
        .map((step) => here + step * CHUNK[aspect])
        .filter((frame) => frame >= 0 && frame - (frame % CHUNK[aspect]) < length)
        .map(chunkOf)
    const ahead = Array.from({ length: REACH }, (_, step) => step)
    yield* around(ahead.slice(0, aspect === 'source' ? URGENT : 4 * URGENT))
    if (aspect !== 'source') return
    for (let poster = 0; length > LONG_CLIP && poster < POSTERS; poster++) {
      // In an order that covers the clip coarsely first.
      const start = Math.floor(((((poster * 29) % POSTERS) + 0.5) * length) / POSTERS)
      yield { start, end: start + 1, isPoster: true }
    }
    yield* around(ahead.flatMap((step) => [step, -step]))
  }

  /** The same object for as long as it is the same wish, so that its job is let finish. */
  const next = computed<(Span & { isPoster?: true }) | undefined>((last) => {
    if (!needed() || reel.length === 0 || reel.error) return undefined
    for (const wish of wishes())
      if (wish.isPoster ? !posters.value.has(wish.start) : !held.value.has(keyOf(wish)))
        return last && keyOf(last) === keyOf(wish) && last.isPoster === wish.isPoster ? last : wish
    return undefined
  })

  watch(
    next,
    (wish) => {
      const { source } = video
      if (!wish || !source) return
      const fetch = async (signal: AbortSignal): Promise<void> => {
        const frames = await runJob({ signal }, 'viewFrames', source, aspect, wish)
        signal.throwIfAborted()
        if (wish.isPoster) posters.value.set(wish.start, frames[0])
        else held.value.set(keyOf(wish), { start: wish.start, frames })
        triggerRef(wish.isPoster ? posters : held)
      }
      untilStale(fetch, { settle: (failure) => (reel.error ??= failure) })
    },
    { immediate: true },
  )

  return { at, nearest }
}
