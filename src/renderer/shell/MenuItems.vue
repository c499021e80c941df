<script setup lang="ts">
import { Check, ChevronRight } from '@lucide/vue'
import {
  MenubarCheckboxItem,
  MenubarItem,
  MenubarPortal,
  MenubarSeparator,
  MenubarSub,
  MenubarSubContent,
  MenubarSubTrigger,
} from 'reka-ui'
import { commandsIn, keysInWords, type CommandMenu } from './command'

defineProps<{ menu: CommandMenu }>()

/** After the menu has closed and given the focus back, which a dialog or a text field may then take. */
const later = (run: () => unknown): void => void setTimeout(run, 20)
</script>

<template>
  <template v-for="(group, index) in menu.groups" :key="index">
    <MenubarSeparator v-if="index > 0" class="menu-rule" />
    <template v-for="entry in group" :key="entry.label">
      <MenubarSub v-if="'groups' in entry">
        <MenubarSubTrigger class="menu-item" :disabled="commandsIn(entry).length === 0">
          <span class="grow">{{ entry.label }}</span><ChevronRight />
        </MenubarSubTrigger>
        <MenubarPortal>
          <MenubarSubContent class="floating menu"><MenuItems :menu="entry" /></MenubarSubContent>
        </MenubarPortal>
      </MenubarSub>
      <component
        :is="entry.checked ? MenubarCheckboxItem : MenubarItem"
        v-else
        class="menu-item"
        :model-value="entry.checked?.()"
        :disabled="entry.enabled?.() === false"
        @select="later(() => entry.run())"
      >
        <Check v-if="entry.checked?.()" class="tick" />
        <span class="grow clipped">{{ entry.label }}</span>
        <kbd v-if="entry.keys" aria-hidden="true">{{ keysInWords(entry.keys) }}</kbd>
      </component>
    </template>
  </template>
</template>

<style>
.menu {
  min-width: 240px;
  max-width: 560px;
  padding: 4px;
  outline: none;
}
.menu-rule {
  height: 1px;
  margin: 4px;
  background: var(--hover);
}
.menu-item {
  position: relative;
  display: flex;
  align-items: center;
  gap: 24px;
  height: 26px;
  padding: 0 8px 0 28px;
  border-radius: 4px;
  outline: none;
  & .tick {
    position: absolute;
    left: 6px;
  }
  &[data-highlighted],
  &[data-state='open'] {
    background: var(--accent);
    color: var(--on-accent);
    & kbd {
      color: inherit;
    }
  }
  &[data-disabled] {
    opacity: 0.4;
  }
}
</style>
