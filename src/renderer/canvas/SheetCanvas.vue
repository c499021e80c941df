<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue'
import type { Sheet } from '../../shared/api'
import { showSheet } from './sheets'

const { sheet } = defineProps<{ sheet: Sheet }>()
const canvas = useTemplateRef('canvas')
watchPostEffect(() => canvas.value && showSheet(canvas.value, sheet))
</script>

<template>
  <canvas ref="canvas" />
</template>
