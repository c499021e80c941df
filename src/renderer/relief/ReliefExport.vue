<script lang="ts">
import { ref } from 'vue'

const solid = (name: string, extension: string, note: string): Format => ({
  name,
  extensions: [extension],
  product: 'piece',
  note,
})
const map = (name: string, product: ReliefProduct, note: string): Format => ({
  name,
  extensions: ['png', 'tif', 'tiff'],
  product,
  note,
})

const FORMATS = {
  stl: solid('STL', 'stl', 'A watertight solid in millimetres, for any slicer or router.'),
  '3mf': solid('3MF', '3mf', 'The same solid in a smaller file that states its units.'),
  obj: solid('OBJ', 'obj', 'For sculpting and modelling programs.'),
  glb: solid('GLB', 'glb', 'For viewers and the web.'),
  height: map('Height map', 'piece', '16 bits, with white high. For carving and laser programs.'),
  normals: map('Normal map', 'whole', '16 bits, with green up.'),
  structure: map('Normal map of the structure', 'structure', 'The large forms alone.'),
  detail: map('Normal map of the detail', 'detail', 'All the detail alone.'),
}
const format = ref<keyof typeof FORMATS>('stl')

interface Format {
  name: string
  extensions: string[]
  product: ReliefProduct
  note: string
}
</script>

<script setup lang="ts">
import type { ReliefProduct } from '../../shared/api'
import type { ReliefScene } from '../../shared/project'
import { fileNameOf, stemOf } from '../../shared/titles'
import { useJobs } from '../jobs/jobs'
import { runJob } from '../link/connection'
import { useMasks } from '../masks/masks'
import { useDialogs } from '../shell/dialogs'
import ChoiceField from '../ui/ChoiceField.vue'
import ModalDialog from '../ui/ModalDialog.vue'

const props = defineProps<{ scene: ReliefScene }>()
const emit = defineEmits<{ close: [] }>()
const names = Object.fromEntries(Object.entries(FORMATS).map(([key, { name }]) => [key, name]))

async function submit(): Promise<void> {
  const [{ scene }, { name, extensions, product }] = [props, FORMATS[format.value]]
  emit('close')
  const suggestion = `${stemOf(scene.sources[scene.relief.source].name)} relief.${extensions[0]}`
  const [path] = await useDialogs().choose({
    access: 'write',
    title: 'Export',
    action: 'Export',
    kind: { name: `${name} files`, extensions },
    suggestion,
  })
  if (path)
    useJobs().add(fileNameOf(path), (watcher) =>
      useMasks()
        .stored()
        .then(() => runJob(watcher, 'exportRelief', scene, path, product)),
    )
}
</script>

<template>
  <ModalDialog title="Export" @close="emit('close')" @submit="submit">
    <ChoiceField
      label="Format"
      :value="format"
      :choices="Object.keys(FORMATS) as (keyof typeof FORMATS)[]"
      :names
      @choose="format = $event"
    />
    <p class="aside prose muted">{{ FORMATS[format].note }}</p>
    <template #buttons>
      <button type="button" class="button" @click="emit('close')">Cancel</button>
      <button class="button primary" autofocus>Export…</button>
    </template>
  </ModalDialog>
</template>
