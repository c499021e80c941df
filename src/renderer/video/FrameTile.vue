<!-- A small picture of the frame at hand that is nearest to `frame`. -->
<script setup lang="ts">
import { computedAsync } from '@vueuse/core'
import { computed } from 'vue'
import FrameCanvas from './FrameCanvas.vue'
import { usePlayer } from './player'
import { decodeJpeg } from './screen'

/** One further off than `reach` frames would mislead. */
const { frame, reach, height } = defineProps<{ frame: number; reach: number; height: number }>()
const { source } = usePlayer().tracks

const jpeg = computed(() => {
  const nearest = source.nearest(frame) ?? Infinity
  return Math.abs(nearest - frame) <= reach ? source.at(nearest) : undefined
})
// No tile is over twice as wide as it is high, and an upright frame is cropped to fill one.
const picture = computedAsync(
  () =>
    jpeg.value &&
    decodeJpeg(jpeg.value, { resizeWidth: Math.round(2 * height * devicePixelRatio), resizeQuality: 'medium' }),
)
</script>

<template>
  <span class="thumbnail"><FrameCanvas :picture /></span>
</template>
