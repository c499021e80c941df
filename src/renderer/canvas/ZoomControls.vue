<script setup lang="ts">
import CommandButton from '../ui/CommandButton.vue'
import { usePanes, VIEW_COMMANDS } from './panes'

const panes = usePanes()
const { zoomIn, zoomOut, fit, actual } = VIEW_COMMANDS
</script>

<template>
  <span v-if="panes.active" class="zoom">
    <CommandButton :command="zoomOut" side="top" />
    <span class="figures amount">{{ Math.round(100 * panes.active.zoom) }}%</span>
    <CommandButton :command="zoomIn" side="top" />
    <button class="button quiet" @click="(panes.active.fitted ? actual : fit).run()">
      {{ panes.active.fitted ? '1:1' : 'Fit' }}
    </button>
  </span>
</template>

<style scoped>
.zoom {
  display: flex;
  align-items: center;
}
.amount {
  width: 40px;
  text-align: center;
}
.button {
  width: 32px;
}
</style>
