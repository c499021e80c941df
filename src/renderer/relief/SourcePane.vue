<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue'
import type { ReliefView } from '../../shared/api'
import { messageOf } from '../../shared/errors'
import type { DetailLayer, Sources } from '../../shared/project'
import PaneMessage from '../canvas/PaneMessage.vue'
import { followLatest } from '../jobs/following'
import { runJob } from '../link/connection'
import { useDesign } from './design'
import { bareScene, layerPaintable } from './masks'
import ShapePane from './ShapePane.vue'

const { layer, sources } = defineProps<{ layer: DetailLayer; sources: Sources }>()
const emit = defineEmits<{ read: [kind: ReliefView['kind']] }>()
const design = useDesign()
const [view, error] = [shallowRef<ReliefView>(), ref<string>()]
const paintable = computed(
  () => view.value && layerPaintable(layer, 'sourceMask', bareScene(layer, sources), view.value),
)

const redraw = followLatest(async () => {
  try {
    ;[view.value, error.value] = [await runJob({}, 'viewSource', bareScene(layer, sources)), undefined]
    emit('read', view.value.kind)
  } catch (reason) {
    error.value = messageOf(reason)
  }
})
watch([() => sources[layer.source], () => layer.reading], redraw, { immediate: true })
</script>

<template>
  <ShapePane
    label="Source"
    hint="Paint the part to take"
    :view
    :paintable
    :reading="layer.reading"
    @turn="(angles) => design.changeLayer(({ reading }) => Object.assign(reading, angles))"
  >
    <PaneMessage :needs="[layer.source]" :error :empty="!view" @retry="redraw" />
  </ShapePane>
</template>
