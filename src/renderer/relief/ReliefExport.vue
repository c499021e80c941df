<script lang="ts">
import { ref } from 'vue'

type Carved = Format & { product: ReliefProduct }

const solid = (name: string, extension: string, note: string): Carved => ({
  name,
  extensions: [extension],
  product: 'piece',
  note,
})
const map = (name: string, product: ReliefProduct, note: string): Carved => ({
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
</script>

<script setup lang="ts">
import type { ReliefProduct } from '../../shared/api'
import type { ReliefScene } from '../../shared/project'
import { fileNameOf, stemOf } from '../../shared/titles'
import { useJobs } from '../jobs/jobs'
import { runJob } from '../link/connection'
import { useDialogs, type Format } from '../shell/dialogs'
import ExportSheet from '../ui/ExportSheet.vue'

const props = defineProps<{ scene: ReliefScene }>()
const emit = defineEmits<{ close: [] }>()

async function submit(): Promise<void> {
  const [{ scene }, chosen] = [props, FORMATS[format.value]]
  emit('close')
  const path = await useDialogs().chooseOutput(chosen, `${stemOf(scene.sources[scene.relief.source].name)} relief`)
  if (path) useJobs().add(fileNameOf(path), (watcher) => runJob(watcher, 'exportRelief', scene, path, chosen.product))
}
</script>

<template>
  <ExportSheet v-model="format" :formats="FORMATS" @close="emit('close')" @submit="submit" />
</template>
