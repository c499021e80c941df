<script setup lang="ts">
import { ChevronsLeftRight } from '@lucide/vue'
import { clamp } from '../../engine/imaging/image'

const split = defineModel<number>({ required: true })
const set = (share: number): void => void (split.value = clamp(share, 0, 1))

function drag(event: PointerEvent): void {
  const handle = event.currentTarget as HTMLElement
  if (event.type === 'pointerdown') handle.setPointerCapture(event.pointerId)
  const { left, width } = (handle.parentElement as HTMLElement).getBoundingClientRect()
  if (handle.hasPointerCapture(event.pointerId)) set((event.clientX - left) / width)
}
</script>

<template>
  <div
    class="split"
    role="slider"
    tabindex="0"
    aria-label="Before and after"
    :aria-valuenow="Math.round(100 * split)"
    :style="{ left: `${100 * split}%` }"
    @pointerdown.stop="drag"
    @pointermove="drag"
    @keydown.left.stop="set(split - 0.02)"
    @keydown.right.stop="set(split + 0.02)"
  >
    <span class="badge before">Before</span><span class="badge after">After</span>
    <span class="knob"><ChevronsLeftRight /></span>
  </div>
</template>

<style scoped>
.split {
  position: absolute;
  inset-block: 0;
  display: grid;
  place-content: center;
  width: 16px;
  translate: -50%;
  outline: none;
  cursor: ew-resize;
  background: linear-gradient(#fffc 0 0) center / 1px 100% no-repeat;
}
.knob {
  display: grid;
  place-items: center;
  width: 28px;
  height: 28px;
  border-radius: 50%;
  background: var(--text);
  color: var(--stage);
  box-shadow: 0 1px 6px #0008;
}
.split:focus-visible .knob {
  background: var(--accent);
}
.badge {
  position: absolute;
  bottom: 28px;
}
.before {
  right: 16px;
}
.after {
  left: 16px;
}
</style>
