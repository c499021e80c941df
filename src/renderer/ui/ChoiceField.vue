<!-- A few choices side by side, or a list of many. -->
<script setup lang="ts" generic="Choice extends string">
import { useId } from 'vue'
import { capitalised } from '../../shared/titles'

defineProps<{
  label: string
  value: Choice
  choices: readonly Choice[]
  names?: Partial<Record<Choice, string>>
  help?: string
  disabled?: boolean
}>()
const emit = defineEmits<{ choose: [choice: Choice] }>()
const id = useId()
</script>

<template>
  <div class="field" :title="help">
    <span :id class="muted">{{ label }}</span>
    <select
      v-if="choices.length > 3"
      :aria-labelledby="id"
      :value
      :disabled
      @change="emit('choose', ($event.target as HTMLSelectElement).value as Choice)"
    >
      <option v-for="choice in choices" :key="choice" :value="choice">
        {{ names?.[choice] ?? capitalised(choice) }}
      </option>
    </select>
    <fieldset v-else class="segments" role="radiogroup" :aria-labelledby="id" :disabled>
      <label v-for="choice in choices" :key="choice">
        <input type="radio" :name="id" :checked="choice === value" @change="emit('choose', choice)" />
        {{ names?.[choice] ?? capitalised(choice) }}
      </label>
    </fieldset>
  </div>
</template>

<style>
.field {
  display: grid;
  grid-template-columns: var(--label-width, 88px) minmax(0, 1fr);
  align-items: center;
  gap: 8px;
  min-height: 28px;
}
.segments {
  display: flex;
  padding: 2px;
  border-radius: var(--radius);
  background: var(--stage);
  & label {
    position: relative;
    flex: auto;
    padding: 4px 6px;
    border-radius: 4px;
    color: var(--muted);
    text-align: center;
    white-space: nowrap;
  }
  & input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    appearance: none;
  }
  & label:hover {
    color: var(--text);
  }
  & label:has(:checked) {
    background: var(--control);
    color: var(--text);
  }
}
</style>
