<!-- The references, each with a draft of the photo under it. -->
<script setup lang="ts">
import { ImagePlus, X } from '@lucide/vue'
import { computed } from 'vue'
import { newLayer } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import { stemOf } from '../../shared/titles'
import { useDocument } from '../document/document'
import CommandButton from '../ui/CommandButton.vue'
import PanelSection from '../ui/PanelSection.vue'
import { PHOTO_COMMANDS } from './commands'
import { addSampleReferences, removeReference } from './intake'
import { useReference } from './layer-edits'
import SceneThumbnail from './SceneThumbnail.vue'
import { plainScene, useSelection } from './selection'

const { scene } = defineProps<{ scene: Scene }>()
const [document, selection] = [useDocument(), useSelection()]

/** The selected layer, or a new one, in full over what lies beneath it. */
function trial(reference: string): Scene {
  const { layers } = scene.photo
  const index = layers.findIndex(({ id }) => id === selection.layer?.id)
  const { id, kind, regions, settings } = layers[index] ?? newLayer(reference, selection.kind)
  const fresh = newLayer(id, kind, reference)
  // A warp is tried in full, since each try would otherwise be made again at every change of a setting.
  const own = { paint: settings, recolour: { ...settings, strength: 1 }, warp: fresh.settings }[kind]
  const tried = Object.assign(fresh, { regions, settings: own })
  return { ...scene, photo: { ...scene.photo, layers: [...(index < 0 ? layers : layers.slice(0, index)), tried] } }
}

const references = computed(() =>
  document.committed.references.map((id) => ({ id, name: stemOf(scene.sources[id].name), draft: trial(id) })),
)
const noun = computed(() =>
  selection.kind === 'paint' ? 'a painting or drawing whose marks you want' : 'a photo whose colour and light you want',
)
</script>

<template>
  <PanelSection title="References" class="shelf">
    <template #actions><CommandButton :command="PHOTO_COMMANDS.addReferences" /></template>
    <ul v-if="references.length > 0" class="column">
      <li v-for="{ id, name, draft } in references" :key="id">
        <button
          class="card"
          :title="scene.sources[id].name"
          :aria-pressed="id === selection.layer?.reference"
          @click="useReference(id)"
        >
          <SceneThumbnail class="draft" :scene="draft" />
          <span class="row caption">
            <SceneThumbnail class="original" :scene="plainScene(id, scene.sources)" />
            <span class="clipped">{{ name }}</span>
          </span>
        </button>
        <button class="icon-button remove" :aria-label="`Remove ${name} from the shelf`" @click="removeReference(id)">
          <X />
        </button>
      </li>
    </ul>
    <template v-else>
      <button class="dropzone" @click="PHOTO_COMMANDS.addReferences.run()">
        <ImagePlus /><strong>Add a reference</strong>Drop {{ noun }}.
      </button>
      <button class="button quiet" @click="addSampleReferences">Use the samples</button>
    </template>
  </PanelSection>
</template>

<style scoped>
.shelf {
  flex: none;
  width: clamp(168px, 11vw, 216px);
  border-right: 1px solid var(--seam);
  border-bottom: 0;
  background: var(--panel);
  padding-bottom: 0;
}
ul {
  gap: 8px;
  margin: 0 -12px;
  padding: 2px 12px 12px;
  overflow-y: auto;
}
li {
  position: relative;
}
.card {
  display: block;
  width: 100%;
  overflow: hidden;
  background: var(--raised);
  color: var(--muted);
  &:hover {
    background: var(--control);
    color: var(--text);
  }
  &[aria-pressed='true'] {
    box-shadow: 0 0 0 2px var(--accent);
    color: var(--text);
  }
  &:focus-visible {
    outline-color: var(--text);
    outline-offset: 2px;
  }
}
.draft {
  aspect-ratio: 3 / 2;
  border-radius: 0;
  background: var(--stage);
}
.caption {
  position: relative;
  height: 24px;
  padding: 0 6px 0 58px;
}
.original {
  position: absolute;
  bottom: 4px;
  left: 4px;
  width: 48px;
  height: 36px;
  box-shadow: 0 0 0 2px var(--raised);
}
.remove {
  position: absolute;
  top: 4px;
  right: 4px;
  width: 24px;
  height: 24px;
  background: #000b;
  color: var(--text);
  opacity: 0;
}
li:hover .remove,
.remove:focus-visible {
  opacity: 1;
}
.dropzone {
  padding: 24px 12px;
}
</style>
