<!-- The clip from end to end: its pictures, cuts, keys and drafts, the in and out points, and the playhead. -->
<script setup lang="ts">
import { useResizeObserver } from '@vueuse/core'
import { computed, onMounted, ref, useTemplateRef } from 'vue'
import { clamp } from '../../engine/imaging/image'
import type { Clip } from '../../shared/project'
import { holdKeys } from '../canvas/keys'
import { useDocument } from '../document/document'
import { wasTabbedTo } from '../shell/reach'
import { ARROWS } from '../ui/arrows'
import { usePlayer } from './player'
import { useReel } from './reel'
import { timeInWords, useRuler } from './ruler'
import TimelineMarks from './TimelineMarks.vue'
import TimelineStrip from './TimelineStrip.vue'

type Point = 'in' | 'out'

defineProps<{ clip: Clip }>()
const [document, reel, player, ruler] = [useDocument(), useReel(), usePlayer(), useRuler()]
const [lane, scrubber] = [useTemplateRef('lane'), useTemplateRef('scrubber')]
const held = ref<Point | 'playhead'>()
useResizeObserver(lane, ([{ contentRect }]) => (ruler.width = contentRect.width))
// So that the arrows move the playhead, and not whatever was used last.
const takeFocus = (): void => scrubber.value?.focus({ focusVisible: wasTabbedTo('*') })
onMounted(takeFocus)

const points = computed(() => ({ in: reel.range.start, out: reel.range.end - 1 }))

function placeOf({ clientX }: MouseEvent): number {
  const { left, width } = (lane.value as HTMLElement).getBoundingClientRect()
  return ruler.frameAt((clientX - left) / width)
}

/** The picture follows the point, so that the user sees where it falls. */
function movePoint(point: Point, frame: number): void {
  const bounded = point === 'in' ? clamp(frame, 0, points.value.out) : clamp(frame, points.value.in, reel.length - 1)
  player.seek(bounded)
  reel.mark(point, bounded)
}

function drag(event: PointerEvent): void {
  if (held.value === 'playhead') player.seek(Math.floor(placeOf(event)))
  else if (held.value) movePoint(held.value, Math.round(placeOf(event)) - Number(held.value === 'out'))
}

function press(event: PointerEvent, part: Point | 'playhead'): void {
  if (event.button !== 0) return
  held.value = part
  lane.value?.setPointerCapture(event.pointerId)
  if (part === 'playhead') drag(event)
}

function release(keep: boolean): void {
  if (!held.value) return
  if (keep) document.commit(`Set ${held.value} point`)
  else document.rollback()
  held.value = undefined
  takeFocus()
}

function nudge(event: KeyboardEvent, point: Point): void {
  if (!ARROWS[event.key]?.[0]) return
  event.stopPropagation()
  movePoint(point, points.value[point] + ARROWS[event.key][0] * (event.shiftKey ? 10 : 1))
  document.commit(`Set ${point} point`)
}

function turn(event: WheelEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey)
    ruler.zoom(Math.exp(-clamp(event.deltaY, -25, 25) / 100), placeOf(event))
  else ruler.pan((event.deltaX + event.deltaY) / ruler.width)
}

holdKeys(
  () => held.value === 'in' || held.value === 'out',
  () => release(false),
)
</script>

<template>
  <div
    ref="lane"
    class="lane"
    @pointermove="drag"
    @pointerup="release(true)"
    @pointercancel="release(false)"
    @wheel.prevent="turn"
  >
    <div
      ref="scrubber"
      class="scrubber"
      role="slider"
      tabindex="0"
      aria-label="Playhead"
      aria-valuemin="0"
      :aria-valuemax="reel.within(Infinity)"
      :aria-valuenow="player.frame"
      :aria-valuetext="`Frame ${player.frame}, ${timeInWords(reel.times[player.frame] ?? 0)}`"
      @pointerdown="press($event, 'playhead')"
    >
      <TimelineStrip />
    </div>
    <template v-if="reel.length > 0">
      <div
        v-for="(frame, point) in points"
        v-show="ruler.sees(frame)"
        :key="point"
        class="point"
        :class="point"
        role="slider"
        tabindex="0"
        :aria-label="point === 'in' ? 'In point' : 'Out point'"
        aria-valuemin="0"
        :aria-valuemax="reel.length - 1"
        :aria-valuenow="frame"
        :style="ruler.at(frame + Number(point === 'out'))"
        @pointerdown="press($event, point)"
        @keydown="nudge($event, point)"
      />
      <TimelineMarks :clip />
      <div v-show="ruler.sees(player.frame)" class="playhead" :style="ruler.at(player.frame + 0.5)" />
    </template>
  </div>
</template>

<style scoped>
.lane {
  --ruler: 20px;
  --strip: clamp(44px, 6.5vh, 64px);
  --marks: 24px;
  position: relative;
  flex: none;
  height: calc(var(--ruler) + var(--strip) + var(--marks));
  margin: 0 20px 4px;
  touch-action: none;
}
.scrubber {
  position: absolute;
  inset: 0;
  outline: none;
  cursor: col-resize;
}
.point {
  position: absolute;
  top: var(--ruler);
  width: 10px;
  height: var(--strip);
  background: linear-gradient(var(--stage) 0 0) center / 2px 14px no-repeat var(--muted);
  outline-offset: 1px;
  cursor: ew-resize;
  &:hover {
    background-color: var(--text);
  }
  &.in {
    translate: -100%;
    border-radius: 4px 0 0 4px;
  }
  &.out {
    border-radius: 0 4px 4px 0;
  }
}
.playhead {
  position: absolute;
  top: 6px;
  bottom: calc(var(--marks) - 2px);
  width: 2px;
  translate: -50%;
  background: var(--accent);
  box-shadow: 0 0 0 1px #0007;
  pointer-events: none;
  &::before {
    content: '';
    position: absolute;
    top: -2px;
    left: -5px;
    width: 12px;
    height: 12px;
    border-radius: 3px 3px 6px 6px;
    background: var(--accent);
  }
}
.scrubber:focus-visible ~ .playhead::before {
  outline: 2px solid var(--text);
  outline-offset: 1px;
}
</style>
