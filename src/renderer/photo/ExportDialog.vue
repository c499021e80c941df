<script lang="ts">
import { reactive, ref } from 'vue'
import { EXPORT, settingsFrom } from '../../shared/parameters'
import type { Format } from './exports'

// The next export starts as the last one was.
const [format, settings] = [ref<Format>('jpg'), reactive(settingsFrom(EXPORT))]
</script>

<script setup lang="ts">
import { computed } from 'vue'
import { longSide, withinSide } from '../../engine/imaging/image'
import { lutFault } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import { useDocument } from '../document/document'
import FarmChoice from '../farm/FarmChoice.vue'
import ChoiceField from '../ui/ChoiceField.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import ParameterField from '../ui/ParameterField.vue'
import { exportScenes, FORMATS } from './exports'
import { canvasOf } from './selection'

const { scene, all } = defineProps<{ scene: Scene; all: boolean }>()
const emit = defineEmits<{ close: [] }>()
const { photos } = useDocument().committed
const which = ref<'one' | 'all'>(all ? 'all' : 'one')
const names = Object.fromEntries(Object.entries(FORMATS).map(([key, { name }]) => [key, name]))

const scenes = computed(() => (which.value === 'all' ? photos.map((photo) => ({ ...scene, photo })) : [scene]))
const size = computed(() => withinSide(canvasOf(scene), settings.size ?? Infinity))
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
  <ModalDialog title="Export" @close="emit('close')" @submit="submit">
    <ChoiceField
      v-if="photos.length > 1"
      label="Photos"
      :value="which"
      :choices="['one', 'all']"
      :names="{ one: 'This photo', all: `All ${photos.length}` }"
      @choose="which = $event"
    />
    <ChoiceField
      label="Format"
      :value="format"
      :choices="Object.keys(FORMATS) as Format[]"
      :names
      @choose="format = $event"
    />
    <p class="aside prose" :class="fault ? 'danger' : 'muted'">
      {{ fault ?? FORMATS[format].note }}
    </p>
    <template v-if="format !== 'cube'">
      <ParameterField
        :parameter="{ ...EXPORT.size, label: 'Long side' }"
        :value="settings.size"
        placeholder="Full size"
        @move="settings.size = $event as number | undefined"
      />
      <p v-if="which === 'one'" class="aside muted prose">
        {{ size.width }} × {{ size.height }} pixels.
        <template v-if="(settings.size ?? 0) > longSide(size)"
          >For more, select the Photo layer and enlarge its canvas.</template
        >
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
    <template #buttons>
      <button type="button" class="button" @click="emit('close')">Cancel</button>
      <button class="button primary" autofocus :disabled="Boolean(fault)">Export…</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.beside {
  margin-left: 96px;
}
</style>
