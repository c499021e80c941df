/** The project's relief, the layer of it that is selected, and changes to both. */
import { defineStore } from 'pinia'
import { computed } from 'vue'
import { SAMPLES } from '../../shared/api'
import { settingsFrom } from '../../shared/parameters'
import type { DetailLayer, Relief, ReliefScene, Source } from '../../shared/project'
import { RELIEF_DESIGN, RELIEF_LAYER, RELIEF_READING } from '../../shared/relief'
import { capitalised, stemOf } from '../../shared/titles'
import { NO_LAYER, useDocument } from '../document/document'
import { useFiles } from '../document/files'
import { dropUnused, enter, isMesh, read, type Arrival } from '../document/sources'
import { hasRoom, insertLayer, type Stack } from '../layers/stack'
import { engine } from '../link/connection'
import { useMasks } from '../masks/masks'
import { usePainting } from '../masks/painting'
import { gradient } from '../masks/shapes'

export const useDesign = defineStore('design', () => {
  const document = useDocument()
  const isOpen = computed(() => document.focus.detail !== undefined)
  const relief = computed(() => (isOpen.value ? document.project.relief : undefined))
  const sources = computed(() => document.project.sources)
  /** With the gesture in hand. */
  const scene = computed<ReliefScene | undefined>(
    () => relief.value && { relief: relief.value, sources: sources.value },
  )
  const layer = computed(() => relief.value?.layers.find(({ id }) => id === document.focus.detail))

  function select(id = NO_LAYER): void {
    document.focus = { ...document.focus, detail: id, video: false }
  }

  /** These change the project as part of a gesture, which is one step of history once it is given a `label`. */
  function change(recipe: (relief: Relief) => unknown, label?: string): void {
    document.change((project) => {
      if (project.relief) recipe(project.relief)
      if (label) dropUnused(project)
    })
    if (label) document.commit(label)
  }

  function changeLayer(recipe: (layer: DetailLayer) => unknown, label?: string): void {
    change(({ layers }) => layers.filter(({ id }) => id === layer.value?.id).forEach(recipe), label)
  }

  const stack = computed<Stack<DetailLayer> | undefined>(
    () =>
      relief.value && {
        layers: relief.value.layers,
        selected: layer.value,
        select,
        change: (recipe, label) => change(({ layers }) => recipe(layers), label),
      },
  )

  /** Another target keeps the plate and the layers, but not what was painted on the old one. */
  function useTarget(source: Source): void {
    select()
    document.edit('Choose target', (project) => {
      const { settings = settingsFrom(RELIEF_DESIGN), layers = [] } = project.relief ?? {}
      const bare = layers.map((each) => ({ ...each, mask: undefined }))
      project.relief = { source: enter(project, source), reading: settingsFrom(RELIEF_READING), settings, layers: bare }
      dropUnused(project)
    })
    document.mend(source)
    if (isMesh(source.name)) usePainting().toolName = 'turn'
  }

  function addDetail(source: Source, more: Partial<DetailLayer> = {}): void {
    if (!hasRoom(stack.value)) return
    let id = ''
    document.change((project) => (id = enter(project, source)))
    const [reading, settings] = [settingsFrom(RELIEF_READING), settingsFrom(RELIEF_LAYER)]
    const name = capitalised(stemOf(source.name))
    insertLayer(
      stack.value,
      { id: crypto.randomUUID(), name, visible: true, source: id, reading, settings, ...more },
      'Add detail',
    )
    document.mend(source)
    usePainting().takeUpBrush()
  }

  /** The first becomes the target, if that is asked or there is none, and the others layers of detail. */
  async function receive(arrivals: readonly Arrival[], asTarget: boolean): Promise<void> {
    for (const [index, arrival] of arrivals.entries()) {
      const source = await useFiles().during('Adding', read(arrival))
      if (!isOpen.value) select()
      if (!relief.value || (asTarget && index === 0)) useTarget(source)
      else addDetail(source)
    }
  }

  async function startWithSamples(): Promise<void> {
    const [target, detail] = await Promise.all(SAMPLES.relief.map((name) => engine.embedSample(name)))
    useTarget(target)
    change(({ settings }) => Object.assign(settings, { plate: 'disc', rim: 3, depth: 6, base: 3 }))
    const mask = useMasks().keep(gradient({ width: 256, height: 256 }, { x: 0, y: 170 }, { x: 0, y: 100 }))
    addDetail(detail, {
      mask,
      settings: settingsFrom(RELIEF_LAYER, { scale: 0.8, rotation: 180, strength: 1.4, replace: 1 }),
    })
  }

  return { isOpen, relief, scene, layer, stack, select, change, changeLayer, receive, startWithSamples }
})
