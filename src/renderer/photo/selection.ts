/** The photo, layer and mask that are being worked on. */
import { defineStore } from 'pinia'
import { computed, ref, watch } from 'vue'
import { withLongSide, type Size } from '../../engine/imaging/image'
import type { Layer, Photo, Project, Scene } from '../../shared/project'
import { NO_LAYER, useDocument } from '../document/document'

/** The layer's own mask, what a painting leaves alone, or a region by its label. */
export type Target = 'mask' | 'protect' | number

export const canvasOf = ({ photo, sources }: Scene): Size => withLongSide(sources[photo.source], photo.size)

/** A picture with nothing done to it. */
export const plainScene = (id: string, sources: Scene['sources']): Scene => ({
  photo: { id, source: id, layers: [] },
  sources: { [id]: sources[id] },
})

/** The picture on which a layer's masks are painted. */
export const underlying = ({ photo, sources }: Scene, _: Layer): Scene => plainScene(photo.source, sources)

export const useSelection = defineStore('selection', () => {
  const document = useDocument()
  const photoIn = ({ photos }: Project): Photo | undefined =>
    photos.find(({ id }) => id === document.focus.photo) ?? photos.at(0)
  const layerIn = (photo?: Photo): Layer | undefined =>
    document.focus.layer === NO_LAYER
      ? undefined
      : (photo?.layers.find(({ id }) => id === document.focus.layer) ?? photo?.layers.at(-1))

  const photo = computed(() => photoIn(document.project))
  const layer = computed(() => layerIn(photo.value))
  const sources = computed(() => document.committed.sources)
  const settled = computed(() => (document.focus.detail === undefined ? photoIn(document.committed) : undefined))
  /** Without the gesture in hand. In another workspace there is none, and so nothing is drawn or refined. */
  const scene = computed<Scene | undefined>(() => settled.value && { photo: settled.value, sources: sources.value })

  /** The kind of layer that a reference makes when none is selected. */
  const kind = ref<Layer['kind']>('recolour')
  watch(layer, (chosen) => chosen && (kind.value = chosen.kind), { flush: 'sync', immediate: true })

  const wanted = ref<Target>('mask')
  const target = computed<Target>(() => {
    const exists =
      wanted.value === 'protect'
        ? layer.value?.kind === 'paint'
        : layer.value?.regions.some(({ label }) => label === wanted.value)
    return exists ? wanted.value : 'mask'
  })

  function select(photoId = photo.value?.id, layerId?: string, aim: Target = 'mask'): void {
    ;[document.focus, wanted.value] = [{ photo: photoId, layer: layerId }, aim]
  }

  function enter(workspace: Layer['kind']): void {
    document.focus = { ...document.focus, detail: undefined }
    if (layer.value?.kind !== workspace)
      select(undefined, photo.value?.layers.findLast((each) => each.kind === workspace)?.id ?? NO_LAYER)
    kind.value = workspace
  }

  /** These two change the project as part of a gesture, which is one step of history once it is given a `label`. */
  function changePhoto(recipe: (photo: Photo, project: Project) => unknown, label?: string): void {
    document.focus = { photo: photo.value?.id, layer: layer.value?.id ?? document.focus.layer }
    document.change((project) => {
      const draft = photoIn(project)
      if (draft) recipe(draft, project)
    })
    if (label) document.commit(label)
  }

  function changeLayer(recipe: (layer: Layer) => unknown, label?: string): void {
    if (layer.value) changePhoto((draft) => recipe(layerIn(draft) as Layer), label)
  }

  return { photo, layer, sources, scene, kind, target, select, enter, changePhoto, changeLayer }
})
