<script setup lang="ts">
import { keysInWords, type Command } from '../shell/command'
import IconButton from './IconButton.vue'

defineProps<{ command: Command }>()
</script>

<template>
  <IconButton
    :icon="command.icon!"
    :label="command.label.replace('…', '')"
    :keys="command.keys && keysInWords(command.keys)"
    :disabled="command.enabled?.() === false"
    :pressed="command.checked?.()"
    @click="command.run()"
  />
</template>
