<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue'

const { picture } = defineProps<{ picture?: ImageBitmap }>()
const canvas = useTemplateRef('canvas')

watchPostEffect(() => {
  if (!canvas.value || !picture) return
  const { width, height } = picture
  if (canvas.value.width !== width || canvas.value.height !== height) Object.assign(canvas.value, { width, height })
  canvas.value.getContext('2d', { alpha: false })?.drawImage(picture, 0, 0)
})
</script>

<template>
  <canvas v-show="picture" ref="canvas" class="frame" />
</template>

<style scoped>
.frame {
  position: absolute;
  width: 100%;
  height: 100%;
}
</style>
