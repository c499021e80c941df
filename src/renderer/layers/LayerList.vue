<!-- A stack from the top down, and then what lies under it. -->
<script setup lang="ts" generic="Layer extends Stacked">
import { Eye, EyeOff, Lock } from '@lucide/vue'
import { computed, ref, useTemplateRef } from 'vue'
import MaskThumbnail from '../masks/MaskThumbnail.vue'
import { usePainting } from '../masks/painting'
import EditableName from '../ui/EditableName.vue'
import { moveLayer, renaming, toggleLayer, type Stack, type Stacked } from './stack'

const { stack } = defineProps<{ stack: Stack<Layer> }>()
defineSlots<{ default(props: { layer: Layer }): unknown; base(): unknown }>()

const names = useTemplateRef<InstanceType<typeof EditableName>[]>('names')
const rows = computed(() => stack.layers.map((layer, index) => ({ layer, index })).reverse())
const [dragged, over] = [ref<number>(), ref<number>()]

renaming.on(() => names.value?.map((name) => name.editIfChosen()))

function dropSide(index: number): string | undefined {
  if (dragged.value === undefined || over.value !== index || dragged.value === index) return undefined
  return index > dragged.value ? 'above' : 'below'
}

function paintMask({ id }: Layer): void {
  stack.select(id)
  usePainting().takeUpBrush()
}
</script>

<template>
  <ul class="stack">
    <li
      v-for="{ layer, index } in rows"
      :key="layer.id"
      class="item"
      :class="[dropSide(index), { chosen: layer.id === stack.selected?.id, hidden: !layer.visible }]"
      draggable="true"
      @dragstart="dragged = index"
      @dragend="dragged = undefined"
      @dragover.prevent="over = index"
      @drop="dragged === undefined || moveLayer(stack, dragged, index)"
    >
      <button
        class="icon-button"
        :aria-label="`${layer.visible ? 'Hide' : 'Show'} ${layer.name}`"
        @click="toggleLayer(stack, index)"
      >
        <component :is="layer.visible ? Eye : EyeOff" />
      </button>
      <EditableName
        ref="names"
        :name="layer.name"
        :chosen="layer.id === stack.selected?.id"
        @choose="stack.select(layer.id)"
        @rename="(name) => stack.change((layers) => (layers[index].name = name), 'Rename layer')"
      >
        <slot :layer />
      </EditableName>
      <button v-if="layer.mask" class="mask" :aria-label="`Mask of ${layer.name}`" @click="paintMask(layer)">
        <MaskThumbnail :mask="layer.mask" />
      </button>
    </li>
    <li class="item" :class="{ chosen: !stack.selected }">
      <span class="icon-button"><Lock class="small" /></span>
      <button class="grow row base" :aria-current="!stack.selected" @click="stack.select()">
        <slot name="base" />
      </button>
    </li>
  </ul>
</template>

<style>
.stack {
  flex: none;
  max-height: 32vh;
  margin: 0 -4px 4px;
  overflow-y: auto;
  & .item {
    height: 36px;
    gap: 0;
  }
  & .thumbnail {
    width: 36px;
    height: 26px;
  }
  & .hidden .name {
    color: var(--muted);
    & .thumbnail {
      opacity: 0.4;
    }
  }
  & svg.small {
    width: 13px;
    height: 13px;
  }
  & .mask {
    margin-left: 4px;
  }
  & .above {
    box-shadow: inset 0 2px var(--accent);
  }
  & .below {
    box-shadow: inset 0 -2px var(--accent);
  }
}
</style>
