<!-- Stands in for the system's file dialogs in a browser, so that the studio works with real paths there too. -->
<script lang="ts">
let lastFolder: string | undefined
</script>

<script setup lang="ts">
import { ChevronRight, File, Folder } from '@lucide/vue'
import { computed, ref, shallowRef } from 'vue'
import type { Listing } from '../../shared/api'
import { hasExtension, wantsFolder, withExtension, type Choice } from '../../shared/bridge'
import { messageOf } from '../../shared/errors'
import { fileNameOf } from '../../shared/titles'
import { engine } from '../link/connection'
import ModalDialog from '../ui/ModalDialog.vue'
import { useDialogs } from './dialogs'

type Entry = Listing['entries'][number]

const { choice } = defineProps<{ choice: Choice }>()
const emit = defineEmits<{ answer: [paths: string[]] }>()
const dialogs = useDialogs()
const listing = shallowRef<Listing>()
const [typed, error] = [ref(fileNameOf(choice.suggestion ?? '')), ref('')]
const forFolder = wantsFolder(choice)
const chosen = ref<string[]>([])
const entries = computed(() =>
  listing.value?.entries.filter(({ name, isFolder }) => isFolder || (!forFolder && hasExtension(name, choice))),
)

async function visit(folder?: string): Promise<boolean> {
  try {
    listing.value = await engine.browse(folder)
    ;[lastFolder, chosen.value, error.value] = [listing.value.folder, [], '']
    return true
  } catch (failure) {
    error.value = messageOf(failure)
    return false
  }
}

const names = computed(() => entries.value?.flatMap(({ name, isFolder }) => (isFolder ? [] : name)) ?? [])

function pickAll(): void {
  ;[chosen.value, typed.value] = [names.value, '']
}

function pick({ name, path, isFolder }: Entry, { shiftKey, ctrlKey, metaKey }: MouseEvent): void {
  if (isFolder) return void visit(path)
  const ends = [chosen.value[0] ?? name, name].map((end) => names.value.indexOf(end)).sort((a, b) => a - b)
  if (choice.several && shiftKey) chosen.value = names.value.slice(ends[0], ends[1] + 1)
  else if (choice.several && (ctrlKey || metaKey))
    chosen.value = names.value.filter((each) => chosen.value.includes(each) !== (each === name))
  else chosen.value = [name]
  typed.value = chosen.value.length === 1 ? chosen.value[0] : ''
}

/** The name may be a whole path. */
async function submit(): Promise<void> {
  const name = fileNameOf(typed.value)
  const place = typed.value.slice(0, typed.value.length - name.length)
  const isWhole = /^([/\\]|[a-z]:)/i.test(place)
  if (place && !(await visit(isWhole ? place : `${listing.value?.folder}/${place}`))) return
  if (!listing.value) return
  const { folder, entries: all } = listing.value
  const answer = async (given: string[]): Promise<void> =>
    emit('answer', await engine.choose(choice.access, folder, given))
  if (forFolder) return answer([name])
  const subfolder = all.find((entry) => entry.isFolder && entry.name === name)
  if (subfolder || (place && !name)) {
    typed.value = ''
    return void visit(subfolder?.path ?? folder)
  }
  if (choice.access === 'read') return answer(name ? [name] : chosen.value)
  const full = withExtension(name, choice)
  const isTaken = all.some((entry) => entry.name.toLowerCase() === full.toLowerCase())
  if (
    !isTaken ||
    (await dialogs.ask({
      title: `Replace ${full}?`,
      detail: 'A file of that name is in this folder already.',
      answers: ['Replace'],
    }))
  )
    await answer([full])
}

const suggestedFolder = choice.suggestion?.slice(0, -typed.value.length)
void visit(suggestedFolder || lastFolder).then((found) => found || visit())
</script>

<template>
  <ModalDialog :title="choice.title" :width="720" @close="emit('answer', [])" @submit="submit">
    <div class="browser">
      <ul aria-label="Places">
        <li v-for="place in listing?.places" :key="place.path">
          <button
            type="button"
            class="item entry"
            :class="{ chosen: place.path === listing?.folder }"
            @click="visit(place.path)"
          >
            <Folder class="muted" />{{ place.name }}
          </button>
        </li>
      </ul>
      <div class="column files">
        <div class="row trail">
          <template v-for="(step, index) in listing?.trail.slice(-5)" :key="step.path">
            <ChevronRight v-if="index > 0" class="muted" />
            <button type="button" class="item clipped" @click="visit(step.path)">{{ step.name }}</button>
          </template>
          <button v-if="choice.several && names.length > 1" type="button" class="button quiet all" @click="pickAll">
            Select all
          </button>
        </div>
        <ul class="grow" aria-label="Files">
          <li v-for="entry in entries" :key="entry.path">
            <button
              type="button"
              class="item entry"
              :class="{ chosen: chosen.includes(entry.name) }"
              :aria-pressed="entry.isFolder ? undefined : chosen.includes(entry.name)"
              @click="$event.detail < 2 && pick(entry, $event)"
              @dblclick="chosen.includes(entry.name) && submit()"
            >
              <component :is="entry.isFolder ? Folder : File" class="muted" /><span class="clipped">{{
                entry.name
              }}</span>
            </button>
          </li>
          <li v-if="entries?.length === 0" class="muted empty">No {{ choice.kind?.name ?? 'folders' }} here.</li>
        </ul>
      </div>
    </div>
    <p v-if="error" class="danger prose" role="alert">{{ error }}</p>
    <template #buttons>
      <input
        v-model="typed"
        class="grow"
        type="text"
        aria-label="Name or path"
        autofocus
        :placeholder="
          chosen.length > 1
            ? `${chosen.length} files`
            : choice.access === 'folder'
              ? 'This folder, or the name of a new one'
              : forFolder
                ? 'This folder'
                : 'Name or path'
        "
      />
      <button type="button" class="button" @click="emit('answer', [])">Cancel</button>
      <button class="button primary" :disabled="!forFolder && !typed && chosen.length === 0">
        {{ choice.action }}
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.browser {
  display: grid;
  grid-template: 360px / 140px minmax(0, 1fr);
  gap: 12px;
}
.files {
  border-radius: 8px;
  background: var(--stage);
  & ul {
    padding: 4px;
    overflow-y: auto;
  }
}
.trail {
  gap: 0;
  padding: 4px;
  border-bottom: 1px solid var(--rule);
  & .item {
    padding: 0 8px;
  }
}
.all {
  margin-left: auto;
}
.entry {
  width: 100%;
  min-height: 28px;
  gap: 8px;
  padding: 0 8px;
}
.empty {
  padding: 48px;
  text-align: center;
}
</style>
