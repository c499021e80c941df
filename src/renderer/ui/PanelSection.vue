<script setup lang="ts">
import { ChevronDown } from '@lucide/vue'
import { ref } from 'vue'

const { fold } = defineProps<{
  title: string
  /** How it starts, if it can be folded away. */ fold?: 'open' | 'closed'
}>()
const open = ref(fold !== 'closed')
</script>

<template>
  <section class="panel-section" :class="{ closed: !open }" :aria-label="title">
    <div class="heading row">
      <h2 class="grow clipped">
        <button v-if="fold" class="row fold" :aria-expanded="open" @click="open = !open">
          {{ title }}<ChevronDown class="muted" />
        </button>
        <template v-else>{{ title }}</template>
      </h2>
      <slot name="actions" />
    </div>
    <slot v-if="open" />
  </section>
</template>

<style scoped>
.panel-section {
  display: flex;
  flex-direction: column;
  gap: 4px;
  padding: 4px 12px 12px;
  border-bottom: 1px solid var(--seam);
}
.heading {
  flex: none;
  gap: 0;
  height: 32px;
  margin-right: -4px;
}
.closed {
  padding-bottom: 4px;
}
.fold {
  justify-content: space-between;
  width: 100%;
  height: 28px;
  padding-right: 4px;
}
.closed svg {
  rotate: -90deg;
}
</style>
