<script setup lang="ts">
import CommandButton from '../ui/CommandButton.vue'
import { TOOL_COMMANDS } from './commands'
</script>

<template>
  <section class="rail column" aria-label="Tools">
    <CommandButton
      v-for="command in TOOL_COMMANDS.filter((tool) => tool.enabled?.())"
      :key="command.label"
      :command
      side="right"
    />
  </section>
</template>

<style scoped>
.rail {
  flex: none;
  align-items: center;
  gap: 4px;
  width: 44px;
  padding: 6px 0;
  border-right: 1px solid var(--seam);
  background: var(--panel);
  & :deep(.icon-button) {
    width: 32px;
    height: 32px;
  }
  & :deep([aria-label='Select']) {
    margin-top: 12px;
  }
}
</style>
