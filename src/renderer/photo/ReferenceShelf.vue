<!-- What a layer can take its look from: the project's references, or the looks that suit this workspace. -->
<script setup lang="ts">
import { ImagePlus, Share, Trash2, X } from '@lucide/vue'
import { computed } from 'vue'
import type { Scene } from '../../shared/project'
import { stemOf } from '../../shared/titles'
import { useDocument } from '../document/document'
import { useLooks } from '../looks/shelf'
import CommandButton from '../ui/CommandButton.vue'
import { LAYER_COMMANDS, PHOTO_COMMANDS } from './commands'
import { addSampleReferences, removeReference } from './intake'
import { useReference } from './layer-edits'
import { useSelection } from './selection'
import ShelfCard from './ShelfCard.vue'

const { scene } = defineProps<{ scene: Scene }>()
const [document, selection, looks] = [useDocument(), useSelection(), useLooks()]
void looks.refresh()

const suited = computed(() => looks.all.filter(({ photographic }) => photographic === (selection.kind === 'recolour')))
const noun = computed(() =>
  selection.kind === 'paint' ? 'a painting or drawing whose marks you want' : 'a photo whose colour and light you want',
)
</script>

<template>
  <section class="shelf column" aria-label="Shelf">
    <div class="row heading">
      <button class="tab" :aria-pressed="!looks.shown" @click="looks.shown = false">References</button>
      <button class="tab" :aria-pressed="looks.shown" @click="looks.shown = true">Looks</button>
      <CommandButton :command="looks.shown ? PHOTO_COMMANDS.importLooks : PHOTO_COMMANDS.addReferences" />
    </div>
    <slot />
    <template v-if="looks.shown">
      <ul class="column">
        <ShelfCard
          v-for="look in suited"
          :key="look.source.hash"
          :scene
          :source="look.source"
          :title="[stemOf(look.source.name), look.credit].join('\n').trim()"
          @use="looks.use(look)"
        >
          <button
            class="icon-button"
            :aria-label="`Share ${stemOf(look.source.name)}`"
            title="Share…"
            @click="looks.share(look)"
          >
            <Share />
          </button>
          <button
            v-if="look.own"
            class="icon-button"
            :aria-label="`Delete ${stemOf(look.source.name)}`"
            title="Delete…"
            @click="looks.remove(look)"
          >
            <Trash2 />
          </button>
        </ShelfCard>
      </ul>
      <p class="muted prose hint">
        To make your own, give a layer a reference and choose {{ LAYER_COMMANDS.learn.label }}
      </p>
    </template>
    <ul v-else-if="document.committed.references.length > 0" class="column">
      <ShelfCard
        v-for="id in document.committed.references"
        :id
        :key="id"
        :scene
        :source="scene.sources[id]"
        :title="scene.sources[id].name"
        @use="useReference(id)"
      >
        <button
          class="icon-button"
          :aria-label="`Remove ${stemOf(scene.sources[id].name)} from the shelf`"
          @click="removeReference(id)"
        >
          <X />
        </button>
      </ShelfCard>
    </ul>
    <template v-else>
      <button class="dropzone" @click="PHOTO_COMMANDS.addReferences.run()">
        <ImagePlus /><strong>Add a reference</strong>Drop {{ noun }}.
      </button>
      <button class="button quiet" @click="addSampleReferences">Use the samples</button>
      <button class="button quiet" @click="looks.shown = true">Try a look</button>
    </template>
  </section>
</template>

<style scoped>
.shelf {
  flex: none;
  gap: 4px;
  width: clamp(176px, 11vw, 216px);
  padding: 4px 12px 0;
  border-right: 1px solid var(--seam);
  background: var(--panel);
}
.heading {
  flex: none;
  gap: 12px;
  height: 32px;
  margin-right: -4px;
}
.tab {
  height: 28px;
  border-radius: 0;
  color: var(--muted);
  font-weight: 600;
  &:hover {
    color: var(--text);
  }
  &[aria-pressed='true'] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--text);
  }
}
.heading :deep(.icon-button) {
  margin-left: auto;
}
ul {
  gap: 8px;
  margin: 0 -12px;
  padding: 4px 12px 12px;
  overflow-y: auto;
}
.hint {
  flex: none;
  padding-bottom: 12px;
}
.dropzone {
  padding: 24px 12px;
}
</style>
