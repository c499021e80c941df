<!-- Open for as long as it is mounted. -->
<script setup lang="ts">
import { X } from '@lucide/vue'
import { onBeforeUnmount, onMounted, useTemplateRef } from 'vue'

const { width = 420 } = defineProps<{ title: string; width?: number }>()
const emit = defineEmits<{ close: []; submit: [] }>()
const dialog = useTemplateRef('dialog')
onMounted(() => dialog.value?.showModal())
// Closing is what returns the focus to where it was.
onBeforeUnmount(() => dialog.value?.close())
</script>

<template>
  <dialog ref="dialog" :aria-label="title" :style="{ width: `${width}px` }" @cancel.prevent="emit('close')">
    <form class="column" @submit.prevent="emit('submit')">
      <h2>{{ title }}</h2>
      <slot />
      <div v-if="$slots.buttons" class="row buttons"><slot name="buttons" /></div>
      <button type="button" class="icon-button close" aria-label="Close" @click="emit('close')"><X /></button>
    </form>
  </dialog>
</template>

<style scoped>
dialog {
  padding: 0;
  border: 0;
  border-radius: 12px;
  background: var(--panel);
  color: inherit;
  box-shadow: var(--shadow);
  &::backdrop {
    background: #0009;
  }
}
form {
  gap: 12px;
  padding: 20px;
}
h2 {
  padding: 0 28px 4px 0;
  font-size: 15px;
  line-height: 20px;
  overflow-wrap: anywhere;
}
.buttons {
  justify-content: flex-end;
  padding-top: 8px;
}
.close {
  position: absolute;
  top: 16px;
  right: 16px;
}
</style>
