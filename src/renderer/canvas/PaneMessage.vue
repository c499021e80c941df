<!-- Over a pane that has no picture yet, or can have none. -->
<script setup lang="ts">
import { ImageOff, LoaderCircle } from '@lucide/vue'
import { computed } from 'vue'
import { useDocument } from '../document/document'
import { relink } from '../document/sources'

/** `needs` are the sources that the picture is made from, its own first. */
const { needs, error } = defineProps<{ needs: string[]; error?: string; empty: boolean }>()
defineEmits<{ retry: [] }>()
const document = useDocument()

const sources = computed(() => document.project.sources)
const missing = computed(() => needs.find((id) => document.work.missing.includes(id)))
const culprit = computed(() => missing.value ?? needs.find((id) => error?.includes(sources.value[id].name)))
</script>

<template>
  <div v-if="error" class="message floating column" role="alert" @pointerdown.stop>
    <ImageOff class="danger" />
    <template v-if="missing">
      <h2>{{ sources[missing].name }} has moved or changed</h2>
      <p class="prose muted">It was at {{ sources[missing].path }}. Your layers and masks are all still here.</p>
    </template>
    <template v-else>
      <h2>This could not be made</h2>
      <p class="prose muted">{{ error }}</p>
    </template>
    <div class="row">
      <button v-if="!missing" class="button" @click="$emit('retry')">Try again</button>
      <button v-if="culprit" class="button primary" @click="relink(culprit)">Relink…</button>
    </div>
  </div>
  <div v-else-if="empty" class="message waiting row muted">
    <LoaderCircle class="spinning" />Opening {{ sources[needs[0]].name }}
  </div>
</template>

<style scoped>
.message {
  position: absolute;
  top: 50%;
  left: 50%;
  z-index: 1;
  translate: -50% -50%;
  cursor: default;
}
.floating {
  align-items: center;
  gap: 12px;
  width: min(380px, 90%);
  padding: 24px;
  text-align: center;
  & > svg {
    width: 28px;
    height: 28px;
  }
}
h2 {
  font-size: 14px;
  overflow-wrap: anywhere;
}
.waiting {
  animation: appear 0.2s 0.2s backwards;
}
@keyframes appear {
  from {
    opacity: 0;
  }
}
</style>
