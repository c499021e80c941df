<!-- The reference, while a region is being matched on it. -->
<script setup lang="ts">
import { computed } from 'vue'
import type { Scene } from '../../shared/project'
import { regionPaintable, regionWashes } from './paintables'
import PicturePane from './PicturePane.vue'
import { useSelection } from './selection'

const { scene } = defineProps<{ scene: Scene }>()
const selection = useSelection()
const reference = computed(() => {
  const { layer, region } = selection
  if (!layer || !region) return undefined
  const paintable = regionPaintable(scene, layer, region.label, 'reference')
  return { scene: paintable.picture as Scene, paintable, washes: regionWashes(layer, region.label, 'reference') }
})
</script>

<template>
  <PicturePane v-if="reference" class="second" label="Reference" v-bind="reference">
    <span class="badge caption">…and its match on the reference</span>
    <button class="button done" @pointerdown.stop @click="selection.select(undefined, selection.layer?.id)">
      Done
    </button>
  </PicturePane>
</template>
