<!-- Recolour and Paint. They share one stack of layers, and differ in the kind of layer that is in hand. -->
<script setup lang="ts">
import { computed } from 'vue'
import type { ShownLayer } from '../../shared/layers'
import type { Scene } from '../../shared/project'
import ToolOptions from '../masks/ToolOptions.vue'
import ToolRail from '../masks/ToolRail.vue'
import { useDialogs } from '../shell/dialogs'
import ExportDialog from './ExportDialog.vue'
import FilmStrip from './FilmStrip.vue'
import LayerSettings from './LayerSettings.vue'
import LayerStack from './LayerStack.vue'
import MaskList from './MaskList.vue'
import PhotoPane from './PhotoPane.vue'
import { usePreview } from './preview'
import PreviewStatus from './PreviewStatus.vue'
import ReferencePane from './ReferencePane.vue'
import ReferenceShelf from './ReferenceShelf.vue'
import { useSelection } from './selection'
import ToneHistogram from './ToneHistogram.vue'

defineProps<{ scene: Scene }>()
const [selection, preview, dialogs] = [useSelection(), usePreview(), useDialogs()]
const region = computed(() =>
  selection.layer?.reference ? selection.layer.regions.find(({ label }) => label === selection.target) : undefined,
)
</script>

<template>
  <div class="workspace">
    <ReferenceShelf v-show="!region" :scene />
    <div class="column grow">
      <ToolOptions />
      <div class="stage grow">
        <ToolRail />
        <PhotoPane :scene>
          <span v-if="region" class="badge caption">Paint “{{ region.name }}” on the photo…</span>
          <span v-else-if="!selection.layer?.reference && preview.plates.length > 0" class="badge caption"
            >Choose a reference on the left to {{ selection.kind }} this photo</span
          >
        </PhotoPane>
        <ReferencePane v-if="region" class="second" :scene :layer="selection.layer as ShownLayer" :label="region.label">
          <span class="badge caption">…and its match on the reference</span>
          <button class="button done" @pointerdown.stop @click="selection.select(undefined, selection.layer?.id)">
            Done
          </button>
        </ReferencePane>
      </div>
      <PreviewStatus :scene />
      <FilmStrip />
    </div>
    <div class="column inspector">
      <ToneHistogram :sheet="preview.plates.length > 0 ? preview.shown : undefined" />
      <LayerStack :scene />
      <LayerSettings :scene />
      <MaskList v-if="selection.layer" :layer="selection.layer" />
    </div>
    <ExportDialog
      v-if="dialogs.sheet?.startsWith('export')"
      :scene
      :all="dialogs.sheet === 'export all'"
      @close="dialogs.sheet = undefined"
    />
  </div>
</template>

<style>
.workspace,
.stage {
  display: flex;
  flex: 1;
  min-height: 0;
}
.stage {
  & .second {
    border-left: 1px solid var(--rule);
  }
  & .caption {
    position: absolute;
    top: 12px;
    left: 50%;
    max-width: 90%;
    overflow: hidden;
    translate: -50%;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  & .done {
    position: absolute;
    right: 12px;
    bottom: 12px;
    cursor: default;
  }
}
.inspector {
  flex: none;
  width: clamp(288px, 17vw, 320px);
  overflow-y: auto;
  border-left: 1px solid var(--seam);
  background: var(--panel);
}
</style>
