<!-- All that can be painted on the selected layer. -->
<script setup lang="ts">
import { Check, MapPin, X } from '@lucide/vue'
import { computed } from 'vue'
import { pinsOf, protectionOf } from '../../shared/layers'
import type { Layer, Region } from '../../shared/project'
import { MASK_COMMANDS } from '../masks/commands'
import MaskThumbnail from '../masks/MaskThumbnail.vue'
import { cssColour, LABEL_COLOURS } from '../masks/wash'
import CommandButton from '../ui/CommandButton.vue'
import EditableName from '../ui/EditableName.vue'
import PanelSection from '../ui/PanelSection.vue'
import { LAYER_COMMANDS } from './commands'
import { editPins, paintOn } from './layer-edits'
import { regionMask, type Side } from './paintables'
import { changePins } from './pins'
import { useSelection } from './selection'

const { layer } = defineProps<{ layer: Layer }>()
const selection = useSelection()

const PROTECTIONS: Partial<Record<Layer['kind'], Record<'name' | 'help', string>>> = {
  paint: { name: 'Protect detail', help: "Where the painting keeps the photo's detail" },
  warp: { name: 'Hold still', help: 'Where the photo keeps its shape' },
}
const protection = computed(() => (selection.wearsLook ? undefined : PROTECTIONS[layer.kind]))

function lackOf(region: Region): string {
  const sides = (['photo', 'reference'] satisfies Side[]).filter((side) => !regionMask(region, layer, side))
  return sides.length === 0 ? '' : sides.length === 2 ? 'Paint on both' : `Paint on ${sides[0]}`
}

const rename = (index: number, name: string): void =>
  selection.changeLayer(({ regions }) => (regions[index].name = name), 'Rename region')
const remove = (index: number): void =>
  selection.changeLayer(({ regions }) => regions.splice(index, 1), 'Delete region')
</script>

<template>
  <PanelSection :title="layer.kind === 'warp' ? 'Pins and masks' : 'Masks and regions'">
    <template #actions>
      <CommandButton
        v-for="command in [MASK_COMMANDS.invert, MASK_COMMANDS.feather, MASK_COMMANDS.overlay]"
        :key="command.label"
        :command
      />
    </template>
    <ul>
      <li v-if="layer.kind === 'warp'" class="item" :class="{ chosen: selection.target === 'pins' }">
        <button
          class="grow row"
          :aria-current="selection.target === 'pins'"
          :disabled="!layer.reference"
          title="See the matches, and correct them"
          @click="editPins"
        >
          <span class="thumbnail muted"><MapPin /></span>Pins
        </button>
        <template v-if="pinsOf(layer).length > 0">
          <span class="muted figures">{{ pinsOf(layer).length }}</span>
          <button
            class="icon-button"
            aria-label="Delete all pins"
            @click="changePins((pins) => pins.splice(0), 'Delete all pins')"
          >
            <X />
          </button>
        </template>
      </li>
      <li class="item" :class="{ chosen: selection.target === 'mask' }">
        <button
          class="grow row"
          :aria-current="selection.target === 'mask'"
          title="Where the layer shows"
          @click="paintOn('mask')"
        >
          <MaskThumbnail :mask="layer.mask" :absent="255" />Layer mask
        </button>
      </li>
      <li v-if="protection" class="item" :class="{ chosen: selection.target === 'protect' }">
        <button
          class="grow row"
          :aria-current="selection.target === 'protect'"
          :title="protection.help"
          @click="paintOn('protect')"
        >
          <MaskThumbnail :mask="protectionOf(layer)" />{{ protection.name }}
        </button>
      </li>
      <li
        v-for="(region, index) in selection.wearsLook ? [] : layer.regions"
        :key="region.label"
        class="item"
        :class="{ chosen: selection.target === region.label }"
      >
        <EditableName
          :name="region.name"
          :chosen="selection.target === region.label"
          @choose="paintOn(region.label)"
          @rename="rename(index, $event)"
        >
          <span class="thumbnail" :style="{ background: cssColour(LABEL_COLOURS[region.label]) }" />
          <span class="clipped grow">{{ region.name }}</span>
          <span v-if="lackOf(region)" class="muted figures">{{ lackOf(region) }}</span>
          <Check v-else class="muted" />
        </EditableName>
        <button class="icon-button" :aria-label="`Delete ${region.name}`" @click="remove(index)"><X /></button>
      </li>
    </ul>
    <div v-if="layer.kind !== 'warp' && !selection.wearsLook" class="row">
      <button
        class="button grow"
        :disabled="!LAYER_COMMANDS.findRegions.enabled?.()"
        title="Match like things in the two pictures by themselves, in place of these regions"
        @click="LAYER_COMMANDS.findRegions.run()"
      >
        Find regions
      </button>
      <button
        class="button grow"
        :disabled="!LAYER_COMMANDS.newRegion.enabled?.()"
        title="Match a part of the photo with a part of the reference, such as sky with sky"
        @click="LAYER_COMMANDS.newRegion.run()"
      >
        Match a region
      </button>
    </div>
  </PanelSection>
</template>

<style scoped>
ul {
  margin: 0 -4px 4px;
}
.thumbnail {
  width: 28px;
  height: 20px;
}
</style>
