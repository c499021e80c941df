<!-- A clip under a photo's stack of layers, over its timeline. -->
<script setup lang="ts">
import { CircleAlert, LoaderCircle } from '@lucide/vue'
import { computed } from 'vue'
import { CLIP_ASPECTS } from '../../shared/clips'
import type { Clip, Scene } from '../../shared/project'
import PaneMessage from '../canvas/PaneMessage.vue'
import { VIEW_COMMANDS } from '../canvas/panes'
import StatusLine from '../canvas/StatusLine.vue'
import ToolOptions from '../masks/ToolOptions.vue'
import ToolRail from '../masks/ToolRail.vue'
import LayerSettings from '../photo/LayerSettings.vue'
import LayerStack from '../photo/LayerStack.vue'
import MaskList from '../photo/MaskList.vue'
import { usePreview } from '../photo/preview'
import ReferenceShelf from '../photo/ReferenceShelf.vue'
import RegionPane from '../photo/RegionPane.vue'
import { canvasOf, useSelection } from '../photo/selection'
import { useDialogs } from '../shell/dialogs'
import ChoiceField from '../ui/ChoiceField.vue'
import CommandButton from '../ui/CommandButton.vue'
import ClipDetails from './ClipDetails.vue'
import ClipExport from './ClipExport.vue'
import { PLAY_COMMANDS } from './commands'
import { useDrafts } from './drafts'
import KeyList from './KeyList.vue'
import { usePlayer } from './player'
import { useReel } from './reel'
import ResultPane from './ResultPane.vue'
import { useScreen } from './screen'
import SourcePane from './SourcePane.vue'
import { onSpace } from './space'
import TimeLine from './TimeLine.vue'
import TransportBar from './TransportBar.vue'

const RESULTS = {
  layers: '',
  range: 'Draft',
  frame: 'Draft of this frame alone',
  key: 'Your key',
  bare: 'As it was shot',
  none: 'No draft',
}

defineProps<{ scene: Scene; clip: Clip }>()
const [selection, preview, dialogs] = [useSelection(), usePreview(), useDialogs()]
const [reel, player, drafts, screen] = [useReel(), usePlayer(), useDrafts(), useScreen()]
onSpace(player.toggle)

const waiting = computed(() => {
  if (!player.isReady && !reel.error) return 'Fetching frames'
  return drafts.drawing ? 'Drafting this frame' : undefined
})
</script>

<template>
  <div class="workspace">
    <ReferenceShelf v-show="!selection.region" :scene>
      <ChoiceField
        class="bare"
        label="Use for"
        :value="selection.kind"
        :choices="['paint', 'recolour']"
        @choose="selection.takeUp"
      />
    </ReferenceShelf>
    <div class="column grow">
      <ToolOptions />
      <div class="stage grow">
        <ToolRail />
        <div class="panes grow">
          <SourcePane v-if="player.paired && !selection.region" />
          <ResultPane :scene :clip />
          <RegionPane :scene />
          <PaneMessage :needs="[clip.source]" :error="reel.error" :empty="false" @retry="reel.retry" />
        </div>
      </div>
      <StatusLine
        :name="scene.sources[clip.source].name"
        :size="`${canvasOf(scene).width} × ${canvasOf(scene).height}`"
        :preview="screen.shown.kind === 'layers' && player.frame === clip.frame && !drafts.isBare ? preview : undefined"
      >
        <template #state>
          <template v-if="drafts.failure">
            <CircleAlert class="danger" /><span class="clipped" role="alert" :title="drafts.failure">{{
              drafts.failure
            }}</span>
          </template>
          <template v-else-if="waiting"
            ><LoaderCircle class="spinning muted" /><span class="muted clipped">{{ waiting }}</span></template
          >
          <span v-else class="muted clipped">{{ RESULTS[screen.shown.kind] }}</span>
        </template>
        <ChoiceField
          v-if="player.paired"
          class="bare"
          label="Beside the result"
          :value="player.chosen"
          :choices="CLIP_ASPECTS"
          @choose="player.chosen = $event"
        />
        <span class="views">
          <CommandButton
            v-for="command in [PLAY_COMMANDS.pair, VIEW_COMMANDS.split]"
            :key="command.label"
            :command
            side="top"
          />
        </span>
      </StatusLine>
      <section class="timeline column" aria-label="Timeline">
        <TransportBar />
        <TimeLine :clip />
      </section>
    </div>
    <div class="column inspector">
      <LayerStack :scene base="Clip" />
      <template v-if="selection.layer">
        <LayerSettings />
        <MaskList :layer="selection.layer" />
      </template>
      <ClipDetails v-else :clip />
      <KeyList :clip :sources="scene.sources" />
    </div>
    <ClipExport v-if="dialogs.sheet === 'export'" @close="dialogs.sheet = undefined" />
  </div>
</template>

<style scoped>
.panes {
  position: relative;
  display: flex;
}
.timeline {
  flex: none;
  border-top: 1px solid var(--seam);
  background: var(--panel);
}
.shelf .bare {
  margin-bottom: 4px;
}
.views {
  display: flex;
}
.bare {
  display: block;
  flex: none;
  & > :deep(span) {
    display: none;
  }
}
</style>
