<script setup lang="ts">
import type { Question } from '../../shared/bridge'
import ModalDialog from '../ui/ModalDialog.vue'

defineProps<{ question: Question }>()
const emit = defineEmits<{ answer: [answer: string | undefined] }>()
</script>

<template>
  <ModalDialog :title="question.title" @close="emit('answer', undefined)" @submit="emit('answer', question.answers[0])">
    <p class="prose muted">{{ question.detail }}</p>
    <template #buttons>
      <button type="button" class="button" @click="emit('answer', undefined)">Cancel</button>
      <button
        v-for="answer in question.answers.slice(1)"
        :key="answer"
        type="button"
        class="button"
        @click="emit('answer', answer)"
      >
        {{ answer }}
      </button>
      <button class="button primary" autofocus>{{ question.answers[0] }}</button>
    </template>
  </ModalDialog>
</template>
