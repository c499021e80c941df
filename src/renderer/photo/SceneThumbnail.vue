<!-- A small picture of a scene. It is made only while it is in sight, and after the user's last change has settled. -->
<script lang="ts">
import { LRUCache } from 'lru-cache'
import type { Sheet } from '../../shared/api'

const made = new LRUCache<string, Sheet>({ maxSize: 80e6, sizeCalculation: ({ samples }) => samples.length })
</script>

<script setup lang="ts">
import { Ellipsis, ImageOff } from '@lucide/vue'
import { until, useElementVisibility } from '@vueuse/core'
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { withinSide } from '../../engine/imaging/image'
import { sceneKey } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import SheetCanvas from '../canvas/SheetCanvas.vue'
import { untilStale } from '../jobs/following'
import { runJob } from '../link/connection'
import { useMasks } from '../masks/masks'
import { usePreview } from './preview'
import { canvasOf } from './selection'

const SIDE = 200
const SETTLE_MILLISECONDS = 400

const { scene } = defineProps<{ scene: Scene }>()
const inSight = useElementVisibility(useTemplateRef('frame'))
const [sheet, state] = [shallowRef<Sheet>(), ref<'stale' | 'fresh' | 'failed'>('stale')]

const key = computed(() => sceneKey(scene, 'picture'))

async function make(wanted: string, signal: AbortSignal): Promise<void> {
  // The picture on the canvas comes first.
  await until(() => usePreview().drawing).toBe(false)
  await useMasks().stored()
  made.set(
    wanted,
    await runJob({ signal }, 'thumbnail', scene, withinSide(canvasOf(scene), SIDE * Math.ceil(devicePixelRatio))),
  )
}

watch(
  [key, inSight],
  ([wanted]) => {
    ;[sheet.value, state.value] = [made.get(wanted) ?? sheet.value, made.has(wanted) ? 'fresh' : 'stale']
    if (made.has(wanted) || !inSight.value) return
    untilStale((signal) => make(wanted, signal), {
      milliseconds: scene.photo.layers.length > 0 ? SETTLE_MILLISECONDS : 0,
      settle: (failure) => ([sheet.value, state.value] = [made.get(wanted), failure ? 'failed' : 'fresh']),
    })
  },
  { immediate: true },
)
</script>

<template>
  <span ref="frame" class="thumbnail" :data-state="state">
    <ImageOff v-if="state === 'failed'" class="muted" />
    <SheetCanvas v-else-if="sheet" :sheet />
    <Ellipsis v-else class="awaited" />
  </span>
</template>

<style scoped>
.awaited {
  color: var(--faint);
}
</style>
