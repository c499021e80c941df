<!-- Declared parameters of something in the project. A drag is one step of history. -->
<script setup lang="ts">
import type { Parameters } from '../../shared/parameters'
import ParameterField from '../ui/ParameterField.vue'
import { useDocument } from './document'

defineProps<{ declared: Parameters; values: Record<string, unknown> }>()
defineEmits<{ set: [changes: Record<string, unknown>] }>()
const document = useDocument()
</script>

<template>
  <ParameterField
    v-for="(parameter, name) in declared"
    :key="name"
    :parameter
    :value="values[name]"
    placeholder="Automatic"
    @move="$emit('set', { [name]: $event })"
    @commit="document.commit(parameter.label)"
    @cancel="document.rollback"
  />
</template>
