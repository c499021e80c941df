<script setup lang="ts">
import { CircleAlert, Info, X } from '@lucide/vue'
import { useNotices } from './notices'

const notices = useNotices()
</script>

<template>
  <section class="notices column" aria-label="Messages" aria-live="polite">
    <div
      v-for="notice in notices.shown"
      :key="notice.text"
      class="floating notice"
      :role="notice.kind === 'error' ? 'alert' : undefined"
    >
      <CircleAlert v-if="notice.kind === 'error'" class="danger" />
      <Info v-else class="muted" />
      <p class="prose grow">{{ notice.text }}</p>
      <button class="icon-button" aria-label="Dismiss" @click="notices.dismiss(notice)"><X /></button>
    </div>
  </section>
</template>

<style scoped>
.notices {
  position: fixed;
  bottom: 132px;
  left: 50%;
  z-index: 10;
  align-items: center;
  gap: 8px;
  width: 520px;
  translate: -50%;
  pointer-events: none;
}
body:has(.timeline) .notices {
  top: 128px;
  bottom: auto;
}
.notice {
  display: flex;
  align-items: center;
  gap: 12px;
  padding: 8px 8px 8px 12px;
  pointer-events: auto;
}
</style>
