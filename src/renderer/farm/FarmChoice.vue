<script setup lang="ts">
import ChoiceField from '../ui/ChoiceField.vue'
import { useFarm } from './farm'

const farm = useFarm()
</script>

<template>
  <ChoiceField
    v-if="farm.setting"
    label="Render on"
    :value="farm.place"
    :choices="['here', 'farm']"
    :names="{ here: 'This computer', farm: 'The farm' }"
    @choose="farm.place = $event"
  />
</template>
