<!-- The control for a declared parameter. -->
<script setup lang="ts">
import { computed } from 'vue'
import { clamp } from '../../engine/imaging/image'
import type { Parameter } from '../../shared/parameters'
import { capitalised } from '../../shared/titles'
import ChoiceField from './ChoiceField.vue'
import RangeField from './RangeField.vue'

type Value = string | number | boolean | undefined

const { parameter, value } = defineProps<{ parameter: Parameter; value: unknown; placeholder?: string }>()
const emit = defineEmits<{ move: [value: Value]; commit: []; cancel: [] }>()
const help = computed(() => capitalised(parameter.help))

function set(chosen: Value): void {
  emit('move', chosen)
  emit('commit')
}

function type({ target }: Event): void {
  if (parameter.kind !== 'number') return
  const input = target as HTMLInputElement
  const typed = clamp(
    parameter.whole ? Math.round(input.valueAsNumber) : input.valueAsNumber,
    parameter.min,
    parameter.max,
  )
  const chosen = Number.isNaN(typed) ? parameter.default : typed
  input.value = String(chosen ?? '')
  set(chosen)
}
</script>

<template>
  <ChoiceField
    v-if="parameter.kind === 'choice'"
    :label="parameter.label"
    :help
    :value="value as string"
    :choices="parameter.choices"
    @choose="set"
  />
  <label v-else-if="parameter.kind === 'switch'" class="row switch" :title="help">
    <input type="checkbox" :checked="value as boolean" @change="set(!value)" />
    {{ parameter.label }}
  </label>
  <label v-else-if="parameter.whole || parameter.default === undefined" class="field" :title="help">
    <span class="muted">{{ parameter.label }}</span>
    <span class="row">
      <input class="grow" type="number" step="any" :value :placeholder @change="type" />
      <span v-if="parameter.unit" class="muted">{{ parameter.unit }}</span>
    </span>
  </label>
  <RangeField
    v-else
    :label="parameter.label"
    :help
    :value="value as number"
    :min="parameter.min"
    :max="parameter.max"
    :usual="parameter.default"
    :unit="parameter.unit"
    :logarithmic="parameter.min > 0"
    @move="emit('move', $event)"
    @commit="emit('commit')"
    @cancel="emit('cancel')"
  />
</template>

<style scoped>
.switch {
  min-height: 24px;
}
</style>
