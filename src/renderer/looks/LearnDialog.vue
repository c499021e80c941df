<script setup lang="ts">
import { reactive } from 'vue'
import type { ShownLayer } from '../../shared/layers'
import { LEARN, LOOK_LIMITS } from '../../shared/looks'
import { settingsFrom } from '../../shared/parameters'
import type { Scene } from '../../shared/project'
import { useDocument } from '../document/document'
import { plainScene, useSelection } from '../photo/selection'
import ModalDialog from '../ui/ModalDialog.vue'
import ParameterField from '../ui/ParameterField.vue'
import { useLooks } from './shelf'

/** More teach it little more, and each must be read. */
const MOST_PHOTOS = 16

const [scene, layer] = [useSelection().scene as Scene, useSelection().layer as ShownLayer]
const emit = defineEmits<{ close: [] }>()

const photo = layer.kind === 'recolour'
const name = layer.name.slice(0, LOOK_LIMITS.nameLength)
const lesson = reactive({ ...settingsFrom(LEARN, { photo }), name, credit: '' })
const others = useDocument().committed.photos.map(({ source }) => source)
const photos = [...new Set([scene.photo.source, ...others])].slice(0, MOST_PHOTOS)

function submit(): void {
  emit('close')
  const [exemplar, ...scenes] = [layer.reference, ...photos].map((id) => plainScene(id, scene.sources))
  useLooks().learn(exemplar, scenes, { ...lesson })
}
</script>

<template>
  <ModalDialog title="Learn a look" @close="emit('close')" @submit="submit">
    <p class="prose muted">
      A look gives any photo the {{ photo ? 'colour and light' : 'marks' }} of
      {{ scene.sources[layer.reference].name }} at once. It learns in the background, for
      {{ photo ? 'about a minute' : 'a few minutes' }}, from
      {{ photos.length > 1 ? `${photos.length} photos in the filmstrip` : 'this photo' }}.
      <template v-if="photos.length < 4">With about eight photos it suits new ones better.</template>
    </p>
    <label class="field">
      <span class="muted">Name</span>
      <input v-model.trim="lesson.name" type="text" required autofocus :maxlength="LOOK_LIMITS.nameLength" />
    </label>
    <label class="field">
      <span class="muted">Credit</span>
      <input
        v-model.trim="lesson.credit"
        type="text"
        placeholder="Who made the reference"
        :maxlength="LOOK_LIMITS.creditLength"
      />
    </label>
    <ParameterField
      :parameter="LEARN.quality"
      :value="lesson.quality"
      @move="Object.assign(lesson, { quality: $event })"
    />
    <template #buttons>
      <button type="button" class="button" @click="emit('close')">Cancel</button>
      <button class="button primary" :disabled="!lesson.name">Learn</button>
    </template>
  </ModalDialog>
</template>
