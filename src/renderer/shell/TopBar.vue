<script setup lang="ts">
import { LoaderCircle, X } from '@lucide/vue'
import { computed } from 'vue'
import { useDocument } from '../document/document'
import { useFiles } from '../document/files'
import JobList from '../jobs/JobList.vue'
import { useWaits } from '../jobs/waits'
import { useSelection } from '../photo/selection'
import { useDesign } from '../relief/design'
import CommandButton from '../ui/CommandButton.vue'
import IconButton from '../ui/IconButton.vue'
import logo from '../ui/logo.svg'
import { useClip } from '../video/clip'
import type { CommandMenu } from './command'
import MenuBar from './MenuBar.vue'
import { REDO, UNDO, workspaceCommands } from './menus'

defineProps<{ menus: CommandMenu[] }>()
const [document, files, selection] = [useDocument(), useFiles(), useSelection()]
const WORKSPACES = { recolour: 'Recolour', paint: 'Paint' } as const
const [design, video, waits] = [useDesign(), useClip(), useWaits()]
const exporting = computed(() => workspaceCommands().exporting[0])
const inBrowser = !window.impasto
</script>

<template>
  <header>
    <div class="row">
      <h1><img :src="logo" alt="Impasto" width="20" height="20" /></h1>
      <MenuBar v-if="inBrowser" :menus />
    </div>
    <nav class="row" aria-label="Workspaces">
      <button
        v-for="(name, kind) in WORKSPACES"
        :key="kind"
        :aria-current="!design.isOpen && !video.isOpen && selection.kind === kind"
        @click="selection.enter(kind)"
      >
        {{ name }}
      </button>
      <button :aria-current="video.isOpen" @click="video.open()">Video</button>
      <button :aria-current="design.isOpen" @click="design.isOpen || design.select()">Relief</button>
    </nav>
    <div class="row end">
      <template v-if="waits.latest">
        <span class="row muted" role="status">
          <LoaderCircle class="spinning" /><span class="clipped">{{ waits.latest.words }}</span>
          <span v-if="waits.latest.progress" class="figures">{{ waits.latest.progress.stage }}</span>
        </span>
        <IconButton :icon="X" label="Stop" @click="waits.latest.cancel()" />
      </template>
      <span v-else-if="files.busy" class="row muted" role="status"
        ><LoaderCircle class="spinning" />{{ files.busy }}</span
      >
      <span v-else-if="document.project.photos[0] ?? document.project.clip ?? document.project.relief" class="clipped"
        >{{ document.title }}<span v-if="document.work.unsaved" class="muted"> · edited</span></span
      >
      <span class="history"><CommandButton :command="UNDO" /><CommandButton :command="REDO" /></span>
      <JobList />
      <button class="button primary" :disabled="!exporting.enabled?.()" @click="exporting.run()">Export</button>
    </div>
  </header>
</template>

<style scoped>
header {
  display: grid;
  flex: none;
  grid-template-columns: minmax(max-content, 1fr) auto minmax(0, 1fr);
  gap: 16px;
  height: 44px;
  padding: 0 12px;
  border-bottom: 1px solid var(--seam);
  background: var(--panel);
}
h1,
.history {
  display: flex;
}
.end {
  justify-content: flex-end;
}
.history {
  margin-left: 8px;
}
nav button {
  align-self: stretch;
  padding: 0 12px;
  border-radius: 0;
  color: var(--muted);
  font-size: 13px;
  font-weight: 500;
  &:hover {
    color: var(--text);
  }
  &[aria-current='true'] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--text);
  }
}
</style>
