<!-- Under a canvas: what it shows, how finished that is, and the zoom. -->
<script setup lang="ts">
import { CircleAlert, CircleCheck } from '@lucide/vue'
import type { Stage } from '../../shared/api'
import type { Progress } from '../../shared/job'
import { capitalised } from '../../shared/titles'
import { progressInWords } from '../jobs/progress'
import ZoomControls from './ZoomControls.vue'

defineProps<{
  name: string
  size?: string
  /** Without one, the `state` slot says what is shown. */
  preview?: { stage?: Stage; drawing: boolean; progress?: Progress; error?: string; failure?: string; retry(): void }
}>()
</script>

<template>
  <div class="status row">
    <span class="muted clipped name">{{ name }}</span>
    <span v-if="size" class="muted figures">{{ size }}</span>
    <span class="grow row state" :data-stage="preview?.stage" :data-drawing="preview?.drawing">
      <slot v-if="!preview" name="state" />
      <template v-else-if="preview.failure">
        <CircleAlert class="danger" /><span class="clipped" role="alert" :title="preview.failure">{{
          preview.failure
        }}</span>
        <button class="button quiet" @click="preview.retry()">Try again</button>
      </template>
      <template v-else-if="preview.stage === 'final'"
        ><CircleCheck class="muted" /><span class="muted" title="This is what will be exported">Final</span></template
      >
      <template v-else-if="!preview.error">
        <span class="tag">{{ capitalised(preview.stage ?? 'working') }}</span>
        <progress :value="preview.progress?.done ?? 0" aria-label="Refining" />
        <span class="muted clipped">{{
          preview.progress ? progressInWords(preview.progress) : preview.stage && 'Refining'
        }}</span>
      </template>
    </span>
    <slot />
    <ZoomControls />
  </div>
</template>

<style scoped>
.status {
  flex: none;
  gap: 12px;
  height: 32px;
  padding: 0 8px 0 12px;
  border-top: 1px solid var(--seam);
  background: var(--panel);
}
.name {
  max-width: 25%;
}
.state {
  padding-left: 12px;
  border-left: 1px solid var(--rule);
}
.tag {
  color: var(--accent);
  font-weight: 600;
}
progress {
  flex: none;
  width: 80px;
}
</style>
