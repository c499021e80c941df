<!-- What keeps the studio from working in full: an engine that is away, an autosave that fails, or models that are not here yet. -->
<script setup lang="ts">
import { CircleAlert, CloudDownload, LoaderCircle } from '@lucide/vue'
import { refDebounced } from '@vueuse/core'
import { ref, shallowRef } from 'vue'
import { MODELS, type Report } from '../../shared/api'
import { messageOf } from '../../shared/errors'
import type { Progress } from '../../shared/job'
import { useAutosave } from '../document/autosave'
import { lineState, runJob } from '../link/connection'
import { useNotices } from './notices'

const [download, failure] = [shallowRef<Progress>(), ref<string>()]
const [autosave, notices] = [useAutosave(), useNotices()]
const lasting = refDebounced(lineState, 8000)

async function prepare(): Promise<void> {
  failure.value = undefined
  const onReport = (report: Report): void => {
    if ('progress' in report) download.value = report.progress
    if ('note' in report) notices.note(report.note)
  }
  try {
    for (const model of MODELS) await runJob({ onReport }, 'prepare', model)
  } catch (error) {
    failure.value = messageOf(error)
  }
  download.value = undefined
}
void prepare()

const reload = (): void => location.reload()
</script>

<template>
  <div role="status">
    <div v-if="lineState === 'replaced'" class="banner row">
      <CircleAlert class="danger" />
      <span class="grow">The studio is now open in another tab, with your work.</span>
      <button class="button" @click="reload">Continue here</button>
    </div>
    <div v-else-if="lineState === 'lost' && lasting === 'lost'" class="banner row">
      <CircleAlert class="danger" />
      Impasto is no longer running. Start it again, and it will offer your work as it was when it stopped.
    </div>
    <div v-else-if="lineState === 'lost'" class="banner row">
      <LoaderCircle class="spinning" />
      The engine is restarting. Your work is safe, and jobs will go on by themselves.
    </div>
    <div v-else-if="autosave.fault" class="banner row">
      <CircleAlert class="danger" />
      <span class="grow prose"
        >Your work is not being autosaved. {{ autosave.fault }} You can save it on another disk.</span
      >
    </div>
    <div v-else-if="download" class="banner row">
      <CloudDownload />
      <span>{{ download.stage }}</span>
      <progress :value="download.done" aria-label="Download" />
      <span class="muted">You can start meanwhile.</span>
    </div>
    <div v-else-if="failure" class="banner row">
      <CircleAlert class="danger" />
      <span class="grow prose">{{ failure }}</span>
      <button class="button" @click="prepare">Try again</button>
    </div>
  </div>
</template>

<style>
.banner {
  flex: none;
  gap: 12px;
  min-height: 40px;
  padding: 6px 16px;
  border-bottom: 1px solid var(--seam);
  background: var(--raised);
  & progress {
    width: 200px;
  }
}
</style>
