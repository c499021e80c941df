<!-- The menus in a browser. The desktop shows the same ones natively. -->
<script setup lang="ts">
import { MenubarContent, MenubarMenu, MenubarPortal, MenubarRoot, MenubarTrigger } from 'reka-ui'
import type { CommandMenu } from './command'
import MenuItems from './MenuItems.vue'

defineProps<{ menus: CommandMenu[] }>()
</script>

<template>
  <MenubarRoot class="menubar" aria-label="Menus">
    <MenubarMenu v-for="menu in menus" :key="menu.label">
      <MenubarTrigger class="button quiet">{{ menu.label }}</MenubarTrigger>
      <MenubarPortal>
        <MenubarContent class="floating menu" :side-offset="4"><MenuItems :menu /></MenubarContent>
      </MenubarPortal>
    </MenubarMenu>
  </MenubarRoot>
</template>

<style>
.menubar {
  display: flex;
  & .button[data-state='open'] {
    background: var(--control);
    color: var(--text);
  }
}
</style>
