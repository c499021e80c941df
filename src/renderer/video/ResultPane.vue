<!-- The layers on their own frame, where masks are painted, and drafts on every other. -->
<script setup lang="ts">
import { computed } from 'vue'
import type { Clip, Scene } from '../../shared/project'
import { fileNameOf } from '../../shared/titles'
import { progressInWords } from '../jobs/progress'
import { usePainting } from '../masks/painting'
import PhotoPane from '../photo/PhotoPane.vue'
import { useSelection } from '../photo/selection'
import { CLIP_COMMANDS, PLAY_COMMANDS } from './commands'
import { useDrafts } from './drafts'
import FrameCanvas from './FrameCanvas.vue'
import { useKeys } from './keys'
import { usePlayer } from './player'
import { useScreen } from './screen'

const { clip } = defineProps<{ scene: Scene; clip: Clip }>()
const [selection, painting, player, drafts, screen] = [
  useSelection(),
  usePainting(),
  usePlayer(),
  useDrafts(),
  useScreen(),
]
const { moveLayers, toLayers } = CLIP_COMMANDS
const keys = useKeys()

const sent = computed(() =>
  player.playing || drafts.isKey(player.frame) ? undefined : keys.out.find(({ frame }) => frame === player.frame),
)
const task = computed(() => [keys.task, drafts.task].find(({ words }) => words))
const isElsewhere = computed(() => painting.paints && selection.layer && !player.playing && player.frame !== clip.frame)
const awaitsDraft = computed(() => screen.shown.kind === 'none' && player.isReady && !drafts.drawing)
</script>

<template>
  <PhotoPane
    :scene
    label="Result"
    :away="screen.shown.kind !== 'layers'"
    :data-frame="screen.shown.frame"
    :data-shows="screen.shown.kind"
  >
    <template #before><FrameCanvas :picture="screen.shown.pictures.source" /></template>
    <template #after>
      <div class="plates" :class="{ unmade: screen.shown.kind === 'none' }">
        <FrameCanvas :picture="screen.shown.pictures.result ?? screen.shown.pictures.source" />
      </div>
    </template>
    <span v-if="drafts.isBare && !sent" class="badge caption">Choose a reference or a look, or paint a key</span>
    <span v-else-if="selection.region && !isElsewhere" class="badge caption"
      >Paint “{{ selection.region.name }}” on the frame…</span
    >
    <div v-if="task" class="offer floating row" @pointerdown.stop>
      <div class="column grow task">
        <strong role="status">{{ task.words }}</strong>
        <progress :value="task.progress?.done ?? 0" :aria-label="task.words" />
        <span class="muted clipped">{{ task.progress ? progressInWords(task.progress) : 'Starting' }}</span>
      </div>
      <button class="button" @click="task.cancel()">Cancel</button>
    </div>
    <div v-else-if="sent" class="offer floating column" @pointerdown.stop>
      <p class="prose">Paint over “{{ fileNameOf(sent.path) }}” and save it.</p>
      <button class="button primary" @click="keys.bringBack([sent])">Bring it back as a key</button>
    </div>
    <div v-else-if="isElsewhere" class="offer floating column" @pointerdown.stop>
      <p>Masks are painted on frame {{ clip.frame }}, and follow the motion.</p>
      <div class="row">
        <button class="button" @click="toLayers.run()">Go there</button>
        <button class="button" @click="moveLayers.run()">Paint here instead</button>
      </div>
    </div>
    <div v-else-if="awaitsDraft" class="offer floating column" @pointerdown.stop>
      <p>{{ drafts.isKeyed(player.frame) ? 'This shot is made from its keys.' : 'This part has no draft yet.' }}</p>
      <button class="button" @click="PLAY_COMMANDS.draft.run()">{{ PLAY_COMMANDS.draft.label }}</button>
    </div>
  </PhotoPane>
</template>

<style scoped>
.unmade {
  opacity: 0.45;
}
.task {
  gap: 4px;
  width: 200px;
  margin-right: 8px;
  text-align: left;
}
.offer {
  position: absolute;
  bottom: 12px;
  left: 50%;
  z-index: 1;
  align-items: center;
  gap: 8px;
  width: max-content;
  max-width: 92%;
  padding: 12px;
  translate: -50%;
  text-align: center;
  cursor: default;
}
</style>
