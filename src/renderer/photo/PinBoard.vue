<!-- One end of a warp's matches and pins, over its picture. A match that is dragged becomes a pin. -->
<script setup lang="ts">
import { useMagicKeys } from '@vueuse/core'
import { computed, ref, useTemplateRef } from 'vue'
import type { Shapes } from '../../shared/api'
import { MOST_PINS } from '../../shared/layers'
import { distance, type Pin, type Place } from '../../shared/warp'
import { holdKeys } from '../canvas/keys'
import { useDocument } from '../document/document'
import { usePainting } from '../masks/painting'
import { ARROWS } from '../ui/arrows'
import { changePins, pinAt, withinFrame, type End } from './pins'

/** A match this near to a pin, in frames, is outranked by it. */
const OUTRANKED = 0.03
const NUDGE = 0.004

const { end, pins, shapes } = defineProps<{ end: End; pins: Pin[]; shapes?: Shapes }>()
/** The match or pin under the pointer on either picture. */
const pointed = defineModel<Pin | number>('pointed')
const [document, painting, board, { space }] = [useDocument(), usePainting(), useTemplateRef('board'), useMagicKeys()]
const held = ref<{ index: number; offset: Place; label: string }>()

const matches = computed(() =>
  (shapes?.matches ?? []).filter((match) => pins.every((pin) => distance(pin.onPhoto, match.onPhoto) > OUTRANKED)),
)
const styleOf = ({ [end]: { x, y } }: Pin): Record<string, string> => ({ left: `${100 * x}%`, top: `${100 * y}%` })
/** A pair has one colour on both pictures, by where it lies on the photo. */
const colourOf = ({ onPhoto: { x, y } }: Pin): string =>
  `oklch(0.8 0.17 ${Math.atan2(y - 0.5, x - 0.5) + 4 * Math.hypot(x - 0.5, y - 0.5)}rad)`

function placeOf({ clientX, clientY }: PointerEvent): Place {
  const { left, top, width, height } = (board.value as HTMLElement).getBoundingClientRect()
  return { x: (clientX - left) / width, y: (clientY - top) / height }
}

const remove = (index: number): void => changePins((all) => all.splice(index, 1), 'Delete pin')

/** Takes hold of a pin by its index, or of a new one. */
function press(event: PointerEvent, target?: Pin | number): void {
  if (event.button !== 0 || space.value) return
  event.stopPropagation()
  if (event.altKey) return void (typeof target === 'number' && remove(target))
  const place = placeOf(event)
  if (typeof target !== 'number' && pins.length >= MOST_PINS) return
  const known = [...pins, ...matches.value]
  const pin =
    typeof target === 'number'
      ? pins[target]
      : (target ?? pinAt(end, withinFrame(place), known, shapes?.flipped ?? false))
  const [index, label] = typeof target === 'number' ? [target, 'Move pin'] : [pins.length, 'Add pin']
  if (index === pins.length) changePins((all) => all.push(pin))
  held.value = { index, label, offset: { x: pin[end].x - place.x, y: pin[end].y - place.y } }
  pointed.value = index
  board.value?.setPointerCapture(event.pointerId)
}

function drag(event: PointerEvent): void {
  if (!held.value) return
  const [{ index, offset }, { x, y }] = [held.value, placeOf(event)]
  changePins((all) => (all[index] = { ...all[index], [end]: withinFrame({ x: x + offset.x, y: y + offset.y }) }))
}

function release(keep: boolean): void {
  if (held.value && keep) document.commit(held.value.label)
  else if (held.value) document.rollback()
  ;[held.value, pointed.value] = [undefined, undefined]
}

function type(event: KeyboardEvent, index: number): void {
  const [step, { x, y }] = [NUDGE * (event.shiftKey ? 10 : 1), pins[index][end]]
  if (event.key in ARROWS) {
    const place = withinFrame({ x: x + step * ARROWS[event.key][0], y: y + step * ARROWS[event.key][1] })
    changePins((all) => (all[index] = { ...all[index], [end]: place }), 'Move pin')
  } else if (event.key === 'Delete' || event.key === 'Backspace') remove(index)
  else return
  event.stopPropagation()
}

holdKeys(
  () => held.value !== undefined,
  () => release(false),
)
</script>

<template>
  <div
    ref="board"
    class="board"
    :class="{ idle: painting.toolName !== 'pin' }"
    @pointerdown="press($event)"
    @pointermove="drag"
    @pointerup="release(true)"
    @pointercancel="release(false)"
  >
    <span
      v-for="(match, index) in matches"
      :key="index"
      class="match"
      :class="{ pointed: pointed === match }"
      :style="[styleOf(match), { '--colour': colourOf(match) }]"
      @pointerdown="press($event, match)"
      @pointerenter="pointed = match"
      @pointerleave="held || (pointed = undefined)"
    />
    <button
      v-for="(pin, index) in pins"
      :key="index"
      class="pin figures"
      :class="{ pointed: pointed === index }"
      :style="styleOf(pin)"
      :aria-label="`Pin ${index + 1} on the ${end === 'onPhoto' ? 'photo' : 'exemplar'}`"
      @pointerdown="press($event, index)"
      @pointerenter="pointed = index"
      @pointerleave="held || (pointed = undefined)"
      @keydown="type($event, index)"
    >
      {{ index + 1 }}
    </button>
  </div>
</template>

<style scoped>
.board {
  position: absolute;
  inset: 0;
  cursor: crosshair;
  &.idle {
    opacity: 0.6;
    pointer-events: none;
  }
}
.match,
.pin {
  position: absolute;
  translate: -50% -50%;
  border-radius: 50%;
  cursor: move;
  transition: scale 0.1s;
}
.match {
  width: 16px;
  height: 16px;
  background: radial-gradient(circle, var(--colour) 3.5px, #000b 4px 5px, transparent 5.5px);
  &.pointed {
    scale: 1.8;
  }
}
.pin {
  width: 20px;
  height: 20px;
  border: 1.5px solid #fff;
  box-shadow: 0 0 0 1px #000a;
  background: var(--accent);
  color: #000;
  font-size: 10px;
  text-align: center;
  font-weight: 700;
  &.pointed {
    scale: 1.25;
  }
}
</style>
