<script setup lang="ts">
import { Eye, EyeOff, ImagePlus, Lock, Paintbrush, Palette } from '@lucide/vue'
import { computed, ref, useTemplateRef } from 'vue'
import { BLEND_MODES } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import { useDocument } from '../document/document'
import ChoiceField from '../ui/ChoiceField.vue'
import CommandButton from '../ui/CommandButton.vue'
import EditableName from '../ui/EditableName.vue'
import PanelSection from '../ui/PanelSection.vue'
import RangeField from '../ui/RangeField.vue'
import { LAYER_COMMANDS, renaming } from './commands'
import { moveLayer, paintOn, setLayer } from './layer-edits'
import MaskThumbnail from './MaskThumbnail.vue'
import SceneThumbnail from './SceneThumbnail.vue'
import { NO_LAYER, plainScene, useSelection } from './selection'

const { scene } = defineProps<{ scene: Scene }>()
const [document, selection, names] = [
  useDocument(),
  useSelection(),
  useTemplateRef<InstanceType<typeof EditableName>[]>('names'),
]
const rows = computed(() => scene.photo.layers.map((layer, index) => ({ layer, index })).reverse())
const [dragged, over] = [ref<number>(), ref<number>()]
const { newRecolour, newPaint, duplicate, remove } = LAYER_COMMANDS

renaming.on(() => names.value?.map((name) => name.editIfChosen()))

function dropSide(index: number): string | undefined {
  if (dragged.value === undefined || over.value !== index || dragged.value === index) return undefined
  return index > dragged.value ? 'above' : 'below'
}
</script>

<template>
  <PanelSection title="Layers">
    <template #actions>
      <CommandButton v-for="command in [newRecolour, newPaint, duplicate, remove]" :key="command.label" :command />
    </template>
    <ul class="stack">
      <li
        v-for="{ layer, index } in rows"
        :key="layer.id"
        class="item"
        :class="[dropSide(index), { chosen: layer.id === selection.layer?.id, hidden: !layer.visible }]"
        draggable="true"
        @dragstart="dragged = index"
        @dragend="dragged = undefined"
        @dragover.prevent="over = index"
        @drop="dragged === undefined || moveLayer(dragged, index)"
      >
        <button
          class="icon-button"
          :aria-label="`${layer.visible ? 'Hide' : 'Show'} ${layer.name}`"
          @click="setLayer(layer, { visible: !layer.visible }, 'Show or hide layer')"
        >
          <component :is="layer.visible ? Eye : EyeOff" />
        </button>
        <EditableName
          ref="names"
          :name="layer.name"
          :chosen="layer.id === selection.layer?.id"
          @choose="selection.select(undefined, layer.id)"
          @rename="setLayer(layer, { name: $event }, 'Rename layer')"
        >
          <SceneThumbnail v-if="layer.reference" :scene="plainScene(layer.reference, scene.sources)" />
          <span v-else class="thumbnail muted"><ImagePlus /></span>
          <span class="clipped grow">{{ layer.name }}</span>
          <component :is="layer.kind === 'paint' ? Paintbrush : Palette" class="muted kind" />
        </EditableName>
        <button v-if="layer.mask" class="mask" :aria-label="`Mask of ${layer.name}`" @click="paintOn('mask', layer)">
          <MaskThumbnail :mask="layer.mask" />
        </button>
      </li>
      <li class="item" :class="{ chosen: !selection.layer }">
        <span class="icon-button"><Lock class="kind" /></span>
        <button class="grow row photo" :aria-current="!selection.layer" @click="selection.select(undefined, NO_LAYER)">
          <SceneThumbnail :scene="plainScene(scene.photo.source, scene.sources)" />
          <span class="clipped">Photo</span>
        </button>
      </li>
    </ul>
    <template v-if="selection.layer">
      <ChoiceField
        label="Blend"
        :value="selection.layer.blend"
        :choices="BLEND_MODES"
        :names="{ color: 'Colour' }"
        @choose="(blend) => selection.changeLayer((layer) => (layer.blend = blend), 'Blend mode')"
      />
      <RangeField
        label="Opacity"
        :value="selection.layer.opacity"
        :usual="1"
        @move="(opacity) => selection.changeLayer((layer) => (layer.opacity = opacity))"
        @commit="document.commit('Opacity')"
        @cancel="document.rollback"
      />
    </template>
  </PanelSection>
</template>

<style scoped>
.stack {
  max-height: 32vh;
  margin: 0 -4px 4px;
  overflow-y: auto;
}
.item {
  height: 36px;
  gap: 0;
}
.thumbnail {
  width: 36px;
  height: 26px;
}
.hidden :deep(.name) {
  color: var(--muted);
  & .thumbnail {
    opacity: 0.4;
  }
}
.kind {
  width: 13px;
  height: 13px;
}
.mask {
  margin-left: 4px;
}
.photo {
  align-self: stretch;
  padding: 0 4px;
}
.above {
  box-shadow: inset 0 2px var(--accent);
}
.below {
  box-shadow: inset 0 -2px var(--accent);
}
</style>
