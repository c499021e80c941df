<!-- The piece cut through, true to scale, with its thinnest and thickest places. -->
<script setup lang="ts">
import { computed } from 'vue'
import type { Field } from '../../shared/api'
import RangeField from '../ui/RangeField.vue'

const { field, values } = defineProps<{ field: Field; values: Float32Array }>()
const place = defineModel<number>({ required: true })

const heights = computed(() => {
  const start = 2 * field.columns * Math.round(place.value * (field.rows - 1))
  return Array.from({ length: field.columns }, (_, x) =>
    values[start + 2 * x + 1] > 0 ? field.base + field.depth * values[start + 2 * x] : 0,
  )
})
const points = computed(
  () =>
    `0,0 ${heights.value.map((height, x) => `${(x * field.width) / (field.columns - 1)},${-height}`).join(' ')} ${field.width},0`,
)
const range = computed(() => {
  const solid = heights.value.filter(Boolean)
  return solid.length > 0
    ? `${Math.min(...solid).toFixed(1)} to ${Math.max(...solid).toFixed(1)} mm thick`
    : 'Off the piece'
})
</script>

<template>
  <div class="profile column">
    <svg
      role="img"
      aria-label="Cross-section"
      :viewBox="`0 ${-field.base - field.depth} ${field.width} ${field.base + field.depth}`"
    >
      <polygon :points />
    </svg>
    <div class="row">
      <RangeField class="grow" label="Cut at" :value="place" :usual="0.5" @move="place = $event" />
      <span class="figures muted">{{ range }}</span>
    </div>
  </div>
</template>

<style scoped>
.profile {
  flex: none;
  gap: 4px;
  padding: 12px 12px 4px;
  border-top: 1px solid var(--seam);
  background: var(--panel);
  --label-width: max-content;
}
svg {
  max-height: 96px;
  fill: var(--accent);
}
.figures {
  width: 140px;
  text-align: right;
}
</style>
