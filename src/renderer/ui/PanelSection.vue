<script setup lang="ts">
defineProps<{ title: string }>()
</script>

<template>
  <section class="panel-section" :aria-label="title">
    <div class="heading row">
      <h2 class="grow clipped">{{ title }}</h2>
      <slot name="actions" />
    </div>
    <slot />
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
</style>
