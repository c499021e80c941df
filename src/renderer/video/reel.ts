/** What the engine finds in the clip: its frames' times and its cuts. And the range between its in and out points. */
import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import { clamp } from '../../engine/imaging/image'
import type { Timing } from '../../shared/api'
import { CLIP, type Span } from '../../shared/clips'
import type { Source } from '../../shared/project'
import { untilStale } from '../jobs/following'
import { runJob } from '../link/connection'
import { useClip } from './clip'

export const useReel = defineStore('reel', () => {
  const video = useClip()
  const [timing, cuts] = [shallowRef<Timing>(), shallowRef<number[]>()]
  const [error, attempt] = [ref<string>(), ref(0)]

  async function study(source: Source, signal: AbortSignal): Promise<void> {
    const timed = await runJob({ signal }, 'timeClip', source)
    signal.throwIfAborted()
    timing.value = timed
    const found = await runJob({ signal }, 'findCuts', source)
    signal.throwIfAborted()
    cuts.value = found
  }

  watch(
    [() => video.source, () => video.isMissing, attempt],
    ([source, isMissing]) => {
      ;[timing.value, cuts.value, error.value] = [undefined, undefined, isMissing ? 'The clip is missing.' : undefined]
      if (source && !isMissing)
        untilStale((signal) => study(source, signal), { settle: (failure) => (error.value ??= failure) })
    },
    { immediate: true },
  )

  const pace = computed(() => (video.clip && video.source?.folder ? CLIP.rate.default / video.clip.settings.rate : 1))
  /** When each frame starts, and then when the last ends, in seconds. */
  const times = computed(() => timing.value?.times.map((time) => time * pace.value) ?? [0])
  /** 0 until it is known. */
  const length = computed(() => times.value.length - 1)
  const range = computed<Span>(() => ({
    start: video.clip?.range.start ?? 0,
    end: video.clip?.range.end ?? length.value,
  }))

  const within = (frame: number): number => clamp(frame, 0, Math.max(0, length.value - 1))

  /** The one that shows at this time. */
  function frameAt(seconds: number): number {
    let [low, high] = [0, length.value]
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if (times.value[middle] <= seconds + 1e-6) low = middle
      else high = middle
    }
    return low
  }

  const shotAt = (frame: number): Span => ({
    start: cuts.value?.findLast((cut) => cut <= frame) ?? 0,
    end: cuts.value?.find((cut) => cut > frame) ?? (length.value || Infinity),
  })

  /** The shots that are made from keys. */
  const keyed = computed(() => [
    ...new Map((video.clip?.keys ?? []).map(({ frame }) => [shotAt(frame).start, shotAt(frame)])).values(),
  ])

  /** A point that passes the other sends it to the clip's end. */
  function mark(point: 'in' | 'out', frame: number, label?: string): void {
    const { start, end } = range.value
    const next =
      point === 'in'
        ? { start: frame, end: frame < end ? end : length.value }
        : { start: start <= frame ? start : 0, end: frame + 1 }
    if (next.start !== start || next.end !== end)
      video.change((clip) => (clip.range = { ...next, end: next.end < length.value ? next.end : undefined }), label)
  }

  return {
    timing,
    cuts,
    error,
    times,
    length,
    range,
    keyed,
    shotAt,
    within,
    frameAt,
    mark,
    retry: () => void attempt.value++,
  }
})
