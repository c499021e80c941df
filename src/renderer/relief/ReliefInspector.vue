<script setup lang="ts">
import { Box, Fingerprint, Image } from '@lucide/vue'
import { computed } from 'vue'
import type { ReliefView } from '../../shared/api'
import { METHOD, type Parameters } from '../../shared/parameters'
import type { ReliefScene } from '../../shared/project'
import {
  RELIEF_FRAME,
  RELIEF_LAYER,
  RELIEF_PICTURE,
  RELIEF_SOLID,
  RELIEF_SPLIT,
  RELIEF_SURFACE,
  RELIEF_VIEW,
} from '../../shared/relief'
import { capitalised, stemOf } from '../../shared/titles'
import ParameterFields from '../document/ParameterFields.vue'
import { isMesh } from '../document/sources'
import LayerList from '../layers/LayerList.vue'
import { MASK_COMMANDS } from '../masks/commands'
import CommandButton from '../ui/CommandButton.vue'
import PanelSection from '../ui/PanelSection.vue'
import { RELIEF_COMMANDS } from './commands'
import { useDesign } from './design'

/** `kind` is what the selected layer's source, or else the target, was read as. */
const { scene, kind } = defineProps<{ scene: ReliefScene; kind?: ReliefView['kind'] }>()
const design = useDesign()
const { target, detail, duplicate, remove, findMasks } = RELIEF_COMMANDS

const { as, green, ...modelling } = RELIEF_PICTURE
const READINGS: Record<ReliefView['kind'], [name: string, declared: Parameters]> = {
  mesh: ['mesh', RELIEF_VIEW],
  normals: ['normal map', { as, green }],
  height: ['height map', { as }],
  photo: ['photo or drawing', { as, ...modelling }],
}
const owner = computed(() => design.layer ?? scene.relief)
// A file that could not be read one way may still be read another.
const reading = computed(() => READINGS[kind ?? (isMesh(scene.sources[owner.value.source].name) ? 'mesh' : 'photo')])

const setReading = (changes: object): void =>
  (design.layer ? design.changeLayer : design.change)((own) => Object.assign(own.reading, changes))
const setLayer = (changes: object): void => design.changeLayer(({ settings }) => Object.assign(settings, changes))
const set = (changes: object): void => design.change(({ settings }) => Object.assign(settings, changes))
</script>

<template>
  <div class="column inspector relief">
    <PanelSection title="Layers">
      <template #actions
        ><CommandButton v-for="command in [target, detail, duplicate, remove]" :key="command.label" :command
      /></template>
      <LayerList v-if="design.stack" :stack="design.stack">
        <template #default="{ layer }"
          ><span class="thumbnail muted"><Fingerprint /></span><span class="clipped">{{ layer.name }}</span></template
        >
        <template #base>
          <span class="thumbnail muted"
            ><component :is="isMesh(scene.sources[scene.relief.source].name) ? Box : Image"
          /></span>
          <span class="clipped">{{ capitalised(stemOf(scene.sources[scene.relief.source].name)) }}</span>
        </template>
      </LayerList>
      <button class="button" title="Lay the texture of any mesh or picture on the target" @click="detail.run()">
        Add detail…
      </button>
    </PanelSection>
    <div class="settings">
      <PanelSection v-if="design.layer" title="Detail">
        <template #actions
          ><CommandButton
            v-for="command in [MASK_COMMANDS.invert, MASK_COMMANDS.feather, MASK_COMMANDS.clear]"
            :key="command.label"
            :command
        /></template>
        <ParameterFields :declared="RELIEF_LAYER" :values="design.layer.settings" @set="setLayer" />
        <button
          class="button"
          title="Lay the source's most telling part on the target's plain parts"
          @click="findMasks.run()"
        >
          Find masks
        </button>
      </PanelSection>
      <PanelSection
        :key="String(!design.layer)"
        :title="`${design.layer ? 'Source' : 'Target'}: ${reading[0]}`"
        :fold="design.layer ? 'closed' : 'open'"
      >
        <ParameterFields :declared="reading[1]" :values="owner.reading" @set="setReading" />
      </PanelSection>
      <PanelSection title="Piece" fold="open">
        <ParameterFields :declared="RELIEF_SOLID" :values="scene.relief.settings" @set="set" />
      </PanelSection>
      <PanelSection title="Surface" fold="open">
        <ParameterFields
          :declared="{ ...RELIEF_SURFACE, ...RELIEF_SPLIT }"
          :values="scene.relief.settings"
          @set="set"
        />
      </PanelSection>
      <PanelSection title="Quality" fold="closed">
        <ParameterFields :declared="{ ...METHOD, ...RELIEF_FRAME }" :values="scene.relief.settings" @set="set" />
      </PanelSection>
    </div>
  </div>
</template>

<style scoped>
/* They are many, and the layer that they belong to stays in sight. */
.settings {
  overflow-y: auto;
}
.relief {
  --label-width: 92px;
  & :deep(.amount .unit) {
    min-width: 20px;
  }
  & :deep(.segments label) {
    padding-inline: 2px;
  }
}
</style>
