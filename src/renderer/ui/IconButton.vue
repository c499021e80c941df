<script setup lang="ts">
import { TooltipContent, TooltipPortal, TooltipRoot, TooltipTrigger } from 'reka-ui'
import type { Component } from 'vue'

defineOptions({ inheritAttrs: false })
const { pressed = undefined, side = 'bottom' } = defineProps<{
  icon: Component
  label: string
  keys?: string
  pressed?: boolean
  side?: 'bottom' | 'right' | 'top'
}>()
</script>

<template>
  <TooltipRoot>
    <TooltipTrigger v-bind="$attrs" class="icon-button" :aria-label="label" :aria-pressed="pressed">
      <component :is="icon" />
    </TooltipTrigger>
    <TooltipPortal>
      <TooltipContent class="floating tooltip" :side :side-offset="6" :collision-padding="8">
        {{ label }} <kbd v-if="keys">{{ keys }}</kbd>
      </TooltipContent>
    </TooltipPortal>
  </TooltipRoot>
</template>

<style>
.icon-button {
  display: inline-grid;
  flex: none;
  place-items: center;
  width: 28px;
  height: 28px;
  color: var(--muted);
  &:hover:enabled {
    background: var(--hover);
    color: var(--text);
  }
  &[aria-pressed='true']:enabled {
    background: var(--control);
    color: var(--accent);
  }
}
</style>
