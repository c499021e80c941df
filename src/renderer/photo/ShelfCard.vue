<!-- A reference or a look, with a draft of the photo under it. The slot holds its buttons. -->
<script setup lang="ts">
import { computed, useTemplateRef, watchPostEffect } from 'vue'
import { newLayer } from '../../shared/layers'
import { isLook } from '../../shared/looks'
import type { Scene, Source } from '../../shared/project'
import { stemOf } from '../../shared/titles'
import SceneThumbnail from './SceneThumbnail.vue'
import { plainScene, takerOf, useSelection } from './selection'

/** Stands for the source in the trial, since a look on the shelf has no id in the project. */
const ON_TRIAL = '00000000-0000-0000-0000-000000000000'

const { scene, source, id = ON_TRIAL } = defineProps<{ scene: Scene; source: Source; id?: string; title: string }>()
defineEmits<{ use: [] }>()
const selection = useSelection()
const sources = computed(() => ({ ...scene.sources, [id]: source }))

/** The layer that would take it, or a new one, in full over what lies beneath. */
const trial = computed<Scene>(() => {
  const { layers } = scene.photo
  const index = layers.findIndex((layer) => layer.id === takerOf(source, selection.layer)?.id)
  const { kind, regions, settings } = layers[index] ?? newLayer(id, selection.kind)
  const fresh = newLayer(id, kind, id)
  // A warp is tried as new, or every try would be made again at each move of a slider.
  const own = { paint: settings, recolour: { ...settings, strength: 1 }, warp: fresh.settings }[kind]
  const tried = Object.assign(fresh, { regions: isLook(source.name) ? [] : regions, settings: own })
  return {
    sources: sources.value,
    photo: { ...scene.photo, layers: [...(index < 0 ? layers : layers.slice(0, index)), tried] },
  }
})
const inUse = computed(() => {
  const reference = selection.layer?.reference ?? ''
  return id === ON_TRIAL ? scene.sources[reference]?.hash === source.hash : id === reference
})
const card = useTemplateRef('card')
watchPostEffect(() => inUse.value && card.value?.scrollIntoView({ block: 'nearest' }))
</script>

<template>
  <li ref="card">
    <button class="card" :title :aria-pressed="inUse" @click="$emit('use')">
      <SceneThumbnail class="draft" :scene="trial" />
      <span class="row caption">
        <SceneThumbnail class="original" :scene="plainScene(id, sources)" />
        <span class="clipped">{{ stemOf(source.name) }}</span>
      </span>
    </button>
    <span class="actions"><slot /></span>
  </li>
</template>

<style scoped>
li {
  position: relative;
  scroll-margin: 4px;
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
.actions {
  position: absolute;
  top: 4px;
  right: 4px;
  display: flex;
  gap: 4px;
  opacity: 0;
  & :deep(.icon-button) {
    width: 24px;
    height: 24px;
    background: #000b;
    color: var(--text);
  }
}
li:hover .actions,
.actions:focus-within {
  opacity: 1;
}
</style>
