<script setup lang="ts">
import { reactive, ref, shallowRef } from 'vue'
import { messageOf } from '../../shared/errors'
import type { FarmWorker } from '../../shared/farm'
import { useDialogs } from '../shell/dialogs'
import ModalDialog from '../ui/ModalDialog.vue'
import { useFarm } from './farm'

const emit = defineEmits<{ close: [] }>()
const farm = useFarm()
const wanted = reactive({ queue: '', store: '', ...farm.setting })
const [busy, fault, workers] = [ref(false), ref<string>(), shallowRef<FarmWorker[]>()]

async function chooseStore(): Promise<void> {
  const [folder] = await useDialogs().choose({ access: 'folder', title: "The farm's shared folder", action: 'Choose' })
  wanted.store = folder ?? wanted.store
}

async function connect(): Promise<void> {
  ;[busy.value, fault.value, workers.value] = [true, undefined, undefined]
  try {
    workers.value = await farm.join({ ...wanted })
    Object.assign(wanted, farm.setting)
  } catch (error) {
    fault.value = messageOf(error)
  } finally {
    busy.value = false
  }
}

async function leave(): Promise<void> {
  await farm.leave()
  emit('close')
}
</script>

<template>
  <ModalDialog title="Render farm" :width="480" @close="emit('close')" @submit="connect">
    <p class="prose muted">
      Other computers can render your exports. Each runs <code>impasto worker</code>, with the same Redis server and the
      same shared folder as you give here.
    </p>
    <label class="field">
      <span class="muted">Address</span>
      <input
        v-model.trim="wanted.queue"
        type="text"
        required
        autofocus
        autocomplete="off"
        spellcheck="false"
        placeholder="redis://:password@host:6379"
      />
    </label>
    <div class="field">
      <span class="muted">Shared folder</span>
      <div class="row">
        <span class="grow clipped" :title="wanted.store">{{ wanted.store || 'None' }}</span>
        <button type="button" class="button" aria-label="Choose the shared folder" @click="chooseStore">Choose…</button>
      </div>
    </div>
    <div class="prose" role="status">
      <p v-if="busy" class="muted">Connecting…</p>
      <p v-else-if="fault" class="danger">{{ fault }}</p>
      <template v-else-if="workers">
        <p>
          Connected.
          {{ workers.length > 0 ? 'Exports can go to:' : 'No worker is listening yet, so exports will wait for one.' }}
        </p>
        <p v-for="({ host, units, fault: own }, index) in workers" :key="index" :class="own ? 'danger' : 'muted'">
          {{ host }} {{ own ?? `takes ${units} at once` }}
        </p>
      </template>
    </div>
    <template #buttons>
      <button v-if="farm.setting" type="button" class="button" @click="leave">Forget this farm</button>
      <button type="button" class="button" @click="emit('close')">{{ workers ? 'Done' : 'Cancel' }}</button>
      <button class="button primary" :disabled="busy || !wanted.queue || !wanted.store">Connect</button>
    </template>
  </ModalDialog>
</template>
