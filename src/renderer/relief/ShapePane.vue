<!-- A target or a source of detail, to be turned and painted on. -->
<script setup lang="ts">
import { computed } from 'vue'
import { REGION_SIDE } from '../../engine/imaging/coverage'
import { clamp, withLongSide } from '../../engine/imaging/image'
import type { ReliefView } from '../../shared/api'
import type { Reading } from '../../shared/project'
import CanvasPane from '../canvas/CanvasPane.vue'
import type { Turntable } from '../canvas/pointer'
import SheetCanvas from '../canvas/SheetCanvas.vue'
import { useViewport } from '../canvas/viewport'
import { useDocument } from '../document/document'
import MaskOverlay from '../masks/MaskOverlay.vue'
import type { Paintable } from '../masks/paintable'
import { usePainting } from '../masks/painting'
import { LABEL_COLOURS } from '../masks/wash'

const { view, paintable, reading } = defineProps<{
  label: string
  hint?: string
  view?: ReliefView
  paintable?: Paintable
  reading: Reading
  main?: boolean
}>()
const emit = defineEmits<{ turn: [angles: Pick<Reading, 'yaw' | 'pitch'>] }>()
const [document, painting] = [useDocument(), usePainting()]

const size = computed(() => withLongSide(view?.sheet ?? { width: 1, height: 1 }, REGION_SIDE))
const viewport = useViewport(size)
const washes = computed(() =>
  paintable ? [{ key: paintable.key, mask: paintable.mask, colour: LABEL_COLOURS[4] }] : [],
)

const turntable: Turntable = {
  turn: (right, down) =>
    emit('turn', { yaw: ((reading.yaw + right + 540) % 360) - 180, pitch: clamp(reading.pitch + down, -180, 180) }),
  commit: () => document.commit('Turn mesh'),
  cancel: document.rollback,
}
</script>

<template>
  <div class="column grow">
    <p class="row title">
      <strong>{{ label }}</strong><span class="muted clipped">{{ hint }}</span>
    </p>
    <CanvasPane
      :label
      :main
      :viewport
      :paintable
      :guide="view?.sheet"
      :turntable="view?.kind === 'mesh' ? turntable : undefined"
    >
      <SheetCanvas v-if="view" class="shape" :sheet="view.sheet" />
      <MaskOverlay v-if="view && (painting.overlaid || painting.paints)" :washes :size />
      <template #over><slot /></template>
    </CanvasPane>
  </div>
</template>

<style scoped>
.title {
  z-index: 1;
  margin: 8px 12px -12px;
  pointer-events: none;
}
.shape {
  position: absolute;
  width: 100%;
  height: 100%;
}
</style>
