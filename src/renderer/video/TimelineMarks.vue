<!-- Under the timeline's pictures: its cuts, its keys and the shots that they make, and the masks' frame. -->
<script setup lang="ts">
import { Brush, Diamond, Scissors } from '@lucide/vue'
import { computed, type Component } from 'vue'
import type { Clip } from '../../shared/project'
import { useKeys } from './keys'
import { usePlayer } from './player'
import { useReel } from './reel'
import { useRuler } from './ruler'

interface Mark {
  kind: 'cut' | 'masks' | 'out' | 'key'
  frame: number
}

const KINDS: Record<Mark['kind'], { icon: Component; words: string }> = {
  cut: { icon: Scissors, words: 'Cut before frame' },
  masks: { icon: Brush, words: 'Masks are painted on frame' },
  out: { icon: Diamond, words: 'Out to be painted: frame' },
  key: { icon: Diamond, words: 'Key at frame' },
}
/** A mark that is nearer than this to a weightier one gives way to it, until the timeline is zoomed. */
const APART_PIXELS = 24

const { clip } = defineProps<{ clip: Clip }>()
const [reel, player, ruler, keys] = [useReel(), usePlayer(), useRuler(), useKeys()]

const marks = computed(() => {
  const all: Mark[] = [
    ...clip.keys.map(({ frame }) => ({ kind: 'key' as const, frame })),
    ...keys.out.map(({ frame }) => ({ kind: 'out' as const, frame })),
    ...(clip.photo.layers.length > 0 ? [{ kind: 'masks' as const, frame: clip.frame }] : []),
    ...(reel.cuts ?? []).map((frame) => ({ kind: 'cut' as const, frame })),
  ]
  const [shown, apart] = [[] as Mark[], (APART_PIXELS * ruler.count) / ruler.width]
  for (const mark of all)
    if (
      ruler.sees(mark.frame) &&
      (mark.kind === 'key' || shown.every(({ frame }) => Math.abs(frame - mark.frame) >= apart))
    )
      shown.push(mark)
  return shown.sort((a, b) => a.frame - b.frame)
})

function remove(event: KeyboardEvent, { kind, frame }: Mark): void {
  event.stopPropagation()
  if (kind === 'key') keys.remove(frame)
}
</script>

<template>
  <div class="marks">
    <span v-for="shot in reel.keyed" :key="shot.start" class="shot" :style="ruler.over(shot)" />
    <button
      v-for="mark in marks"
      :key="`${mark.kind} ${mark.frame}`"
      class="icon-button"
      :class="[mark.kind, { here: mark.frame === player.frame }]"
      :aria-label="`${KINDS[mark.kind].words} ${mark.frame}`"
      :title="`${KINDS[mark.kind].words} ${mark.frame}`"
      :style="ruler.at(mark.frame + (mark.kind === 'cut' ? 0 : 0.5))"
      @click="player.seek(mark.frame)"
      @keydown.delete="remove($event, mark)"
    >
      <component :is="KINDS[mark.kind].icon" />
    </button>
  </div>
</template>

<style scoped>
.marks {
  position: absolute;
  inset: auto 0 0;
  height: var(--marks);
  pointer-events: none;
}
.shot {
  position: absolute;
  top: 11px;
  height: 2px;
  background: var(--faint);
}
.icon-button {
  position: absolute;
  width: 24px;
  height: 24px;
  translate: -50%;
  pointer-events: auto;
  & svg {
    width: 13px;
    height: 13px;
  }
  &.key {
    color: var(--text);
  }
  &.key svg {
    fill: currentColor;
  }
  &.out svg {
    fill: var(--panel);
  }
  &:is(.cut, .masks) svg {
    background: var(--panel);
  }
  &.cut svg {
    rotate: -90deg;
  }
  &.here {
    color: var(--accent);
  }
}
</style>
