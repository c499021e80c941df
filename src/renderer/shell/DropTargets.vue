<!-- Appears while files are dragged over the window. It also takes what is pasted. -->
<script setup lang="ts">
import { useEventListener } from '@vueuse/core'
import { ref, shallowRef } from 'vue'
import { receiveFiles, rolesIn, type Role } from './arrivals'

const [dragging, role] = [ref(false), shallowRef<Role>()]
const hasFiles = (transfer: DataTransfer | null): boolean => Boolean(transfer?.types.includes('Files'))
const isFree = (): boolean => !document.querySelector('dialog[open]')

useEventListener('dragenter', ({ dataTransfer }) => (dragging.value = hasFiles(dataTransfer) && isFree()))
useEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? (dragging.value = false))
useEventListener('dragover', (event) => hasFiles(event.dataTransfer) && event.preventDefault())
useEventListener('drop', (event) => {
  if (!hasFiles(event.dataTransfer)) return
  event.preventDefault()
  if (isFree()) void receiveFiles(event.dataTransfer, role.value)
  ;[dragging.value, role.value] = [false, undefined]
})
useEventListener(
  'paste',
  ({ clipboardData }: ClipboardEvent) => hasFiles(clipboardData) && isFree() && receiveFiles(clipboardData),
)
</script>

<template>
  <div v-if="dragging" class="targets">
    <div
      v-for="each in rolesIn()"
      :key="each.name"
      class="dropzone"
      :class="{ aimed: role === each }"
      @dragover="role = each"
    >
      <component :is="each.icon" /><strong>{{ each.name }}</strong
      >{{ each.meaning }}
    </div>
  </div>
</template>

<style scoped>
.targets {
  position: fixed;
  inset: 0;
  z-index: 20;
  display: flex;
  gap: 16px;
  padding: 16px;
  background: #111e;
}
.dropzone:last-child {
  flex: 7;
}
.dropzone {
  flex: 3;
  border-width: 2px;
  border-radius: 12px;
  & * {
    pointer-events: none;
  }
  & strong {
    font-size: 15px;
  }
}
.aimed {
  border-color: var(--accent);
  background: #f2a54114;
}
</style>
