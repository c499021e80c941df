<!-- The selected photo without its layers, as sharp as the zoom needs. -->
<script setup lang="ts">
import SheetCanvas from '../canvas/SheetCanvas.vue'
import { placeOf } from '../canvas/views'
import { usePreview } from './preview'

const preview = usePreview()
</script>

<template>
  <SheetCanvas
    v-for="(plate, index) in preview.plates"
    :key="index"
    class="sharp"
    :sheet="plate.photo"
    :style="placeOf(plate.view)"
  />
</template>
