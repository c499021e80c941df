<script setup lang="ts">
import { ImagePlus, Paintbrush, Palette, Spline } from '@lucide/vue'
import { computed } from 'vue'
import { BLEND_MODES } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import { useDocument } from '../document/document'
import LayerList from '../layers/LayerList.vue'
import ChoiceField from '../ui/ChoiceField.vue'
import CommandButton from '../ui/CommandButton.vue'
import PanelSection from '../ui/PanelSection.vue'
import RangeField from '../ui/RangeField.vue'
import { LAYER_COMMANDS } from './commands'
import { photoStack, takesWarps } from './layer-edits'
import SceneThumbnail from './SceneThumbnail.vue'
import { plainScene, useSelection } from './selection'

/** `base` names what lies under the layers. */
const { base = 'Photo' } = defineProps<{ scene: Scene; base?: string }>()
const [document, selection, stack] = [useDocument(), useSelection(), computed(photoStack)]
const { newRecolour, newPaint, newWarp, duplicate, remove } = LAYER_COMMANDS
const ICONS = { recolour: Palette, paint: Paintbrush, warp: Spline }
</script>

<template>
  <PanelSection title="Layers">
    <template #actions>
      <CommandButton
        v-for="command in [newRecolour, newPaint, ...(takesWarps() ? [newWarp] : []), duplicate, remove]"
        :key="command.label"
        :command
      />
    </template>
    <LayerList v-if="stack" :stack>
      <template #default="{ layer }">
        <SceneThumbnail v-if="layer.reference" :scene="plainScene(layer.reference, scene.sources)" />
        <span v-else class="thumbnail muted"><ImagePlus /></span>
        <span class="clipped grow">{{ layer.name }}</span>
        <component :is="ICONS[layer.kind]" class="muted small" />
      </template>
      <template #base><SceneThumbnail :scene="plainScene(scene.photo.source, scene.sources)" />{{ base }}</template>
    </LayerList>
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
