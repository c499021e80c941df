<!-- Under the canvas: how finished the picture is, and the zoom. -->
<script setup lang="ts">
import { CircleAlert, CircleCheck } from '@lucide/vue'
import { computed } from 'vue'
import type { Scene } from '../../shared/project'
import { VIEW_COMMANDS } from '../canvas/panes'
import ZoomControls from '../canvas/ZoomControls.vue'
import { progressInWords } from '../jobs/progress'
import CommandButton from '../ui/CommandButton.vue'
import { usePreview } from './preview'
import { canvasOf } from './selection'

const { scene } = defineProps<{ scene: Scene }>()
const preview = usePreview()
const canvas = computed(() => canvasOf(scene))
const STAGES = { draft: 'Draft', preview: 'Preview', final: 'Final' }
</script>

<template>
  <div class="status row">
    <span class="muted clipped name">{{ scene.sources[scene.photo.source].name }}</span>
    <span class="muted figures">{{ canvas.width }} × {{ canvas.height }}</span>
    <span class="grow row state" :data-stage="preview.stage" :data-drawing="preview.drawing">
      <template v-if="preview.failure">
        <CircleAlert class="danger" /><span class="clipped" role="alert" :title="preview.failure">{{
          preview.failure
        }}</span>
        <button class="button quiet" @click="preview.retry">Try again</button>
      </template>
      <template v-else-if="preview.stage === 'final'"
        ><CircleCheck class="muted" /><span class="muted" title="This is what will be exported">Final</span></template
      >
      <template v-else-if="!preview.error">
        <span class="tag">{{ preview.stage ? STAGES[preview.stage] : 'Working' }}</span>
        <progress :value="preview.progress?.done ?? 0" aria-label="Refining" />
        <span class="muted clipped">{{
          preview.progress ? progressInWords(preview.progress) : preview.stage && 'Refining'
        }}</span>
      </template>
    </span>
    <CommandButton :command="VIEW_COMMANDS.split" side="top" />
    <ZoomControls />
  </div>
</template>

<style>
.status {
  flex: none;
  gap: 12px;
  height: 32px;
  padding: 0 8px 0 12px;
  border-top: 1px solid var(--seam);
  background: var(--panel);
  & .name {
    max-width: 25%;
  }
  & .state {
    padding-left: 12px;
    border-left: 1px solid var(--rule);
  }
  & .tag {
    color: var(--accent);
    font-weight: 600;
  }
  & progress {
    flex: none;
    width: 80px;
  }
}
</style>
