<!-- The selected layer's declared parameters. -->
<script setup lang="ts">
import { computed } from 'vue'
import { LOOK } from '../../shared/looks'
import { PAINT_LAYER, RECOLOUR, type Parameters } from '../../shared/parameters'
import { capitalised } from '../../shared/titles'
import { WARP_LAYER } from '../../shared/warp'
import ParameterFields from '../document/ParameterFields.vue'
import PanelSection from '../ui/PanelSection.vue'
import { LAYER_COMMANDS } from './commands'
import { useSelection } from './selection'

const DECLARED = { recolour: RECOLOUR, paint: PAINT_LAYER, warp: WARP_LAYER }
const { strength, keepLuminance, keepColour } = RECOLOUR
const WITH_A_LOOK = { recolour: { strength, keepLuminance, keepColour }, paint: LOOK, warp: undefined }

const selection = useSelection()

const declared = computed(() => {
  const kind = selection.layer?.kind ?? selection.kind
  const { seed, ...usual }: Parameters = (selection.wearsLook && WITH_A_LOOK[kind]) || DECLARED[kind]
  return { usual, rare: seed && { seed } }
})

function set(changes: object): void {
  // Keeping both would change nothing.
  const keeping = 'keepColour' in changes || 'keepLuminance' in changes
  selection.changeLayer(({ settings }) =>
    Object.assign(settings, keeping && { keepColour: false, keepLuminance: false }, changes),
  )
}

/** A painting that has no warp under it yet. */
const lacksShapes = computed(
  () =>
    selection.layer?.kind === 'paint' &&
    LAYER_COMMANDS.newWarp.enabled() &&
    !selection.photo?.layers.some(({ kind }) => kind === 'warp'),
)
</script>

<template>
  <PanelSection v-if="selection.layer" :title="capitalised(selection.layer.kind)">
    <template #actions>
      <button
        v-if="LAYER_COMMANDS.learn.enabled?.()"
        class="button quiet"
        title="Train a look that gives any photo this layer's reference at once"
        @click="LAYER_COMMANDS.learn.run()"
      >
        {{ LAYER_COMMANDS.learn.label }}
      </button>
    </template>
    <ParameterFields :declared="declared.usual" :values="selection.layer.settings" @set="set" />
    <button
      v-if="lacksShapes"
      class="button"
      title="Move the photo's parts to where an exemplar has them, before it is painted"
      @click="LAYER_COMMANDS.newWarp.run()"
    >
      Take its shapes too
    </button>
    <details v-if="declared.rare">
      <summary class="muted">More</summary>
      <ParameterFields :declared="declared.rare" :values="selection.layer.settings" @set="set" />
    </details>
  </PanelSection>
</template>

<style>
summary {
  width: fit-content;
  padding: 4px 0;
  border-radius: 4px;
  &:hover {
    color: var(--text);
  }
  &::marker {
    font-size: 9px;
  }
}
</style>
