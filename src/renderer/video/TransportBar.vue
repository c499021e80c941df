<!-- Over the timeline: playing, the playhead's place, in and out points, and drafts. -->
<script setup lang="ts">
import { Pause, Play, Volume2, VolumeX, X } from '@lucide/vue'
import { duration } from '../../shared/titles'
import CommandButton from '../ui/CommandButton.vue'
import IconButton from '../ui/IconButton.vue'
import { CLIP_COMMANDS, PLAY_COMMANDS } from './commands'
import { useDrafts } from './drafts'
import { usePlayer } from './player'
import { useReel } from './reel'
import { timeInWords } from './ruler'

const [reel, player, drafts] = [useReel(), usePlayer(), useDrafts()]
const { first, back, toggle, on, last, mute, draft, zoomIn, zoomOut } = PLAY_COMMANDS
const { markIn, markOut, unmark } = CLIP_COMMANDS

function type({ target }: Event): void {
  const input = target as HTMLInputElement
  if (!Number.isNaN(input.valueAsNumber)) player.seek(Math.round(input.valueAsNumber))
  input.valueAsNumber = player.frame
}
</script>

<template>
  <div class="transport row">
    <span class="group">
      <CommandButton v-for="command in [first, back]" :key="command.label" :command side="top" />
      <IconButton
        class="play"
        :icon="player.playing ? Pause : Play"
        :label="player.playing ? 'Pause' : 'Play'"
        keys="Space"
        side="top"
        :disabled="!toggle.enabled?.()"
        @click="toggle.run()"
      />
      <CommandButton v-for="command in [on, last]" :key="command.label" :command side="top" />
    </span>
    <IconButton
      v-if="mute.enabled()"
      :icon="player.muted ? VolumeX : Volume2"
      :label="mute.label"
      :keys="mute.keys"
      :pressed="player.muted"
      side="top"
      @click="mute.run()"
    />
    <span class="figures time">{{ timeInWords(reel.times[player.frame] ?? 0) }}</span>
    <label class="row muted place">
      Frame
      <input type="number" :value="player.frame" :disabled="reel.length === 0" @focus="player.pause()" @change="type" />
    </label>
    <span class="group divided">
      <CommandButton v-for="command in [markIn, markOut]" :key="command.label" :command side="top" />
    </span>
    <span v-if="unmark.enabled?.()" class="group muted figures">
      {{ reel.range.start }}–{{ reel.range.end - 1 }} ·
      {{ duration(reel.times[reel.range.end] - reel.times[reel.range.start]) }}
      <IconButton :icon="X" :label="unmark.label" side="top" @click="unmark.run()" />
    </span>
    <span class="grow" />
    <button
      class="button"
      :disabled="!draft.enabled?.()"
      :title="
        reel.length > 0
          ? `Render frames ${drafts.span.start}–${drafts.span.end - 1} small, and play them (D)`
          : undefined
      "
      @click="draft.run()"
    >
      {{ draft.label }}
    </button>
    <span class="group divided">
      <CommandButton v-for="command in [zoomOut, zoomIn]" :key="command.label" :command side="top" />
    </span>
  </div>
</template>

<style scoped>
.transport {
  flex: none;
  height: 40px;
  padding: 0 8px;
}
.group {
  display: flex;
  flex: none;
  align-items: center;
}
.divided {
  margin-left: 4px;
  padding-left: 8px;
  border-left: 1px solid var(--rule);
}
.group :deep(.play) {
  width: 36px;
  margin: 0 2px;
  background: var(--control);
  color: var(--text);
  & svg {
    fill: currentColor;
  }
}
.time {
  min-width: 56px;
  font-size: 14px;
  font-weight: 600;
}
.place {
  flex: none;
  & input {
    width: 56px;
    height: 24px;
    color: var(--text);
  }
}
</style>
