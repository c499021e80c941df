<!-- What is known of the clip, in place of a layer's settings. -->
<script setup lang="ts">
import { computed } from 'vue'
import { CLIP } from '../../shared/clips'
import type { Clip } from '../../shared/project'
import { duration } from '../../shared/titles'
import ParameterFields from '../document/ParameterFields.vue'
import PanelSection from '../ui/PanelSection.vue'
import { useClip } from './clip'
import { useReel } from './reel'

const RATE = { rate: { ...CLIP.rate, unit: 'fps' } }

defineProps<{ clip: Clip }>()
const [video, reel] = [useClip(), useReel()]

const facts = computed(() => {
  const { length, times, cuts, timing } = reel
  return {
    Length: `${duration(times[length])}, ${length} frame${length === 1 ? '' : 's'}`,
    ...(!video.source?.folder && { 'Frame rate': `${Number((length / times[length]).toFixed(2))} a second` }),
    Shots: cuts ? cuts.length + 1 : 'Looking for cuts…',
    Sound: timing?.hasSound ? 'Kept on export' : 'None',
  }
})
</script>

<template>
  <PanelSection v-if="reel.length > 0" title="Clip">
    <dl>
      <div v-for="(fact, name) in facts" :key="name" class="field">
        <dt class="muted">{{ name }}</dt>
        <dd>{{ fact }}</dd>
      </div>
    </dl>
    <ParameterFields
      v-if="video.source?.folder"
      :declared="RATE"
      :values="clip.settings"
      @set="(changes) => video.change(({ settings }) => Object.assign(settings, changes))"
    />
  </PanelSection>
</template>

<style scoped>
dl .field {
  min-height: 24px;
}
</style>
