<script lang="ts">
import { ref } from 'vue'

const FORMATS = {
  mp4: { name: 'MP4', note: 'H.264. Small, and plays anywhere.', sound: true },
  mov: { name: 'MOV', note: 'ProRes 422 HQ. Large, for editing and grading.', sound: true },
  webm: { name: 'WebM', note: 'VP9. Small, for the web.', sound: true },
  gif: { name: 'GIF', note: '256 colours. Best short and small.', sound: false },
  png: { name: 'PNG frames', note: 'Lossless and numbered, in a new folder.', sound: false },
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
import { useMasks } from '../masks/masks'
import { useDialogs } from '../shell/dialogs'
import ChoiceField from '../ui/ChoiceField.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import ParameterField from '../ui/ParameterField.vue'
import { useClip } from './clip'
import { useReel } from './reel'

const emit = defineEmits<{ close: [] }>()
const [video, reel] = [useClip(), useReel()]
const { clip, sources } = video.scene as ClipScene
const [settings, which, fault] = [reactive({ ...clip.settings }), ref<'range' | 'all'>('range'), clipFault(clip)]
const names = Object.fromEntries(Object.entries(FORMATS).map(([key, { name }]) => [key, name]))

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
  const [path] = await useDialogs().choose(
    extension === 'png'
      ? { access: 'folder', title: 'Export frames', action: 'Export here' }
      : {
          access: 'write',
          title: 'Export',
          action: 'Export',
          kind: { name: `${FORMATS[extension].name} files`, extensions: [extension] },
          suggestion: `${stemOf(name)} impasto.${extension}`,
        },
  )
  if (!path) return
  // They are the project's, so that `impasto render` gives the same.
  if (settings.size !== clip.settings.size || settings.quality !== clip.settings.quality)
    video.change((draft) => (draft.settings = scene.clip.settings), 'Export settings')
  useJobs().add(extension === 'png' ? name : fileNameOf(path), async (watcher) => {
    await useMasks().stored()
    return runJob(watcher, 'exportClip', scene, extension === 'png' ? { folder: path, extension } : { path }, isUsed)
  })
}
</script>

<template>
  <ModalDialog title="Export" @close="emit('close')" @submit="submit">
    <ChoiceField
      label="Format"
      :value="format"
      :choices="Object.keys(FORMATS) as Format[]"
      :names
      @choose="format = $event"
    />
    <p class="aside prose muted">{{ FORMATS[format].note }}</p>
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
    <p class="aside prose" :class="fault ? 'danger' : 'muted'">{{ fault ?? summary }}</p>
    <template #buttons>
      <button type="button" class="button" @click="emit('close')">Cancel</button>
      <button class="button primary" autofocus :disabled="Boolean(fault)">Export…</button>
    </template>
  </ModalDialog>
</template>
