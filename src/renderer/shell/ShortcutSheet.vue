<script setup lang="ts">
import { computed } from 'vue'
import ModalDialog from '../ui/ModalDialog.vue'
import { commandsIn, keysInWords, type CommandMenu } from './command'

const { menus } = defineProps<{ menus: CommandMenu[] }>()
defineEmits<{ close: [] }>()

const HELD = [
  ['Pan with any tool', 'Space'],
  ['Zoom', 'CmdOrCtrl+wheel'],
  ['Erase with any tool', 'Alt'],
  ['Draw a straight stroke', 'Shift+click'],
  ['Abandon a stroke or a drag', 'Esc'],
]
const lists = computed(() =>
  [
    ...menus.map((menu) => ({
      title: menu.label,
      rows: commandsIn(menu).flatMap(({ label, name = label, keys }) => (keys ? [[name.replace('…', ''), keys]] : [])),
    })),
    { title: 'On the canvas', rows: HELD },
  ].filter(({ rows }) => rows.length > 1),
)
</script>

<template>
  <ModalDialog title="Keyboard shortcuts" :width="1040" @close="$emit('close')">
    <div class="lists">
      <section v-for="{ title, rows } in lists" :key="title">
        <h3>{{ title }}</h3>
        <dl>
          <div v-for="[label, keys] in rows" :key="label" class="row">
            <dt class="grow clipped">{{ label }}</dt>
            <dd>
              <kbd>{{ keysInWords(keys) }}</kbd>
            </dd>
          </div>
        </dl>
      </section>
    </div>
  </ModalDialog>
</template>

<style scoped>
.lists {
  columns: 4;
  column-gap: 32px;
}
section {
  padding-bottom: 20px;
  break-inside: avoid;
}
h3 {
  margin-bottom: 4px;
  padding-bottom: 4px;
  border-bottom: 1px solid var(--rule);
  color: var(--accent);
}
.row {
  height: 24px;
}
kbd {
  padding: 2px 6px;
  border-radius: 4px;
  background: var(--control);
  color: var(--text);
  font-size: 11px;
}
</style>
