<!-- A slider with a number beside it. It sends `move` as it is dragged, then `commit`, or `cancel` on Escape. -->
<script setup lang="ts">
import { computed, ref, useId } from 'vue'
import { clamp } from '../../engine/imaging/image'

const {
  value,
  min = 0,
  max = 1,
  unit,
  usual,
  logarithmic,
} = defineProps<{
  label: string
  value: number
  min?: number
  max?: number
  /** Without one, the value is a share and is shown as a percentage. */
  unit?: string
  /** What a double click returns to. */
  usual?: number
  logarithmic?: boolean
  help?: string
}>()
const emit = defineEmits<{ move: [value: number]; commit: []; cancel: [] }>()

const id = useId()
const scale = computed(() => (unit === undefined ? 100 : 1))
const shown = computed(() => Math.round(value * scale.value * 10) / 10)
/** A wide range whose usual value is near 0 gets more of the track there. */
const power = computed(() => (min === 0 && max > 1 && (usual ?? max) < max / 10 ? 3 : 1))
const place = computed(() =>
  logarithmic ? Math.log(value / min) / Math.log(max / min) : ((value - min) / (max - min)) ** (1 / power.value),
)
/** After Escape, the rest of a drag counts for nothing. */
const cancelled = ref(false)

function slide({ target }: Event): void {
  const input = target as HTMLInputElement
  if (cancelled.value) return void (input.valueAsNumber = 100 * place.value)
  const share = input.valueAsNumber / 100
  const exact = logarithmic ? min * (max / min) ** share : min + share ** power.value * (max - min)
  const steps = scale.value * (exact * scale.value < 20 && unit !== undefined ? 10 : 1)
  emit('move', clamp(Math.round(exact * steps) / steps, min, max))
}

function set(wanted: number | undefined): void {
  if (wanted === undefined || Number.isNaN(wanted)) return
  emit('move', clamp(wanted, min, max))
  emit('commit')
}

function type({ target }: Event): void {
  const input = target as HTMLInputElement
  const typed = input.valueAsNumber / scale.value
  input.valueAsNumber = shown.value
  set(typed)
}

function escape({ key }: KeyboardEvent): void {
  cancelled.value = key === 'Escape'
  if (cancelled.value) emit('cancel')
}
</script>

<template>
  <div class="range-field" :title="help">
    <label :for="id" class="muted clipped">{{ label }}</label>
    <input
      :id
      type="range"
      :value="100 * place"
      :aria-valuetext="`${shown} ${unit ?? '%'}`"
      :style="{ '--filled': `${100 * place}%` }"
      @input="slide"
      @change="emit('commit')"
      @pointerup="emit('commit')"
      @pointerdown="cancelled = false"
      @keydown="escape"
      @dblclick="set(usual)"
    />
    <span class="amount">
      <input type="number" step="any" :value="shown" :aria-label="`${label}, as a number`" @change="type" />
      <span class="muted unit">{{ unit === 'degrees' ? '°' : (unit ?? '%') }}</span>
    </span>
  </div>
</template>

<style scoped>
.range-field {
  display: grid;
  grid-template-columns: var(--label-width, 88px) minmax(48px, 1fr) auto;
  align-items: center;
  gap: 8px;
  height: 28px;
}
.amount {
  display: flex;
  align-items: center;
  gap: 2px;
}
.unit {
  min-width: 12px;
}
input[type='number'] {
  width: 34px;
  height: 22px;
  padding: 0 2px;
  border-radius: 4px;
  background: none;
  text-align: right;
  &:hover,
  &:focus {
    background: var(--control);
  }
}
input[type='range'] {
  width: 100%;
  height: 20px;
  margin: 0;
  appearance: none;
  background: linear-gradient(to right, var(--muted) var(--filled), var(--hover) var(--filled)) center / 100% 2px
    no-repeat;
  &::-webkit-slider-thumb {
    width: 12px;
    height: 12px;
    appearance: none;
    border-radius: 50%;
    background: var(--text);
    box-shadow: 0 0 0 2px var(--panel);
  }
  &::-moz-range-thumb {
    width: 12px;
    height: 12px;
    border: 0;
    border-radius: 50%;
    background: var(--text);
  }
  &:active::-webkit-slider-thumb {
    background: var(--accent);
  }
}
</style>
