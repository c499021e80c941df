<script setup lang="ts">
import { computed } from 'vue'
import { stretched } from '../../engine/imaging/coverage'
import SheetCanvas from '../canvas/SheetCanvas.vue'
import { createSheet } from '../canvas/sheets'
import { useMasks } from './masks'

const SIZE = { width: 64, height: 48 }

/** `absent` is the value everywhere when there is no mask. */
const { mask, absent = 0 } = defineProps<{ mask?: string; absent?: number }>()

const sheet = computed(() => {
  const coverage = mask === undefined ? undefined : useMasks().peek(mask)
  const [values, blank] = [coverage && stretched(coverage, SIZE).samples, createSheet(SIZE)]
  return {
    ...blank,
    samples: blank.samples.map((_, at) => (at % 4 === 3 ? 255 : 16 + 0.8 * (values?.[at >> 2] ?? absent))),
  }
})
</script>

<template>
  <span class="thumbnail"><SheetCanvas :sheet /></span>
</template>
