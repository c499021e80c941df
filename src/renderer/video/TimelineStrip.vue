<!-- The timeline's ruler and pictures, dimmed outside the in and out points, with its cuts and drafts. -->
<script setup lang="ts">
import { CircleAlert, LoaderCircle } from '@lucide/vue'
import { useElementSize } from '@vueuse/core'
import { computed, useTemplateRef } from 'vue'
import { clamp } from '../../engine/imaging/image'
import { canvasOf, useSelection } from '../photo/selection'
import { useDrafts } from './drafts'
import FrameTile from './FrameTile.vue'
import { useReel } from './reel'
import { useRuler } from './ruler'

const [selection, reel, ruler, drafts] = [useSelection(), useReel(), useRuler(), useDrafts()]
const { height } = useElementSize(useTemplateRef('strip'))

/** They lie on a grid of their own, so that panning moves them and does not change them. */
const tiles = computed(() => {
  if (!selection.scene || reel.length === 0 || height.value === 0 || ruler.width === 0) return []
  const canvas = canvasOf(selection.scene)
  const across = Math.ceil(ruler.width / (height.value * clamp(canvas.width / canvas.height, 0.75, 2)))
  const frames = Math.max(1, ruler.count / across)
  const first = Math.floor(ruler.start / frames)
  return Array.from({ length: Math.ceil(ruler.frameAt(1) / frames - 1e-6) - first }, (_, index) => ({
    key: first + index,
    frame: reel.within(Math.floor((first + index + 0.5) * frames)),
    reach: frames,
    style: { ...ruler.at((first + index) * frames), width: `${(100 * frames) / ruler.count}%` },
  }))
})
</script>

<template>
  <div class="ruler muted figures">
    <span v-for="{ frame, words } in ruler.ticks" :key="words" :style="ruler.at(frame)">{{ words }}</span>
  </div>
  <div ref="strip" class="strip">
    <FrameTile v-for="{ key, ...tile } in tiles" :key v-bind="tile" class="tile" :height />
    <p v-if="reel.length === 0" class="row muted">
      <template v-if="reel.error"><CircleAlert />The clip cannot be read</template>
      <template v-else
        ><LoaderCircle class="spinning" />Reading the clip. You can work on its layers meanwhile.</template
      >
    </p>
    <template v-else>
      <span class="outside" :style="ruler.over({ start: 0, end: reel.range.start })" />
      <span class="outside" :style="ruler.over({ start: reel.range.end, end: reel.length })" />
      <span v-for="(draft, index) in drafts.current" :key="index" class="draft" :style="ruler.over(draft)" />
      <span v-if="drafts.making" class="draft making" :style="ruler.over(drafts.making)" />
      <span v-for="cut in reel.cuts?.filter(ruler.sees)" :key="`cut ${cut}`" class="cut" :style="ruler.at(cut)" />
    </template>
  </div>
</template>

<style scoped>
.ruler,
.strip {
  position: relative;
  overflow: hidden;
  & > span {
    position: absolute;
    inset-block: 0;
  }
}
.ruler {
  height: var(--ruler);
  font-size: 10px;
  & > span {
    top: 4px;
    padding-left: 8px;
    background: linear-gradient(var(--faint) 0 0) 0 100% / 1px 12px no-repeat;
    line-height: 14px;
  }
}
.strip {
  height: var(--strip);
  background: var(--stage);
  & p {
    justify-content: center;
    height: 100%;
  }
  & > .draft {
    top: auto;
    height: 4px;
    background: var(--accent);
    box-shadow: 0 -1px var(--seam);
  }
  & > .making {
    background: repeating-linear-gradient(90deg, var(--accent) 0 4px, var(--seam) 4px 8px);
  }
}
.tile {
  border-radius: 0;
}
.outside {
  background: #181818b8;
}
.cut {
  width: 1px;
  background: var(--text);
  box-shadow: 0 0 0 2px var(--seam);
}
</style>
