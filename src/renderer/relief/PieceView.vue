<script setup lang="ts">
import { Focus, SquareSplitVertical } from '@lucide/vue'
import { useResizeObserver } from '@vueuse/core'
import { computed, onMounted, onUnmounted, ref, shallowRef, useTemplateRef, watchEffect } from 'vue'
import type { Field } from '../../shared/api'
import { capitalised } from '../../shared/titles'
import IconButton from '../ui/IconButton.vue'
import LightDial from './LightDial.vue'
import SectionProfile from './SectionProfile.vue'
import { MATERIALS, rulingFor, staging } from './staging'
import { createTable, type Table } from './table'
import { extentsOf, valuesOf, wallsOf } from './walls'

const { field } = defineProps<{ field: Field }>()
const [canvas, table, unable] = [useTemplateRef('canvas'), shallowRef<Table>(), ref(false)]

onMounted(() => {
  try {
    table.value = createTable(canvas.value as HTMLCanvasElement)
  } catch {
    unable.value = true
  }
})
onUnmounted(() => table.value?.dispose())
useResizeObserver(canvas, ([{ contentRect }]) => table.value?.resize(contentRect))

const values = computed(() => valuesOf(field))
const whole = computed(() => wallsOf(field, values.value))
const dimensions = computed(() =>
  extentsOf(field, values.value, whole.value)
    .map((each) => each.toFixed(1))
    .join(' × '),
)

watchEffect(() => table.value?.setField(field, values.value))
watchEffect(() => table.value?.setMaterial(staging.material))
watchEffect(() => table.value?.setLight(staging.light))
watchEffect(() => {
  const { section } = staging
  if (section === undefined) table.value?.setWalls(whole.value, -field.length)
  else table.value?.setWalls(wallsOf(field, values.value, section * (field.rows - 1)), (0.5 - section) * field.length)
})
</script>

<template>
  <div class="column piece" role="group" aria-label="Piece">
    <div class="grow view">
      <canvas ref="canvas" tabindex="0" role="img" aria-label="The piece. Drag to orbit it, and scroll to zoom." />
      <p v-if="unable" class="muted unable">
        This window has no WebGL, so the piece cannot be shown in 3D. It can still be cut through and exported.
      </p>
      <div class="row bar">
        <fieldset class="segments" role="radiogroup" aria-label="Material">
          <label v-for="material in MATERIALS" :key="material"
            ><input v-model="staging.material" type="radio" name="material" :value="material" />{{
              capitalised(material)
            }}</label
          >
        </fieldset>
        <IconButton
          :icon="SquareSplitVertical"
          label="Cross-section"
          :pressed="staging.section !== undefined"
          @click="staging.section = staging.section === undefined ? 0.5 : undefined"
        />
        <IconButton :icon="Focus" label="Face the piece" @click="table?.resetCamera()" />
      </div>
      <p class="badge figures size">
        {{ dimensions }} mm
        <span class="muted">· squares of {{ rulingFor(Math.max(field.width, field.length)) }} mm</span>
      </p>
      <LightDial v-model="staging.light" class="light" />
    </div>
    <SectionProfile v-if="staging.section !== undefined" v-model="staging.section" :field :values />
  </div>
</template>

<style scoped>
.piece {
  height: 100%;
}
.view {
  position: relative;
}
canvas {
  position: absolute;
  width: 100%;
  height: 100%;
  cursor: grab;
  outline-color: var(--faint);
  outline-width: 1px;
}
.bar,
.size,
.light,
.unable {
  position: absolute;
}
.bar {
  top: 8px;
  left: 50%;
  gap: 4px;
  padding: 4px;
  translate: -50%;
  border-radius: 8px;
  background: var(--panel);
}
.size {
  bottom: 12px;
  left: 12px;
}
.light {
  right: 12px;
  bottom: 12px;
}
.unable {
  inset: 45% 15% auto;
  text-align: center;
}
</style>
