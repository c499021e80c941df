/** The playhead, and the clock that moves it. It waits for frames that are not at hand, and never skips for them. */
import { useDocumentVisibility, useRafFn, watchDebounced } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, markRaw, ref, shallowRef, watch } from 'vue'
import { CLIP_ASPECTS, SOUND, type ClipAspect, type Span } from '../../shared/clips'
import { useClip } from './clip'
import { useReel } from './reel'
import { hush, sound, soundAt } from './sound'
import { useTrack, type Track } from './track'

export const usePlayer = defineStore('player', () => {
  const [video, reel] = [useClip(), useReel()]
  const frame = ref(video.clip?.frame ?? 0)
  /** What the pane beside the result shows, and whether there is one. */
  const [chosen, paired] = [ref<ClipAspect>('source'), ref(true)]
  const aspect = computed(() => (paired.value ? chosen.value : 'source'))
  const trackOf = (own: ClipAspect): Track =>
    useTrack(
      own,
      () => frame.value,
      () => own === 'source' || own === aspect.value,
    )
  const tracks = Object.fromEntries(CLIP_ASPECTS.map((own) => [own, trackOf(own)])) as Record<ClipAspect, Track>
  const isReady = computed(() => Boolean(tracks.source.at(frame.value) && tracks[aspect.value].at(frame.value)))

  /** What is being played, over and over. */
  const loop = shallowRef<Span>()
  let clock = 0

  const muted = ref(false)
  const audible = computed(() => (reel.timing?.hasSound && !muted.value ? video.source : undefined))
  // The sound under the playhead is fetched before it is wanted.
  watchDebounced(
    [audible, frame],
    ([source]) => source && soundAt(source, Math.floor(reel.times[frame.value] / SOUND.seconds)),
    { debounce: 500 },
  )

  const ticker = useRafFn(
    ({ delta }) => {
      if (!loop.value || !isReady.value) return hush()
      const [from, to] = [reel.times[loop.value.start], reel.times[loop.value.end]]
      clock += delta / 1000
      if (clock >= to) clock = from
      // A clock that is a rounding error short of the end is still on the last frame.
      frame.value = Math.min(reel.frameAt(clock), loop.value.end - 1)
      if (audible.value) sound(audible.value, clock)
      else hush()
    },
    { immediate: false },
  )

  function pause(): void {
    loop.value = undefined
    ticker.pause()
    hush()
  }

  function seek(to: number): void {
    pause()
    if (reel.length > 0) frame.value = reel.within(to)
    else if (reel.error) frame.value = video.clip?.frame ?? 0
  }

  function play(span = reel.range): void {
    if (reel.length === 0) return
    if (frame.value < span.start || frame.value >= span.end - 1) frame.value = span.start
    ;[clock, loop.value] = [reel.times[frame.value], span]
    ticker.resume()
  }

  // The frame that masks are painted on comes into sight when it changes, by an undo too.
  const anchor = computed(() => video.clip && `${video.clip.photo.id} ${video.clip.frame}`)
  let seen = anchor.value
  watch(anchor, (now) => {
    if (now && now !== seen) [seen, frame.value] = [now, video.clip?.frame ?? 0]
    pause()
  })
  // A hidden page gets no ticks, and its sound would run on alone.
  watch(useDocumentVisibility(), pause)
  watch([() => reel.length, () => reel.error], () => seek(frame.value))
  watch([() => reel.range.start, () => reel.range.end], () => loop.value && play())

  return {
    frame,
    chosen,
    paired,
    muted,
    aspect,
    tracks: markRaw(tracks),
    isReady,
    playing: computed(() => loop.value !== undefined),
    seek,
    play,
    pause,
    toggle: () => (loop.value ? pause() : play()),
  }
})
