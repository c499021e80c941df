<!-- What every workspace's Export dialog has: the format, a word on it, and the buttons. -->
<script setup lang="ts" generic="Name extends string">
import { computed } from 'vue'
import type { Format } from '../shell/dialogs'
import ChoiceField from './ChoiceField.vue'
import ModalDialog from './ModalDialog.vue'

/** With a `fault`, nothing can be exported. */
const { formats } = defineProps<{ formats: Record<Name, Format>; fault?: string }>()
const format = defineModel<Name>({ required: true })
defineEmits<{ close: []; submit: [] }>()
const choices = Object.keys(formats) as Name[]
const names = computed(() => Object.fromEntries(choices.map((key) => [key, formats[key].name])) as Record<Name, string>)
</script>

<template>
  <ModalDialog title="Export" @close="$emit('close')" @submit="$emit('submit')">
    <slot name="subject" />
    <ChoiceField label="Format" :value="format" :choices :names @choose="format = $event" />
    <p class="aside prose" :class="fault ? 'danger' : 'muted'">{{ fault ?? formats[format].note }}</p>
    <slot />
    <template #buttons>
      <button type="button" class="button" @click="$emit('close')">Cancel</button>
      <button class="button primary" autofocus :disabled="Boolean(fault)">Export…</button>
    </template>
  </ModalDialog>
</template>
