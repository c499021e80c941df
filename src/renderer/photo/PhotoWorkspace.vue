<!-- Recolour and Paint. They share one stack of layers, and differ in the kind of layer that is in hand. -->
<script setup lang="ts">
import { computed } from 'vue'
import type { ShownLayer } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import { VIEW_COMMANDS } from '../canvas/panes'
import StatusLine from '../canvas/StatusLine.vue'
import { usePainting } from '../masks/painting'
import ToolOptions from '../masks/ToolOptions.vue'
import ToolRail from '../masks/ToolRail.vue'
import { useDialogs } from '../shell/dialogs'
import CommandButton from '../ui/CommandButton.vue'
import CanvasSettings from './CanvasSettings.vue'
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
import { useShoot } from './shoot'
import WarpPanes from './WarpPanes.vue'
import ToneHistogram from './ToneHistogram.vue'

const { scene } = defineProps<{ scene: Scene }>()
const [selection, preview, dialogs] = [useSelection(), usePreview(), useDialogs()]
const [painting, shoot] = [usePainting(), useShoot()]

const hint = computed(() => {
  const { layer, region, target, kind } = selection
  if (region) return `Paint “${region.name}” on the photo…`
  if (preview.plates.length === 0) return undefined
  if (layer ? !layer.reference : scene.photo.layers.length === 0)
    return `Choose a reference on the left to ${layer?.kind ?? kind} this photo`
  return layer && !layer.mask && target === 'mask' && painting.paints && !painting.wet
    ? 'Paint where this layer shows, or erase where it does not'
    : undefined
})
</script>

<template>
  <div class="workspace">
    <ReferenceShelf v-show="!selection.region && !selection.shaping" :scene />
    <div class="column grow">
      <ToolOptions />
      <div class="stage grow">
        <ToolRail />
        <PhotoPane :scene>
          <span v-if="hint" class="badge caption">{{ hint }}</span>
        </PhotoPane>
        <RegionPane :scene />
        <WarpPanes v-if="selection.shaping" class="second" :scene :layer="selection.layer as ShownLayer" />
      </div>
      <StatusLine
        :name="scene.sources[scene.photo.source].name"
        :size="`${canvasOf(scene).width} × ${canvasOf(scene).height}`"
        :preview
        ><span v-if="shoot.photos.length > 1" class="muted figures"
          >{{ shoot.picked.length > 0 ? `${shoot.picked.length} picked` : shoot.place + 1 }} of
          {{ shoot.photos.length }}</span
        ><CommandButton :command="VIEW_COMMANDS.split" side="top"
      /></StatusLine>
      <FilmStrip />
    </div>
    <div class="column inspector">
      <ToneHistogram :sheet="preview.plates.length > 0 ? preview.shown : undefined" />
      <LayerStack :scene />
      <LayerSettings />
      <MaskList v-if="selection.layer" :layer="selection.layer" />
      <CanvasSettings v-if="selection.layer?.kind !== 'recolour'" :scene />
    </div>
    <ExportDialog
      v-if="dialogs.sheet?.startsWith('export')"
      :scene
      :all="dialogs.sheet === 'export all'"
      @close="dialogs.sheet = undefined"
    />
  </div>
</template>
