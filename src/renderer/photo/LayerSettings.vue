<!-- The selected layer's declared parameters, or else the photo's canvas. -->
<script setup lang="ts">
import { computed } from 'vue'
import { longSide } from '../../engine/imaging/image'
import { LOOK } from '../../shared/looks'
import { PAINT, PAINT_LAYER, RECOLOUR, USUAL_DPI, type Parameters } from '../../shared/parameters'
import type { Scene } from '../../shared/project'
import { capitalised } from '../../shared/titles'
import { WARP_LAYER } from '../../shared/warp'
import ParameterFields from '../document/ParameterFields.vue'
import PanelSection from '../ui/PanelSection.vue'
import ParameterField from '../ui/ParameterField.vue'
import { LAYER_COMMANDS } from './commands'
import { canvasOf, useSelection } from './selection'

const DECLARED = { recolour: RECOLOUR, paint: PAINT_LAYER, warp: WARP_LAYER }
const { strength, keepLuminance, keepColour } = RECOLOUR
const WITH_A_LOOK = { recolour: { strength, keepLuminance, keepColour }, paint: LOOK, warp: undefined }

const CANVAS = {
  ...PAINT.size,
  label: 'Long side',
  help: "the size at which the picture is made; without it, the photo's own",
}

const { scene } = defineProps<{ scene: Scene }>()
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

const paper = computed(() =>
  Object.values(canvasOf(scene))
    .map((pixels: number) => Math.round((2.54 * pixels) / USUAL_DPI))
    .join(' × '),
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
    <details v-if="declared.rare">
      <summary class="muted">More</summary>
      <ParameterFields :declared="declared.rare" :values="selection.layer.settings" @set="set" />
    </details>
  </PanelSection>
  <PanelSection v-else title="Canvas">
    <ParameterField
      :parameter="CANVAS"
      :value="scene.photo.size"
      :placeholder="String(longSide(scene.sources[scene.photo.source]))"
      @move="(size) => selection.changePhoto((photo) => (photo.size = size as number | undefined), 'Canvas size')"
    />
    <p class="muted prose">
      {{ paper }} cm at {{ USUAL_DPI }} pixels per inch. A painting is made at this size, so a smaller canvas is quicker
      and a larger one gains finer marks.
    </p>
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
