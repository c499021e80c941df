<!-- A button that shows a name. A double click or F2 edits it. -->
<script setup lang="ts">
import { nextTick, ref, useTemplateRef } from 'vue'

const { name, chosen } = defineProps<{ name: string; chosen: boolean }>()
const emit = defineEmits<{ choose: []; rename: [name: string] }>()
const editing = ref(false)
const [input, button] = [useTemplateRef('input'), useTemplateRef('button')]

async function edit(): Promise<void> {
  editing.value = true
  await nextTick()
  input.value?.focus()
  input.value?.select()
}

async function finish(keep: boolean, refocus: boolean): Promise<void> {
  const typed = input.value?.value.trim()
  if (editing.value && keep && typed && typed !== name) emit('rename', typed)
  editing.value = false
  await nextTick()
  if (refocus) button.value?.focus()
}

defineExpose({ editIfChosen: () => chosen && edit() })
</script>

<template>
  <input
    v-if="editing"
    ref="input"
    class="grow"
    type="text"
    aria-label="Name"
    maxlength="200"
    :defaultValue="name"
    @blur="finish(true, false)"
    @keydown.enter.prevent="finish(true, true)"
    @keydown.esc.stop="finish(false, true)"
  />
  <button
    v-else
    ref="button"
    class="grow row name"
    :aria-current="chosen"
    @click="emit('choose')"
    @dblclick="edit"
    @keydown.f2.stop="edit"
  >
    <slot
      ><span class="clipped">{{ name }}</span></slot
    >
  </button>
</template>

<style scoped>
input[type='text'] {
  background: var(--stage);
}
</style>
