<script setup lang="ts">
import { Ban, CircleAlert, CircleCheck, Clock, ListChecks, LoaderCircle, RotateCcw, X } from '@lucide/vue'
import { PopoverContent, PopoverRoot, PopoverTrigger } from 'reka-ui'
import { computed, useTemplateRef, watchPostEffect } from 'vue'
import SheetCanvas from '../canvas/SheetCanvas.vue'
import IconButton from '../ui/IconButton.vue'
import { isPending, useJobs, type Job } from './jobs'
import { progressInWords } from './progress'

const jobs = useJobs()
const ICONS = { waiting: Clock, running: LoaderCircle, done: CircleCheck, failed: CircleAlert, cancelled: Ban }
const WORDS = { waiting: 'Waiting', running: 'Working', done: '', failed: '', cancelled: 'Cancelled' }

const detailOf = ({ state, progress, outcome }: Job): string =>
  outcome ?? (state === 'running' && progress ? progressInWords(progress) : WORDS[state])

const done = computed(() => jobs.list.filter(({ state }) => state === 'done').length)

// The job that runs stays in sight, but the list does not move under the pointer.
const list = useTemplateRef('list')
watchPostEffect(() => {
  const running = jobs.list.findIndex(({ state }) => state === 'running')
  if (!list.value?.matches(':hover')) list.value?.children[running]?.scrollIntoView({ block: 'nearest' })
})
</script>

<template>
  <PopoverRoot v-model:open="jobs.shown">
    <PopoverTrigger class="button quiet figures" aria-label="Jobs">
      <template v-if="jobs.pending.length > 0"><LoaderCircle class="spinning" />{{ jobs.pending.length }}</template>
      <ListChecks v-else />
    </PopoverTrigger>
    <PopoverContent
      class="floating jobs column"
      align="end"
      :side-offset="10"
      :collision-padding="8"
      @open-auto-focus.prevent
      @focus-outside.prevent
    >
      <div class="row heading">
        <h2>Jobs</h2>
        <span class="grow muted figures tally">{{
          jobs.list.length > 1 ? `${done} of ${jobs.list.length} done` : ''
        }}</span>
        <button v-if="jobs.pending.length > 1" class="button quiet" @click="jobs.pending.forEach(jobs.cancel)">
          Cancel all
        </button>
        <button v-if="jobs.pending.length < jobs.list.length" class="button quiet" @click="jobs.clear">
          Clear finished
        </button>
      </div>
      <ul v-if="jobs.list.length > 0" ref="list" aria-label="Jobs" tabindex="0">
        <li v-for="job in jobs.list" :key="job.id" class="row job" :data-state="job.state">
          <component :is="ICONS[job.state]" :class="{ spinning: job.state === 'running' }" class="state" />
          <div class="grow column words">
            <span class="clipped"
              >{{ job.title }}<span class="unseen">: {{ job.state }}</span></span
            >
            <progress v-if="job.state === 'running'" :value="job.progress?.done ?? 0" :aria-label="job.title" />
            <span class="muted prose">{{ detailOf(job) }}</span>
            <template v-if="job.glimpse && job.state === 'running'">
              <SheetCanvas class="glimpse" :sheet="job.glimpse" />
              <button class="button" title="Stop here, and keep what it has learnt" @click="job.finisher?.abort()">
                Good enough
              </button>
            </template>
          </div>
          <IconButton v-if="isPending(job)" :icon="X" label="Cancel" @click="jobs.cancel(job)" />
          <IconButton v-else-if="job.state !== 'done'" :icon="RotateCcw" label="Retry" @click="jobs.retry(job)" />
        </li>
      </ul>
      <p v-else class="muted empty">Exports, and looks being learnt, are listed here while you go on working.</p>
    </PopoverContent>
  </PopoverRoot>
</template>

<style>
.jobs {
  width: 360px;
  max-height: 70vh;
  outline: none;
  & .heading {
    flex: none;
    gap: 0;
    height: 40px;
    padding: 0 8px 0 16px;
  }
  & .tally {
    margin-left: 8px;
  }
  & ul {
    overflow-y: auto;
    scroll-padding-block: 104px;
  }
  & .job {
    gap: 12px;
    padding: 8px 12px 8px 16px;
    border-top: 1px solid var(--control);
  }
  & .words {
    gap: 2px;
    & progress {
      margin: 2px 0;
    }
  }
  & .glimpse {
    width: 100%;
    max-height: 220px;
    margin: 4px 0;
    object-fit: contain;
  }
  & .state {
    color: var(--muted);
  }
  & :is([data-state='done'], [data-state='running']) > .state {
    color: var(--accent);
  }
  & [data-state='failed'] > .state {
    color: var(--danger);
  }
  & .empty {
    padding: 0 16px 16px;
  }
}
</style>
