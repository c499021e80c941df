<script setup lang="ts">
import { computed } from 'vue'
import { areaOf } from '../../engine/imaging/image'
import type { Sheet } from '../../shared/api'

const BINS = 64
const SAMPLES = 30_000
const COLOURS = ['#d24a42', '#3fa856', '#3f6fe0']

const { sheet } = defineProps<{ sheet?: Sheet }>()

const outlines = computed(() => {
  if (!sheet) return []
  const counts = COLOURS.map(() => new Float32Array(BINS))
  const stride = 4 * (Math.floor(areaOf(sheet) / SAMPLES) | 1)
  for (let at = 0, { samples } = sheet; at < samples.length; at += stride) {
    for (let c = 0; c < 3; c++) counts[c][(samples[at + c] * BINS) >> 8] += samples[at + 3]
  }
  // Clipped ends may run off the top, so that they do not flatten the rest.
  const most = Math.max(1, ...counts.flatMap((bins) => [...bins.subarray(1, -1)]))
  return counts.map(
    (bins) =>
      `0,1 ${Array.from(bins, (count, bin) => `${bin},${1 - 0.9 * (count / most) ** 0.7}`).join(' ')} ${BINS - 1},1`,
  )
})
</script>

<template>
  <svg class="histogram" role="img" aria-label="Histogram" :viewBox="`0 0 ${BINS - 1} 1`" preserveAspectRatio="none">
    <polygon v-for="(points, c) in outlines" :key="c" :points :fill="COLOURS[c]" />
  </svg>
</template>

<style scoped>
.histogram {
  flex: none;
  height: clamp(48px, 8vh, 96px);
  margin: 12px 12px 0;
  border-radius: var(--radius);
  background: var(--stage);
}
polygon {
  mix-blend-mode: screen;
  opacity: 0.6;
}
</style>
