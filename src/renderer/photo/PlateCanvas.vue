<!-- A plate, as the photo's layers are at this moment. -->
<script setup lang="ts">
import { computed, toRaw, useTemplateRef, watch } from 'vue'
import type { Sheet } from '../../shared/api'
import type { Photo } from '../../shared/project'
import { resizeSheet, showSheet } from '../canvas/sheets'
import { areaWithin, placeOf } from '../canvas/views'
import { useMasks } from '../masks/masks'
import { usePainting } from '../masks/painting'
import { mixerFor, type LiveState } from './live-mix'
import { maskKey } from './paintables'
import type { Plate } from './plates'

const { plate, photo, glimpses } = defineProps<{ plate: Plate; photo: Photo; glimpses?: ReadonlyMap<string, Sheet> }>()
const emit = defineEmits<{ shown: [sheet: Sheet] }>()
const [masks, painting, canvas] = [useMasks(), usePainting(), useTemplateRef('canvas')]

const mix = computed(() => mixerFor(toRaw(plate)))
const enlarged = computed(
  () => new Map(Array.from(glimpses ?? [], ([layer, sheet]) => [layer, resizeSheet(sheet, plate.photo)])),
)

function stateNow(): LiveState {
  const { wet } = painting
  const layer = photo.layers.find((each) => maskKey(each) === wet?.key)
  return {
    photo,
    maskOf: masks.peek,
    glimpses: enlarged.value,
    wet: wet && layer && { layer: layer.id, coverage: wet.coverage },
  }
}

function showAll(): void {
  const sheet = mix.value(stateNow())
  if (canvas.value) showSheet(canvas.value, sheet)
  emit('shown', { ...sheet })
}

const loaded = (): string => photo.layers.map(({ mask }) => Boolean(mask && masks.peek(mask))).join()
watch([() => canvas.value, mix, () => photo, enlarged, loaded, () => painting.abandoned], showAll, { flush: 'post' })

painting.onLaid((changed) => {
  const state = stateNow()
  if (!state.wet || !canvas.value) return
  const part = areaWithin(changed, state.wet.coverage, plate.view)
  showSheet(canvas.value, mix.value(state, part), part)
})
</script>

<template>
  <canvas ref="canvas" :style="placeOf(plate.view)" />
</template>
