<script setup lang="ts">
import { computed, onUnmounted, ref, watch } from 'vue'
import { RELIEF_ASPECTS, type ReliefView } from '../../shared/api'
import { shownReliefSources } from '../../shared/layers'
import type { ReliefScene } from '../../shared/project'
import PaneMessage from '../canvas/PaneMessage.vue'
import StatusLine from '../canvas/StatusLine.vue'
import { usePainting } from '../masks/painting'
import ToolOptions from '../masks/ToolOptions.vue'
import ToolRail from '../masks/ToolRail.vue'
import { useDialogs } from '../shell/dialogs'
import ChoiceField from '../ui/ChoiceField.vue'
import { useDesign } from './design'
import { bareScene, layerPaintable, outlinePaintable } from './masks'
import PieceView from './PieceView.vue'
import { useReliefPreview } from './preview'
import ReliefExport from './ReliefExport.vue'
import ReliefInspector from './ReliefInspector.vue'
import ShapePane from './ShapePane.vue'
import SourcePane from './SourcePane.vue'

const { scene } = defineProps<{ scene: ReliefScene }>()
const [design, preview, painting, dialogs] = [useDesign(), useReliefPreview(), usePainting(), useDialogs()]
const sourceKind = ref<ReliefView['kind']>()

const paintable = computed(() => {
  const [{ view }, { layer }] = [preview, design]
  return (
    view &&
    (layer
      ? layerPaintable(layer, 'mask', bareScene(scene.relief, scene.sources), view)
      : outlinePaintable(scene, view))
  )
})
const hint = computed(() =>
  design.layer ? `Paint where “${design.layer.name}” goes` : painting.paints ? 'Paint its outline' : undefined,
)
const aspects = computed(() => RELIEF_ASPECTS.filter((aspect) => aspect !== 'picture' || preview.view?.kind !== 'mesh'))

// The tool was taken up for a detail. Left in hand, its next touch would change the target's outline.
watch(
  () => design.layer,
  (layer) => layer ?? painting.putDown(),
)
onUnmounted(() => painting.toolName === 'turn' && (painting.toolName = 'hand'))
</script>

<template>
  <div class="workspace">
    <div class="column grow">
      <ToolOptions />
      <div class="stage grow">
        <ToolRail />
        <div class="column shapes">
          <ShapePane
            label="Target"
            :hint
            main
            :view="preview.view"
            :paintable
            :reading="scene.relief.reading"
            @turn="(angles) => design.change(({ reading }) => Object.assign(reading, angles))"
          />
          <SourcePane
            v-if="design.layer"
            :key="design.layer.id"
            class="source"
            :layer="design.layer"
            :sources="scene.sources"
            @read="sourceKind = $event"
          />
        </div>
        <div class="table">
          <PieceView v-if="preview.view" :field="preview.view.field" :class="{ stale: preview.error }" />
          <PaneMessage
            :needs="shownReliefSources(scene.relief)"
            :error="preview.error"
            :empty="!preview.view"
            @retry="preview.retry"
          />
        </div>
      </div>
      <StatusLine :name="scene.sources[scene.relief.source].name" :preview>
        <ChoiceField
          class="aspect"
          label="Show"
          :value="preview.aspect"
          :choices="aspects"
          @choose="preview.aspect = $event"
        />
      </StatusLine>
    </div>
    <ReliefInspector :scene :kind="design.layer ? sourceKind : preview.view?.kind" />
    <ReliefExport v-if="dialogs.sheet === 'export'" :scene @close="dialogs.sheet = undefined" />
  </div>
</template>

<style scoped>
.shapes {
  flex: 4;
}
.source {
  flex: 0.55;
  border-top: 1px solid var(--rule);
}
.table {
  position: relative;
  flex: 6;
  min-width: 0;
  border-left: 1px solid var(--rule);
}
.stale {
  opacity: 0.3;
}
.aspect {
  flex: none;
  grid-template-columns: auto auto;
}
</style>
