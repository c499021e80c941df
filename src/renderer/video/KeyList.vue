<!-- The frames that were painted over, and those that are out to be. -->
<script setup lang="ts">
import { RefreshCw, X } from '@lucide/vue'
import { computed } from 'vue'
import type { Clip, Sources } from '../../shared/project'
import { fileNameOf } from '../../shared/titles'
import SceneThumbnail from '../photo/SceneThumbnail.vue'
import { plainScene } from '../photo/selection'
import CommandButton from '../ui/CommandButton.vue'
import IconButton from '../ui/IconButton.vue'
import PanelSection from '../ui/PanelSection.vue'
import { CLIP_COMMANDS } from './commands'
import FrameTile from './FrameTile.vue'
import { useKeys } from './keys'
import { usePlayer } from './player'

const { clip } = defineProps<{ clip: Clip; sources: Sources }>()
const [keys, player] = [useKeys(), usePlayer()]
const { send, addKeys } = CLIP_COMMANDS

const rows = computed(() =>
  [...new Set([...clip.keys, ...keys.out].map(({ frame }) => frame))]
    .sort((a, b) => a - b)
    .map((frame) => ({
      frame,
      key: clip.keys.find((each) => each.frame === frame),
      sent: keys.out.find((each) => each.frame === frame),
    })),
)
</script>

<template>
  <PanelSection title="Keys">
    <template #actions><CommandButton v-for="command in [send, addKeys]" :key="command.label" :command /></template>
    <ul v-if="rows.length > 0">
      <li v-for="{ frame, key, sent } in rows" :key="frame" class="item" :class="{ chosen: frame === player.frame }">
        <button
          class="grow row"
          :aria-current="frame === player.frame"
          :title="key ? sources[key.source].name : sent && fileNameOf(sent.path)"
          @click="player.seek(frame)"
        >
          <SceneThumbnail v-if="key" :scene="plainScene(key.source, sources)" />
          <FrameTile v-else :frame :reach="0" :height="26" />
          <span class="figures">Frame {{ frame }}</span>
        </button>
        <IconButton
          v-if="sent && key"
          :icon="RefreshCw"
          :label="`Bring frame ${frame} back again`"
          @click="keys.bringBack([sent])"
        />
        <button v-else-if="sent" class="button" :title="`From ${sent.path}`" @click="keys.bringBack([sent])">
          Bring back
        </button>
        <button
          class="icon-button"
          :aria-label="key ? `Remove the key at frame ${frame}` : `Stop waiting for frame ${frame}`"
          @click="key ? keys.remove(frame) : keys.forget(frame)"
        >
          <X />
        </button>
      </li>
    </ul>
    <template v-else>
      <p class="muted prose">Paint over a frame in any program. Its shot then follows your painting, not the layers.</p>
      <button class="button" :disabled="!send.enabled?.()" @click="send.run()">{{ send.label }}</button>
    </template>
  </PanelSection>
</template>

<style scoped>
ul {
  margin: 0 -4px;
}
.item {
  height: 36px;
  &.chosen .button {
    background: var(--hover);
  }
}
.thumbnail {
  width: 36px;
  height: 26px;
}
p {
  margin-bottom: 4px;
}
</style>
