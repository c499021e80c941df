<!-- The size at which the photo's layers are made. -->
<script setup lang="ts">
import { computed } from 'vue'
import { longSide } from '../../engine/imaging/image'
import { PAINT, USUAL_DPI } from '../../shared/parameters'
import type { Scene } from '../../shared/project'
import PanelSection from '../ui/PanelSection.vue'
import ParameterField from '../ui/ParameterField.vue'
import { resizeCanvas } from './layer-edits'
import { canvasOf } from './selection'

const CANVAS = {
  ...PAINT.size,
  label: 'Long side',
  help: "the size at which the picture is made; without it, the photo's own",
}

const { scene } = defineProps<{ scene: Scene }>()

const paper = computed(() =>
  Object.values(canvasOf(scene))
    .map((pixels: number) => Math.round((2.54 * pixels) / USUAL_DPI))
    .join(' × '),
)
</script>

<template>
  <PanelSection title="Canvas">
    <ParameterField
      :parameter="CANVAS"
      :value="scene.photo.size"
      :placeholder="String(longSide(scene.sources[scene.photo.source]))"
      @move="resizeCanvas($event as number | undefined)"
    />
    <p class="muted prose">
      {{ paper }} cm at {{ USUAL_DPI }} pixels per inch. A painting is made at this size, so a smaller canvas is quicker
      and a larger one gains finer marks.
    </p>
  </PanelSection>
</template>
