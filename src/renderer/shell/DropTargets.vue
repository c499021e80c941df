<!-- Appears while files are dragged over the window. It also takes what is pasted. -->
<script setup lang="ts">
import { Image, Palette } from '@lucide/vue'
import { useEventListener } from '@vueuse/core'
import { ref } from 'vue'
import type { Role } from '../photo/intake'
import { useSelection } from '../photo/selection'
import { receiveFiles } from './arrivals'

const selection = useSelection()
const [dragging, role] = [ref(false), ref<Role>('photo')]
const hasFiles = (transfer: DataTransfer | null): boolean => Boolean(transfer?.types.includes('Files'))
const isFree = (): boolean => !document.querySelector('dialog[open]')

useEventListener('dragenter', ({ dataTransfer }) => (dragging.value = hasFiles(dataTransfer) && isFree()))
useEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? (dragging.value = false))
useEventListener('dragover', (event) => hasFiles(event.dataTransfer) && event.preventDefault())
useEventListener('drop', (event) => {
  if (!hasFiles(event.dataTransfer)) return
  event.preventDefault()
  if (isFree()) void receiveFiles(event.dataTransfer, role.value)
  ;[dragging.value, role.value] = [false, 'photo']
})
useEventListener(
  'paste',
  ({ clipboardData }: ClipboardEvent) => hasFiles(clipboardData) && isFree() && receiveFiles(clipboardData),
)
</script>

<template>
  <div v-if="dragging" class="targets">
    <div
      v-if="selection.photo"
      class="dropzone references"
      :class="{ aimed: role === 'reference' }"
      @dragover="role = 'reference'"
    >
      <Palette /><strong>Add as a reference</strong>It lends its look
    </div>
    <div class="dropzone grow" :class="{ aimed: role === 'photo' }" @dragover="role = 'photo'">
      <Image /><strong>Add as a photo</strong>It takes a look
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
.references {
  width: 30%;
}
.dropzone {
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
