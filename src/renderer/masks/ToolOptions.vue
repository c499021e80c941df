<script setup lang="ts">
import { LoaderCircle, SquareMinus, SquarePlus } from '@lucide/vue'
import { capitalised } from '../../shared/titles'
import IconButton from '../ui/IconButton.vue'
import RangeField from '../ui/RangeField.vue'
import { useClicks } from './clicks'
import { BRUSH_SIZES } from './commands'
import { usePainting } from './painting'

const [painting, clicks] = [usePainting(), useClicks()]
const SIZE = { ...BRUSH_SIZES, unit: 'px', logarithmic: true }
</script>

<template>
  <section class="options row" aria-label="Tool options">
    <strong>{{ painting.tool.label }}</strong>
    <span v-if="painting.paints && painting.toolName !== 'eraser'" class="modes">
      <IconButton
        :icon="SquarePlus"
        label="Add"
        keys="X"
        :pressed="!painting.subtracting"
        @click="painting.subtracting = false"
      />
      <IconButton
        :icon="SquareMinus"
        label="Subtract"
        keys="X"
        :pressed="painting.subtracting"
        @click="painting.subtracting = true"
      />
    </span>
    <RangeField
      v-for="name in painting.tool.settings"
      :key="name"
      v-bind="name === 'size' ? SIZE : {}"
      class="setting"
      :label="name === 'opacity' ? 'Amount' : capitalised(name)"
      :value="painting.settings[name]"
      @move="painting.settings[name] = $event"
    />
    <span v-if="clicks.studying" class="row muted" role="status"
      ><LoaderCircle class="spinning" />Studying the picture</span
    >
    <span v-else-if="painting.tool.hint" class="muted clipped">{{ painting.tool.hint }}</span>
  </section>
</template>

<style scoped>
.options {
  flex: none;
  gap: 16px;
  height: 40px;
  padding: 0 12px;
  overflow: hidden;
  border-bottom: 1px solid var(--seam);
  background: var(--panel);
  --label-width: max-content;
}
strong {
  white-space: nowrap;
}
.modes {
  display: flex;
}
.setting {
  flex: 0 1 220px;
}
</style>
