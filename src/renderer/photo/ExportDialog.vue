<script lang="ts">
import { reactive, ref } from 'vue'
import { EXPORT, PAINT, settingsFrom } from '../../shared/parameters'
import type { Format } from './exports'

// The next export starts as the last one was.
const [format, settings] = [ref<Format>('jpg'), reactive(settingsFrom(EXPORT))]
</script>

<script setup lang="ts">
import { computed } from 'vue'
import { longSide, withinSide } from '../../engine/imaging/image'
import { lutFault } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import FarmChoice from '../farm/FarmChoice.vue'
import ChoiceField from '../ui/ChoiceField.vue'
import ExportSheet from '../ui/ExportSheet.vue'
import ParameterField from '../ui/ParameterField.vue'
import { exportScenes, FORMATS } from './exports'
import { resizeCanvas } from './layer-edits'
import { canvasOf } from './selection'
import { useShoot } from './shoot'

const { scene, all } = defineProps<{ scene: Scene; all: boolean }>()
const emit = defineEmits<{ close: [] }>()
const { batch: photos, picked } = useShoot()
const which = ref<'one' | 'all'>(all ? 'all' : 'one')

const scenes = computed(() => (which.value === 'all' ? photos.map((photo) => ({ ...scene, photo })) : [scene]))
const size = computed(() => withinSide(canvasOf(scene), settings.size ?? Infinity))
/** An export is never larger than the canvas. */
const larger = computed(() => {
  const wanted = Math.min(settings.size ?? 0, PAINT.size.max)
  return wanted > longSide(size.value) ? wanted : undefined
})
const fault = computed(() =>
  format.value === 'cube' ? scenes.value.map(({ photo }) => lutFault(photo)).find(Boolean) : undefined,
)

async function submit(): Promise<void> {
  emit('close')
  await exportScenes(scenes.value, format.value, {
    ...settings,
    depth: FORMATS[format.value].deep ? settings.depth : 'auto',
  })
}
</script>

<template>
  <ExportSheet v-model="format" :formats="FORMATS" :fault @close="emit('close')" @submit="submit">
    <template #subject>
      <ChoiceField
        v-if="photos.length > 1"
        label="Photos"
        :value="which"
        :choices="['one', 'all']"
        :names="{ one: 'This photo', all: picked.length > 0 ? `${picked.length} picked` : `All ${photos.length}` }"
        @choose="which = $event"
      />
    </template>
    <template v-if="format !== 'cube'">
      <ParameterField
        :parameter="{ ...EXPORT.size, label: 'Long side' }"
        :value="settings.size"
        placeholder="Full size"
        @move="settings.size = $event as number | undefined"
      />
      <p v-if="which === 'one'" class="aside muted prose">
        {{ size.width }} × {{ size.height }} pixels.
        <button v-if="larger" type="button" class="link" @click="resizeCanvas(larger)">
          Enlarge the canvas to {{ larger }}
        </button>
      </p>
      <ChoiceField
        label="Depth"
        :value="FORMATS[format].deep ? settings.depth : '8'"
        :choices="EXPORT.depth.choices"
        :names="{ auto: 'As the photo', 8: '8 bits', 16: '16 bits' }"
        :disabled="!FORMATS[format].deep"
        @choose="settings.depth = $event"
      />
      <ParameterField
        v-if="format !== 'psd'"
        class="beside"
        :parameter="EXPORT.keepLocation"
        :value="settings.keepLocation"
        @move="settings.keepLocation = $event as boolean"
      />
    </template>
    <FarmChoice />
  </ExportSheet>
</template>

<style scoped>
.link {
  color: var(--accent);
  text-decoration: underline;
}
.beside {
  margin-left: 96px;
}
</style>
