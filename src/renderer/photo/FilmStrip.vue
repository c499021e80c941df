<script setup lang="ts">
import { Layers } from '@lucide/vue'
import { useTemplateRef, watch } from 'vue'
import { useDocument } from '../document/document'
import CommandButton from '../ui/CommandButton.vue'
import { PHOTO_COMMANDS } from './commands'
import SceneThumbnail from './SceneThumbnail.vue'
import { useSelection } from './selection'

const [document, selection, strip] = [useDocument(), useSelection(), useTemplateRef('strip')]
const { addPhotos, copyToAll, removePhoto, exportAll } = PHOTO_COMMANDS
watch(
  () => selection.photo?.id,
  () => strip.value?.querySelector('[aria-current=true]')?.scrollIntoView({ inline: 'nearest' }),
  { flush: 'post' },
)
</script>

<template>
  <section class="filmstrip row" aria-label="Photos">
    <ul ref="strip" class="row grow" @wheel.passive="strip?.scrollBy($event.deltaY, 0)">
      <li v-for="photo in document.committed.photos" :key="photo.id">
        <button
          :aria-label="selection.sources[photo.source].name"
          :title="selection.sources[photo.source].name"
          :aria-current="photo.id === selection.photo?.id"
          @click="selection.select(photo.id)"
        >
          <SceneThumbnail :scene="{ photo, sources: selection.sources }" />
          <span v-if="photo.layers.length > 0" class="count"><Layers /></span>
        </button>
      </li>
    </ul>
    <div class="actions">
      <CommandButton
        v-for="command in [addPhotos, removePhoto, copyToAll, exportAll]"
        :key="command.label"
        :command
        side="top"
      />
    </div>
  </section>
</template>

<style scoped>
.filmstrip {
  flex: none;
  height: 72px;
  padding-right: 8px;
  border-top: 1px solid var(--seam);
  background: var(--panel);
}
ul {
  height: 100%;
  padding: 0 12px;
  overflow: auto hidden;
}
li button {
  position: relative;
  display: block;
  border-radius: 4px;
  &[aria-current='true'] {
    box-shadow: 0 0 0 2px var(--accent);
  }
  &:focus-visible {
    outline-color: var(--text);
    outline-offset: 2px;
  }
}
.thumbnail {
  width: 76px;
  height: 52px;
}
.count {
  position: absolute;
  right: 2px;
  bottom: 2px;
  display: grid;
  padding: 2px;
  border-radius: 4px;
  background: #000a;
  & svg {
    width: 12px;
    height: 12px;
  }
}
.actions {
  display: grid;
  grid-template-columns: auto auto;
}
</style>
