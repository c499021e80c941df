<script lang="ts">
import { ref } from 'vue'

const FORMATS = {
  mp4: { name: 'MP4', extensions: ['mp4'], note: 'H.264. Small, and plays anywhere.', sound: true },
  mov: { name: 'MOV', extensions: ['mov'], note: 'ProRes 422 HQ. Large, for editing and grading.', sound: true },
  webm: { name: 'WebM', extensions: ['webm'], note: 'VP9. Small, for the web.', sound: true },
  gif: { name: 'GIF', extensions: ['gif'], note: '256 colours. Best short and small.', sound: false },
  png: { name: 'PNG frames', extensions: ['png'], note: 'Lossless and numbered, in a new folder.', sound: false },
}
type Format = keyof typeof FORMATS

// The next export starts as the last one was.
const format = ref<Format>('mp4')
</script>

<script setup lang="ts">
import { computed, reactive } from 'vue'
import { withLongSide } from '../../engine/imaging/image'
import { CLIP, clipFault } from '../../shared/clips'
import type { ClipScene } from '../../shared/project'
import { duration, fileNameOf, stemOf } from '../../shared/titles'
import { useFarm } from '../farm/farm'
import FarmChoice from '../farm/FarmChoice.vue'
import { useJobs } from '../jobs/jobs'
import { runJob } from '../link/connection'
import { useDialogs } from '../shell/dialogs'
import ChoiceField from '../ui/ChoiceField.vue'
import ExportSheet from '../ui/ExportSheet.vue'
import ParameterField from '../ui/ParameterField.vue'
import { useClip } from './clip'
import { useReel } from './reel'

const emit = defineEmits<{ close: [] }>()
const [video, reel] = [useClip(), useReel()]
const { clip, sources } = video.scene as ClipScene
const [settings, which, fault] = [reactive({ ...clip.settings }), ref<'range' | 'all'>('range'), clipFault(clip)]

const isTrimmed = reel.range.end - reel.range.start < reel.length
const summary = computed(() => {
  const { start, end } = which.value === 'all' ? { start: 0, end: reel.length } : reel.range
  const { width, height } = withLongSide(sources[clip.photo.source], settings.size)
  const sound = !reel.timing?.hasSound ? '' : FORMATS[format.value].sound ? ', with sound' : ', without sound'
  return `${end - start} frames of ${width} × ${height}: ${duration(reel.times[end] - reel.times[start])}${sound}.`
})

async function submit(): Promise<void> {
  const [extension, { name }, { isUsed }] = [format.value, sources[clip.source], useFarm()]
  const scene = {
    sources,
    clip: { ...clip, settings: { ...settings }, range: which.value === 'all' ? { start: 0 } : clip.range },
  }
  emit('close')
  const path = await (extension === 'png'
    ? useDialogs().chooseFolder('Export frames')
    : useDialogs().chooseOutput(FORMATS[extension], `${stemOf(name)} impasto`))
  if (!path) return
  // They are the project's, so that `impasto render` gives the same.
  if (settings.size !== clip.settings.size || settings.quality !== clip.settings.quality)
    video.change((draft) => (draft.settings = scene.clip.settings), 'Export settings')
  useJobs().add(extension === 'png' ? name : fileNameOf(path), (watcher) =>
    runJob(watcher, 'exportClip', scene, extension === 'png' ? { folder: path, extension } : { path }, isUsed),
  )
}
</script>

<template>
  <ExportSheet v-model="format" :formats="FORMATS" :fault @close="emit('close')" @submit="submit">
    <ChoiceField
      v-if="isTrimmed"
      label="Frames"
      :value="which"
      :choices="['range', 'all']"
      :names="{ range: 'In to out', all: 'Whole clip' }"
      @choose="which = $event"
    />
    <ParameterField
      :parameter="CLIP.quality"
      :value="settings.quality"
      @move="Object.assign(settings, { quality: $event })"
    />
    <ParameterField
      :parameter="{ ...CLIP.size, label: 'Long side' }"
      :value="settings.size"
      placeholder="Full size"
      @move="settings.size = $event as number | undefined"
    />
    <FarmChoice />
    <p class="aside prose muted">{{ summary }}</p>
  </ExportSheet>
</template>
