/** The part of the clip that the timeline shows, and where each frame lies along it. */
import { defineStore } from 'pinia'
import { computed, ref, watch } from 'vue'
import { clamp } from '../../engine/imaging/image'
import type { Span } from '../../shared/clips'
import { usePlayer } from './player'
import { useReel } from './reel'

const FEWEST_FRAMES = 12
const STEP_SECONDS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600]
const LABEL_PIXELS = 72

/** Such as 1:05.20. */
export function timeInWords(seconds: number, decimals = 2): string {
  const rounded = Number(seconds.toFixed(decimals))
  return `${Math.floor(rounded / 60)}:${(rounded % 60).toFixed(decimals).replace(/^\d(?!\d)/, '0$&')}`
}

export const useRuler = defineStore('ruler', () => {
  const [reel, player] = [useReel(), usePlayer()]
  /** The timeline's, in pixels. */
  const width = ref(0)
  const [left, wanted] = [ref(0), ref(Infinity)]
  /** In frames, which need not be whole. */
  const count = computed(() => Math.max(1, Math.min(wanted.value, reel.length)))
  const start = computed(() => clamp(left.value, 0, Math.max(0, reel.length - count.value)))

  const shareOf = (frame: number): number => (frame - start.value) / count.value
  const frameAt = (share: number): number => start.value + share * count.value

  /** Keeps `anchor` where it is. */
  function zoom(by: number, anchor: number): void {
    const [share, next] = [shareOf(anchor), clamp(count.value / by, Math.min(FEWEST_FRAMES, reel.length), reel.length)]
    ;[wanted.value, left.value] = [next, anchor - share * next]
  }

  watch(
    () => reel.length,
    () => (wanted.value = Infinity),
  )
  watch(
    () => player.frame,
    (frame) => {
      if (frame < start.value) left.value = frame
      else if (shareOf(frame + 1) > 1) left.value = player.playing ? frame : frame + 1 - count.value
    },
  )

  const ticks = computed(() => {
    const [from, to] = [Math.floor, Math.ceil].map(
      (round, side) => reel.times[Math.min(reel.length, round(frameAt(side)))],
    )
    const step = STEP_SECONDS.find((seconds) => (seconds * width.value) / (to - from) >= LABEL_PIXELS)
    if (!step || reel.length === 0) return []
    return Array.from({ length: Math.ceil(to / step) - Math.ceil(from / step) }, (_, index) => {
      const seconds = (Math.ceil(from / step) + index) * step
      const frame = reel.frameAt(seconds)
      const part = (seconds - reel.times[frame]) / (reel.times[frame + 1] - reel.times[frame])
      return { frame: frame + part, words: timeInWords(seconds, step < 1 ? 1 : 0) }
    }).filter(({ frame }) => (1 - shareOf(frame)) * width.value > 0.6 * LABEL_PIXELS)
  })

  return {
    width,
    start,
    count,
    ticks,
    zoomed: computed(() => count.value < reel.length),
    frameAt,
    zoom,
    pan: (share: number) => void (left.value = frameAt(share)),
    sees: (frame: number) => shareOf(frame + 1) > 0 && shareOf(frame) < 1,
    at: (frame: number) => ({ left: `${100 * shareOf(frame)}%` }),
    over(span: Span) {
      const [from, to] = [span.start, span.end].map((frame) => clamp(100 * shareOf(frame), 0, 100))
      return { left: `${from}%`, width: `${to - from}%` }
    },
  }
})
