<script setup lang="ts">
import { computed } from 'vue'
import type { ShownLayer } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import CanvasPane from '../canvas/CanvasPane.vue'
import PaneMessage from '../canvas/PaneMessage.vue'
import SheetCanvas from '../canvas/SheetCanvas.vue'
import { useViewport } from '../canvas/viewport'
import { placeOf } from '../canvas/views'
import MaskOverlay from '../masks/MaskOverlay.vue'
import { usePainting } from '../masks/painting'
import { regionPaintable, regionWashes } from './paintables'
import { usePlates } from './plates'
import { plainScene } from './selection'

const { scene, layer, label } = defineProps<{ scene: Scene; layer: ShownLayer; label: number }>()
const painting = usePainting()
const [id, sources] = [computed(() => layer.reference), computed(() => scene.sources)]
const own = computed(() => plainScene(id.value, sources.value))
const viewport = useViewport(computed(() => sources.value[id.value]))
const { plates, error, redraw } = usePlates(
  () => own.value,
  () => viewport.views,
)
const paintable = computed(() => regionPaintable(scene, layer, label, 'reference'))
const washes = computed(() => regionWashes(layer, 'reference'))
</script>

<template>
  <CanvasPane label="Reference" :viewport :paintable :guide="plates[0]?.photo">
    <div class="plates">
      <SheetCanvas
        v-for="(plate, index) in plates"
        :key="index"
        class="sharp"
        :sheet="plate.photo"
        :style="placeOf(plate.view)"
      />
    </div>
    <MaskOverlay v-if="painting.overlaid || painting.paints" :washes :size="paintable.size" />
    <template #over>
      <slot />
      <PaneMessage :needs="[id]" :error :empty="plates.length === 0" @retry="redraw" />
    </template>
  </CanvasPane>
</template>
