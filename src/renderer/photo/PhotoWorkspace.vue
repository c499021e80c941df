<!-- Recolour and Paint. They share one stack of layers, and differ in the kind of layer that is in hand. -->
<script setup lang="ts">
import type { ShownLayer } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import { VIEW_COMMANDS } from '../canvas/panes'
import StatusLine from '../canvas/StatusLine.vue'
import LearnDialog from '../looks/LearnDialog.vue'
import ToolOptions from '../masks/ToolOptions.vue'
import ToolRail from '../masks/ToolRail.vue'
import { useDialogs } from '../shell/dialogs'
import CommandButton from '../ui/CommandButton.vue'
import ExportDialog from './ExportDialog.vue'
import FilmStrip from './FilmStrip.vue'
import LayerSettings from './LayerSettings.vue'
import LayerStack from './LayerStack.vue'
import MaskList from './MaskList.vue'
import PhotoPane from './PhotoPane.vue'
import { usePreview } from './preview'
import ReferenceShelf from './ReferenceShelf.vue'
import RegionPane from './RegionPane.vue'
import { canvasOf, useSelection } from './selection'
import WarpPanes from './WarpPanes.vue'
import ToneHistogram from './ToneHistogram.vue'

const { scene } = defineProps<{ scene: Scene }>()
const [selection, preview, dialogs] = [useSelection(), usePreview(), useDialogs()]
</script>

<template>
  <div class="workspace">
    <ReferenceShelf v-show="!selection.region && !selection.shaping" :scene />
    <div class="column grow">
      <ToolOptions />
      <div class="stage grow">
        <ToolRail />
        <PhotoPane :scene>
          <span v-if="selection.region" class="badge caption">Paint “{{ selection.region.name }}” on the photo…</span>
          <span v-else-if="!selection.layer?.reference && preview.plates.length > 0" class="badge caption"
            >Choose a reference on the left to {{ selection.layer?.kind ?? selection.kind }} this photo</span
          >
        </PhotoPane>
        <RegionPane :scene />
        <WarpPanes v-if="selection.shaping" class="second" :scene :layer="selection.layer as ShownLayer" />
      </div>
      <StatusLine
        :name="scene.sources[scene.photo.source].name"
        :size="`${canvasOf(scene).width} × ${canvasOf(scene).height}`"
        :preview
        ><CommandButton :command="VIEW_COMMANDS.split" side="top"
      /></StatusLine>
      <FilmStrip />
    </div>
    <div class="column inspector">
      <ToneHistogram :sheet="preview.plates.length > 0 ? preview.shown : undefined" />
      <LayerStack :scene />
      <LayerSettings :scene />
      <MaskList v-if="selection.layer" :layer="selection.layer" />
    </div>
    <LearnDialog
      v-if="dialogs.sheet === 'learn'"
      :scene
      :layer="selection.layer as ShownLayer"
      @close="dialogs.sheet = undefined"
    />
    <ExportDialog
      v-if="dialogs.sheet?.startsWith('export')"
      :scene
      :all="dialogs.sheet === 'export all'"
      @close="dialogs.sheet = undefined"
    />
  </div>
</template>
