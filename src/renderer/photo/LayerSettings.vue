<!-- The selected layer's declared parameters, or else the photo's canvas. -->
<script setup lang="ts">
import { computed } from 'vue'
import { longSide } from '../../engine/imaging/image'
import { PAINT, PAINT_LAYER, RECOLOUR, type Parameters } from '../../shared/parameters'
import type { Scene } from '../../shared/project'
import { capitalised } from '../../shared/titles'
import { useDocument } from '../document/document'
import PanelSection from '../ui/PanelSection.vue'
import ParameterField from '../ui/ParameterField.vue'
import { canvasOf, useSelection } from './selection'

const CANVAS = {
  ...PAINT.size,
  label: 'Long side',
  help: "the size at which the picture is made; without it, the photo's own",
}
const RARE = ['seed']
const USUAL_DPI = 300

const { scene } = defineProps<{ scene: Scene }>()
const [document, selection] = [useDocument(), useSelection()]

const fields = computed(() => {
  const declared: Parameters = selection.kind === 'paint' ? PAINT_LAYER : RECOLOUR
  const values: Record<string, unknown> = selection.layer?.settings ?? {}
  return Object.entries(declared).map(([name, parameter]) => ({
    name,
    bound: {
      parameter,
      value: values[name],
      onMove: (value: unknown) => set(name, value),
      onCommit: () => document.commit(parameter.label),
      onCancel: document.rollback,
    },
  }))
})

function set(name: string, value: unknown): void {
  selection.changeLayer(({ settings }) => {
    // Keeping both would change nothing.
    if (name === 'keepColour' || name === 'keepLuminance')
      Object.assign(settings, { keepColour: false, keepLuminance: false })
    Object.assign(settings, { [name]: value })
  })
}

const paper = computed(() =>
  Object.values(canvasOf(scene))
    .map((pixels: number) => Math.round((2.54 * pixels) / USUAL_DPI))
    .join(' × '),
)
</script>

<template>
  <PanelSection v-if="selection.layer" :title="capitalised(selection.kind)">
    <ParameterField
      v-for="{ name, bound } in fields.filter((field) => !RARE.includes(field.name))"
      :key="name"
      v-bind="bound"
    />
    <details>
      <summary class="muted">More</summary>
      <ParameterField
        v-for="{ name, bound } in fields.filter((field) => RARE.includes(field.name))"
        :key="name"
        v-bind="bound"
      />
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
