<script setup lang="ts">
import { Layers } from '@lucide/vue'
import { computed, useTemplateRef, watch } from 'vue'
import type { Photo } from '../../shared/project'
import { keysInWords } from '../shell/command'
import CommandButton from '../ui/CommandButton.vue'
import { batchCommands, PHOTO_COMMANDS } from './commands'
import SceneThumbnail from './SceneThumbnail.vue'
import { useSelection } from './selection'
import { useShoot } from './shoot'

const [shoot, selection, strip] = [useShoot(), useSelection(), useTemplateRef('strip')]
const { addPhotos, removePhoto } = PHOTO_COMMANDS
const batch = computed(batchCommands)

function choose(photo: Photo, { shiftKey, ctrlKey, metaKey }: MouseEvent): void {
  if (shiftKey) shoot.pickThrough(photo)
  else if (ctrlKey || metaKey) shoot.toggle(photo)
  else shoot.show(photo)
}

watch(
  () => selection.photo?.id,
  () => strip.value?.querySelector('[aria-current=true]')?.scrollIntoView({ inline: 'nearest' }),
  { flush: 'post' },
)
</script>

<template>
  <section class="filmstrip row" aria-label="Photos">
    <ul ref="strip" class="row grow" @wheel.passive="strip?.scrollBy($event.deltaY, 0)">
      <li v-for="photo in shoot.photos" :key="photo.id">
        <button
          :aria-label="selection.sources[photo.source].name"
          :title="selection.sources[photo.source].name"
          :aria-current="photo.id === selection.photo?.id"
          :aria-pressed="shoot.picked.length > 0 ? shoot.picked.includes(photo) : undefined"
          @click="choose(photo, $event)"
        >
          <SceneThumbnail :scene="{ photo, sources: selection.sources }" />
          <span v-if="photo.layers.length > 0" class="count"><Layers /></span>
        </button>
      </li>
    </ul>
    <div class="column">
      <CommandButton v-for="command in [addPhotos, removePhoto]" :key="command.label" :command side="top" />
    </div>
    <div v-if="shoot.photos.length > 1" class="column batch">
      <button
        class="button"
        :aria-label="batch.copy.label"
        :title="`${batch.copy.label}. Shift or ${keysInWords('CmdOrCtrl')} and a click pick photos`"
        @click="batch.copy.run()"
      >
        Copy settings
      </button>
      <button class="button" :disabled="!batch.export.enabled?.()" @click="batch.export.run()">
        {{ batch.export.label.replace('…', '') }}
      </button>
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
  scroll-padding-inline: 48px;
}
li button {
  position: relative;
  display: block;
  border-radius: 4px;
  &[aria-pressed='true'] {
    box-shadow: 0 0 0 2px var(--text);
  }
  &[aria-pressed='false'] {
    opacity: 0.5;
  }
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
.batch {
  gap: 4px;
  & .button {
    height: 24px;
  }
}
</style>
