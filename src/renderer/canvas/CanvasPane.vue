<!-- A picture that can be zoomed, panned and painted on. The default slot fills the picture's box. -->
<script setup lang="ts">
import { useResizeObserver } from '@vueuse/core'
import { computed, onUnmounted, useTemplateRef, watch, watchEffect } from 'vue'
import type { Sheet } from '../../shared/api'
import type { Paintable } from '../masks/paintable'
import { usePainting } from '../masks/painting'
import { ARROWS } from '../ui/arrows'
import { usePanes } from './panes'
import { usePointer, type Turntable } from './pointer'
import type { Viewport } from './viewport'

const props = defineProps<{
  label: string
  viewport: Viewport
  paintable?: Paintable
  /** The picture, for the tools that follow its colours. */
  guide?: Sheet
  turntable?: Turntable
  /** Whether it is the pane that menus act on until another is used. */
  main?: boolean
}>()

const [panes, painting, pane] = [usePanes(), usePainting(), useTemplateRef('pane')]
const { cursor, ring, trace } = usePointer(pane, props)
useResizeObserver(pane, ([{ contentRect }]) => props.viewport.resize(contentRect))

const activate = (): void => void (panes.active = props.viewport)
watch(
  () => panes.active,
  (active) => active ?? (props.main && activate()),
  { immediate: true },
)
watchEffect(() => panes.active === props.viewport && (painting.active = props.paintable))
onUnmounted(() => {
  if (panes.active === props.viewport) [panes.active, painting.active] = [undefined, undefined]
})

const boxStyle = computed(() => {
  const { left, top, width, height } = props.viewport.box
  return { translate: `${left}px ${top}px`, width: `${width}px`, height: `${height}px` }
})

const STEP = 80

/** A picture that fits has nowhere to go, and leaves the arrows to the workspace. */
function nudge(event: KeyboardEvent): void {
  if (!(event.key in ARROWS) || props.viewport.fitted) return
  event.stopPropagation()
  props.viewport.panBy(-STEP * ARROWS[event.key][0], -STEP * ARROWS[event.key][1])
}
</script>

<template>
  <div
    ref="pane"
    class="pane"
    :class="{ magnified: viewport.zoom >= 2 && !viewport.fitted }"
    role="group"
    tabindex="0"
    :aria-label="label"
    :style="{ cursor }"
    @focus="activate"
    @pointerdown="activate"
    @keydown.exact="nudge"
    @contextmenu.prevent
  >
    <div class="picture" :style="boxStyle"><slot /></div>
    <svg v-if="trace.length > 0" class="trace">
      <polygon :points="trace.map(({ x, y }) => `${x},${y}`).join(' ')" />
    </svg>
    <div
      v-if="ring"
      class="ring"
      :style="{ width: `${painting.settings.size}px`, transform: `translate(${ring.x}px, ${ring.y}px)` }"
    />
    <slot name="over" />
  </div>
</template>

<style scoped>
.pane {
  position: relative;
  flex: 1;
  min-width: 0;
  overflow: hidden;
  touch-action: none;
  outline-color: var(--faint);
  outline-width: 1px;
  contain: strict;
}
.picture {
  position: absolute;
}
.magnified :deep(.sharp) {
  image-rendering: pixelated;
}
.trace {
  position: absolute;
  width: 100%;
  height: 100%;
  fill: #fff2;
  stroke: #fff;
  stroke-dasharray: 4 3;
  filter: drop-shadow(0 0 1px #000);
  pointer-events: none;
}
.ring {
  position: absolute;
  aspect-ratio: 1;
  translate: -50% -50%;
  border: 1px solid #fffd;
  border-radius: 50%;
  box-shadow: 0 0 0 1px #0008;
  pointer-events: none;
  will-change: transform;
  background: radial-gradient(circle, #fff 1px, #0008 1.5px, transparent 2.5px);
}
</style>
