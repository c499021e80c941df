/** The photo, layer and mask that are being worked on. */
import { defineStore } from 'pinia'
import { computed, ref, watch } from 'vue'
import { withLongSide, type Size } from '../../engine/imaging/image'
import { pinsOf, sourcesOf } from '../../shared/layers'
import { isLook } from '../../shared/looks'
import type { Layer, Photo, Project, Scene, Source } from '../../shared/project'
import { NO_LAYER, useDocument } from '../document/document'
import { usePainting } from '../masks/painting'

/** The layer's own mask, what a painting or a warp leaves alone, a warp's pins, or a region by its label. */
export type Target = 'mask' | 'protect' | 'pins' | number

export type Workspace = 'recolour' | 'paint'
const workspaceOf = ({ kind }: Layer): Workspace => (kind === 'recolour' ? kind : 'paint')

const OWN_TARGETS: Record<Layer['kind'], Target[]> = { recolour: [], paint: ['protect'], warp: ['protect', 'pins'] }

export const canvasOf = ({ photo, sources }: Scene): Size => withLongSide(sources[photo.source], photo.size)

/** A picture with nothing done to it. */
export const plainScene = (id: string, sources: Scene['sources']): Scene => ({
  photo: { id, source: id, layers: [] },
  sources: { [id]: sources[id] },
})

/** The picture on which a layer's masks and pins lie: the photo, with only the warps beneath that layer. */
export function underlying({ photo: { source, layers }, sources }: Scene, { id }: Layer): Scene {
  const beneath = layers.slice(
    0,
    layers.findIndex((layer) => layer.id === id),
  )
  const photo = { id: source, source, layers: beneath.filter(({ kind }) => kind === 'warp') }
  return { photo, sources: Object.fromEntries(sourcesOf(photo).map((each) => [each, sources[each]])) }
}

/** The selected layer, if it can take this source as its reference. */
export const takerOf = ({ name }: Source, layer?: Layer): Layer | undefined =>
  layer?.kind === 'warp' && isLook(name) ? undefined : layer

export const useSelection = defineStore('selection', () => {
  const document = useDocument()
  const photoIn = ({ photos, clip }: Project): Photo | undefined =>
    document.focus.video ? clip?.photo : (photos.find(({ id }) => id === document.focus.photo) ?? photos.at(0))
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

  const wearsLook = computed(() => isLook(sources.value[layer.value?.reference ?? '']?.name ?? ''))

  /**
   * A gesture on a layer that the engine can draw quickly enough to follow it. The layers above are left out, as they
   * would take too long to make again.
   */
  const live = computed<Scene | undefined>(() => {
    const [now, own] = [photo.value, layer.value]
    const before = layerIn(settled.value)
    if (!now || !own || before?.id !== own.id || !(own.kind === 'warp' || (own.kind === 'paint' && wearsLook.value)))
      return undefined
    if (JSON.stringify([before.settings, pinsOf(before)]) === JSON.stringify([own.settings, pinsOf(own)]))
      return undefined
    return { photo: { ...now, layers: now.layers.slice(0, now.layers.indexOf(own) + 1) }, sources: sources.value }
  })

  /** The workspace, and the kind of layer that a reference makes when none is selected. */
  const kind = ref<Workspace>('recolour')
  watch(layer, (chosen) => chosen && (kind.value = workspaceOf(chosen)), { flush: 'sync', immediate: true })

  const wanted = ref<Target>('mask')
  const target = computed<Target>(() => {
    const own: Target[] = [
      ...OWN_TARGETS[layer.value?.kind ?? 'recolour'],
      ...(layer.value?.regions.map(({ label }) => label) ?? []),
    ]
    return own.includes(wanted.value) && !wearsLook.value ? wanted.value : 'mask'
  })

  // The tool was taken up for a region. Left in hand, its next touch would start a layer mask, and hide all the rest.
  watch(target, (now) => now === 'mask' && usePainting().putDown(), { flush: 'sync' })

  /** The region that is being painted, on the photo and on the reference beside it. */
  const region = computed(() =>
    layer.value?.reference ? layer.value.regions.find(({ label }) => label === target.value) : undefined,
  )

  /** Whether a warp's two pictures are in sight, for its pins or for what it holds still. */
  const shaping = computed(
    () => layer.value?.kind === 'warp' && Boolean(layer.value.reference) && target.value !== 'mask',
  )

  function select(photoId = photo.value?.id, layerId?: string, aim: Target = 'mask'): void {
    const video = document.focus.video && photoId === photo.value?.id
    ;[document.focus, wanted.value] = [{ photo: photoId, layer: layerId, video }, aim]
  }

  /** Turns to the top layer of this kind, on the photo or the clip that is in hand. */
  function takeUp(workspace: Workspace): void {
    if (!layer.value || workspaceOf(layer.value) !== workspace)
      select(undefined, photo.value?.layers.findLast((each) => workspaceOf(each) === workspace)?.id ?? NO_LAYER)
    kind.value = workspace
  }

  function enter(workspace: Workspace): void {
    document.focus = { ...document.focus, detail: undefined, video: false }
    takeUp(workspace)
  }

  /** These two change the project as part of a gesture, which is one step of history once it is given a `label`. */
  function changePhoto(recipe: (photo: Photo, project: Project) => unknown, label?: string): void {
    document.focus = { ...document.focus, photo: photo.value?.id, layer: layer.value?.id ?? document.focus.layer }
    document.change((project) => {
      const draft = photoIn(project)
      if (draft) recipe(draft, project)
    })
    if (label) document.commit(label)
  }

  function changeLayer(recipe: (layer: Layer) => unknown, label?: string): void {
    if (layer.value) changePhoto((draft) => recipe(layerIn(draft) as Layer), label)
  }

  return {
    photo,
    layer,
    sources,
    scene,
    live,
    wearsLook,
    kind,
    target,
    region,
    shaping,
    select,
    takeUp,
    enter,
    changePhoto,
    changeLayer,
  }
})
