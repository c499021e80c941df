<!-- The two pictures of a warp, before it: their matches and pins, and what holds still. -->
<script setup lang="ts">
import { computed, onUnmounted, shallowRef, watch } from 'vue'
import { MOST_PINS, pinsOf, protectionOf, type ShownLayer } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import type { Pin } from '../../shared/warp'
import { usePainting } from '../masks/painting'
import { LABEL_COLOURS } from '../masks/wash'
import { ownPaintable } from './paintables'
import PicturePane from './PicturePane.vue'
import PinBoard from './PinBoard.vue'
import { changePins, pinAt } from './pins'
import { usePreview } from './preview'
import { plainScene, underlying, useSelection } from './selection'

const { scene, layer } = defineProps<{ scene: Scene; layer: ShownLayer }>()
const [selection, preview, painting] = [useSelection(), usePreview(), usePainting()]
const pointed = shallowRef<Pin | number>()

const shapes = computed(() => preview.plates.at(0)?.layers.get(layer.id)?.shapes)
const pins = computed(() => pinsOf(layer))
const hold = computed(() => ownPaintable(scene, layer, 'protect'))
const washes = computed(() => [{ key: hold.value.key, mask: protectionOf(layer), colour: LABEL_COLOURS[7] }])
const verdict = computed(() => {
  if (!shapes.value) return layer.visible ? 'Finding matches…' : ''
  if (shapes.value.poor) return 'Too little in common: only pins move the photo'
  return shapes.value.flipped ? 'Used flipped' : ''
})

/** For the keyboard, which then moves it. */
function addPin(): void {
  const pin = pinAt(
    'onPhoto',
    { x: 0.5, y: 0.5 },
    [...pins.value, ...(shapes.value?.matches ?? [])],
    shapes.value?.flipped ?? false,
  )
  changePins((all) => all.push(pin), 'Add pin')
  painting.toolName = 'pin'
}

// The tool in hand says which of the two is being worked on.
watch(
  () => painting.toolName,
  (tool) =>
    (tool === 'pin' || painting.paints) && selection.select(undefined, layer.id, tool === 'pin' ? 'pins' : 'protect'),
)
painting.pinnable = true
onUnmounted(() => {
  painting.pinnable = false
  if (painting.toolName === 'pin') painting.toolName = 'hand'
})
</script>

<template>
  <div class="column shapes">
    <p class="row title">
      <strong>Photo</strong
      ><span class="muted clipped grow">{{ painting.paints ? 'Paint what must hold still' : '' }}</span>
      <button class="button quiet" :disabled="pins.length >= MOST_PINS" @click="addPin">Add pin</button>
      <button class="button" @click="selection.select(undefined, layer.id)">Done</button>
    </p>
    <PicturePane label="Photo" :scene="underlying(scene, layer)" :paintable="hold" :washes>
      <template #marks><PinBoard v-model:pointed="pointed" end="onPhoto" :pins :shapes /></template>
    </PicturePane>
    <p class="row title lower">
      <strong>Exemplar</strong
      ><span class="clipped grow" :class="shapes?.poor ? 'danger' : 'muted'" role="status">{{ verdict }}</span>
    </p>
    <PicturePane label="Exemplar" :scene="plainScene(layer.reference, scene.sources)">
      <template #marks><PinBoard v-model:pointed="pointed" end="onExemplar" :pins :shapes /></template>
    </PicturePane>
  </div>
</template>

<style scoped>
.shapes {
  flex: 0.85;
  min-width: 0;
}
.title {
  z-index: 1;
  flex: none;
  height: 36px;
  margin-bottom: -14px;
  padding: 0 8px 0 12px;
}
.lower {
  border-top: 1px solid var(--rule);
  pointer-events: none;
}
</style>
