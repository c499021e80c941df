<!-- The sky from above. Drag the light toward the rim to rake it across the piece. -->
<script setup lang="ts">
import { Sun } from '@lucide/vue'
import { computed } from 'vue'
import type { Point } from '../masks/shapes'
import { ARROWS } from '../ui/arrows'

const light = defineModel<Point>({ required: true })
const STEP = 0.1
const bearing = computed(() => Math.round((Math.atan2(light.value.x, -light.value.y) * 180) / Math.PI + 360) % 360)

function set(x: number, y: number): void {
  const beyond = Math.max(1, Math.hypot(x, y))
  light.value = { x: x / beyond, y: y / beyond }
}

function drag(event: PointerEvent): void {
  const dial = event.currentTarget as HTMLElement
  if (event.type === 'pointerdown') dial.setPointerCapture(event.pointerId)
  const { left, top, width } = dial.getBoundingClientRect()
  if (dial.hasPointerCapture(event.pointerId))
    set((2.6 * (event.clientX - left)) / width - 1.3, (2.6 * (event.clientY - top)) / width - 1.3)
}

function nudge({ key }: KeyboardEvent): void {
  if (key in ARROWS) set(light.value.x + STEP * ARROWS[key][0], light.value.y + STEP * ARROWS[key][1])
}
</script>

<template>
  <div
    class="dial"
    role="slider"
    tabindex="0"
    aria-label="Light"
    title="Drag the light toward the rim to rake it across the piece"
    :aria-valuenow="bearing"
    aria-valuemax="360"
    :aria-valuetext="`from ${bearing} degrees`"
    @pointerdown="drag"
    @pointermove="drag"
    @keydown="nudge"
  >
    <Sun :style="{ left: `${50 + 38 * light.x}%`, top: `${50 + 38 * light.y}%` }" />
  </div>
</template>

<style scoped>
.dial {
  width: 72px;
  height: 72px;
  border: 1px solid var(--hover);
  border-radius: 50%;
  background: radial-gradient(#333d, #1c1c1cdd 70%);
  cursor: grab;
  touch-action: none;
  & svg {
    position: absolute;
    translate: -50% -50%;
    color: var(--accent);
  }
}
</style>
