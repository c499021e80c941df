<script setup lang="ts">
import { computed } from 'vue'
import { REGION_SIDE } from '../../engine/imaging/coverage'
import { withinSide } from '../../engine/imaging/image'
import { protectionOf, shownSources } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import CanvasPane from '../canvas/CanvasPane.vue'
import PaneMessage from '../canvas/PaneMessage.vue'
import { usePanes } from '../canvas/panes'
import SplitHandle from '../canvas/SplitHandle.vue'
import MaskOverlay from '../masks/MaskOverlay.vue'
import { usePainting } from '../masks/painting'
import { LABEL_COLOURS, type Wash } from '../masks/wash'
import BarePhoto from './BarePhoto.vue'
import { maskKey, ownPaintable, regionPaintable, regionWashes } from './paintables'
import PlateCanvas from './PlateCanvas.vue'
import { usePreview } from './preview'
import { canvasOf, underlying, useSelection } from './selection'

/** While it is `away`, the `before` and `after` slots show another picture, which cannot be painted on. */
const { scene, away } = defineProps<{ scene: Scene; label?: string; away?: boolean }>()
const [selection, preview, panes, painting] = [useSelection(), usePreview(), usePanes(), usePainting()]

const paintable = computed(() => {
  const { layer, target } = selection
  if (!layer || away || target === 'pins' || selection.shaping) return undefined
  return typeof target === 'number'
    ? regionPaintable(scene, layer, target, 'photo')
    : ownPaintable(scene, layer, target)
})

/** Regions and protection cannot be seen in the result, so they are washed in while a tool that paints is in hand. */
const washes = computed<Wash[]>(() => {
  const { layer, target } = selection
  if (!layer || away || selection.shaping || !(painting.overlaid || (target !== 'mask' && painting.paints))) return []
  if (typeof target === 'number') return regionWashes(layer, target, 'photo')
  const key = maskKey(layer, target)
  return [
    target === 'mask'
      ? { key, mask: layer.mask, colour: LABEL_COLOURS[2], inverse: true }
      : { key, mask: protectionOf(layer), colour: LABEL_COLOURS[7] },
  ]
})

/** Over a warp, the photo's edges are no longer where they were. */
const guide = computed(() => {
  const [plate, { layer }] = [preview.plates.at(0), selection]
  const isWarped = layer && underlying(scene, layer).photo.layers.length > 0
  return (isWarped && plate?.layers.get(layer.id)?.content) || plate?.photo
})

const clip = computed(() => {
  const { frame, box } = preview.viewport
  return `inset(0 ${box.width - ((panes.split ?? 0) * frame.width - box.left)}px 0 0)`
})
</script>

<template>
  <CanvasPane
    :label="label ?? (selection.shaping ? 'Result' : 'Photo')"
    main
    :viewport="preview.viewport"
    :paintable
    :guide
  >
    <slot v-if="away" name="after" />
    <div v-else-if="preview.plates.length > 0" class="plates" :class="{ stale: preview.error }">
      <PlateCanvas
        :plate="preview.plates[0]"
        :photo="selection.photo ?? scene.photo"
        :glimpses="preview.glimpses"
        :class="{ sharp: preview.plates.length === 1 && preview.viewport.views.length === 1 }"
        @shown="preview.shown = $event"
      />
      <PlateCanvas
        v-if="preview.plates[1] && (!preview.glimpses || preview.drawing)"
        class="sharp"
        :plate="preview.plates[1]"
        :photo="selection.photo ?? scene.photo"
      />
    </div>
    <div v-if="panes.split !== undefined" class="plates" :style="{ clipPath: clip }">
      <slot v-if="away" name="before" />
      <BarePhoto v-else />
    </div>
    <MaskOverlay v-if="washes.length > 0" :washes :size="withinSide(canvasOf(scene), REGION_SIDE)" />
    <template #over>
      <SplitHandle v-if="panes.split !== undefined" v-model="panes.split" />
      <slot />
      <PaneMessage
        :needs="shownSources(scene.photo)"
        :error="preview.error"
        :empty="!away && preview.plates.length === 0"
        @retry="preview.retry"
      />
    </template>
  </CanvasPane>
</template>

<style>
.plates {
  position: absolute;
  inset: 0;
  & canvas {
    background: repeating-conic-gradient(#3a3a3a 0 25%, #2c2c2c 0 50%) 0 0 / 16px 16px;
  }
  &.stale {
    opacity: 0.3;
  }
}
</style>
