<!-- Beside the result, and zoomed with it: the frame as it was shot, its motion, or the mask of where that is trusted. -->
<script setup lang="ts">
import { LoaderCircle } from '@lucide/vue'
import { reactive, toRefs } from 'vue'
import CanvasPane from '../canvas/CanvasPane.vue'
import BarePhoto from '../photo/BarePhoto.vue'
import { usePreview } from '../photo/preview'
import FrameCanvas from './FrameCanvas.vue'
import { usePlayer } from './player'
import { useScreen } from './screen'

const [player, screen] = [usePlayer(), useScreen()]
// The result's own viewport under another identity, since panes are told apart by theirs. The result sets its size.
const viewport = reactive({ ...toRefs(usePreview().viewport), resize() {} })
</script>

<template>
  <CanvasPane label="Source" :viewport :data-frame="screen.shown.frame">
    <div
      v-if="screen.shown.kind === 'layers' && !screen.shown.pictures.motion"
      class="plates"
      :class="{ stale: player.aspect !== 'source' }"
    >
      <BarePhoto />
    </div>
    <div v-else class="plates" :class="{ stale: player.aspect !== 'source' && !screen.shown.pictures.motion }">
      <FrameCanvas :picture="screen.shown.pictures.motion ?? screen.shown.pictures.source" />
    </div>
    <template #over>
      <span v-if="player.aspect !== 'source'" class="badge caption row">
        <template v-if="!screen.shown.pictures.motion"><LoaderCircle class="spinning" />Finding the motion</template>
        <template v-else-if="player.aspect === 'flow'"
          ><span class="wheel" />Colour is direction; the stronger, the faster</template
        >
        <template v-else><span class="swatch" />Painted anew; the rest is carried along</template>
      </span>
    </template>
  </CanvasPane>
</template>

<style scoped>
.wheel,
.swatch {
  flex: none;
  width: 14px;
  height: 14px;
  border-radius: 50%;
  background: #ff4740;
}
.wheel {
  background: radial-gradient(#333, #3330 60%), conic-gradient(from 90deg, #f55, #cc2, #5f5, #2cc, #55f, #c2c, #f55);
}
</style>
