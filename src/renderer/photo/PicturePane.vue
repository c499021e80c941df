<!-- A picture beside the result, to be painted or pinned on. The `marks` slot fills the picture's box. -->
<script setup lang="ts">
import { computed } from 'vue'
import { sceneKey, shownSources } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import CanvasPane from '../canvas/CanvasPane.vue'
import PaneMessage from '../canvas/PaneMessage.vue'
import SheetCanvas from '../canvas/SheetCanvas.vue'
import { useViewport } from '../canvas/viewport'
import { placeOf } from '../canvas/views'
import MaskOverlay from '../masks/MaskOverlay.vue'
import type { Paintable } from '../masks/paintable'
import { usePainting } from '../masks/painting'
import type { Wash } from '../masks/wash'
import { pictureOn, usePlates } from './plates'
import { canvasOf } from './selection'

const { scene } = defineProps<{ label: string; scene: Scene; paintable?: Paintable; washes?: Wash[] }>()
const painting = usePainting()
/** The same object for as long as it is the same picture. */
const steady = computed<Scene>((last) =>
  last && sceneKey(last, 'picture') === sceneKey(scene, 'picture') ? last : scene,
)
const viewport = useViewport(computed(() => canvasOf(steady.value)))
const { plates, error, redraw } = usePlates(
  () => steady.value,
  () => viewport.views,
)
</script>

<template>
  <CanvasPane :label :viewport :paintable :guide="plates[0] && pictureOn(plates[0])">
    <div class="plates">
      <SheetCanvas
        v-for="(plate, index) in plates"
        :key="index"
        class="sharp"
        :sheet="pictureOn(plate)"
        :style="placeOf(plate.view)"
      />
    </div>
    <MaskOverlay v-if="paintable && washes && (painting.overlaid || painting.paints)" :washes :size="paintable.size" />
    <slot name="marks" />
    <template #over>
      <slot />
      <PaneMessage :needs="shownSources(scene.photo)" :error :empty="plates.length === 0" @retry="redraw" />
    </template>
  </CanvasPane>
</template>
