/** Changes to the selected photo's stack. Each is one step of history. */
import { MOST_LAYERS, newLayer } from '../../shared/layers'
import type { Layer, Region } from '../../shared/project'
import { capitalised, stemOf } from '../../shared/titles'
import { usePainting } from '../masks/painting'
import { useSelection, type Target } from './selection'

/** The order in which regions take the colours of a label mask. */
const REGION_LABELS = [4, 3, 2, 5, 7, 8, 1, 6]

const nameFor = (kind: Layer['kind'], reference?: string): string =>
  capitalised(reference === undefined ? kind : stemOf(useSelection().sources[reference].name))

export const hasRoom = (): boolean => (useSelection().photo?.layers.length ?? MOST_LAYERS) < MOST_LAYERS

/** Above the selected layer, or on top. */
function insert(layer: Layer, label: string): void {
  const selection = useSelection()
  const below = selection.layer?.id
  if (!hasRoom()) return
  selection.changePhoto(
    ({ layers }) => layers.splice(layers.findIndex(({ id }) => id === below) + 1 || layers.length, 0, layer),
    label,
  )
  selection.select(undefined, layer.id)
}

export function addLayer(kind: Layer['kind'], reference?: string): void {
  insert({ ...newLayer(crypto.randomUUID(), kind, reference), name: nameFor(kind, reference) }, 'New layer')
}

export function duplicateLayer(layer: Layer): void {
  insert({ ...layer, id: crypto.randomUUID(), name: `${layer.name.slice(0, 200)} copy` }, 'Duplicate layer')
}

export function deleteLayer({ id }: Layer): void {
  const selection = useSelection()
  const index = selection.photo?.layers.findIndex((layer) => layer.id === id) ?? -1
  selection.changePhoto(({ layers }) => layers.splice(index, 1), 'Delete layer')
  selection.select(undefined, selection.photo?.layers[Math.max(0, index - 1)]?.id)
}

export function moveLayer(from: number, to: number): void {
  if (from === to || !useSelection().photo?.layers[to]) return
  useSelection().changePhoto(({ layers }) => layers.splice(to, 0, ...layers.splice(from, 1)), 'Reorder layers')
}

export function setLayer({ id }: Layer, changes: Partial<Pick<Layer, 'name' | 'visible'>>, label: string): void {
  useSelection().changePhoto(
    ({ layers }) => Object.assign(layers.find((layer) => layer.id === id) ?? {}, changes),
    label,
  )
}

/** A layer goes by its reference's name until the user gives it another. */
export function useReference(reference: string): void {
  const selection = useSelection()
  if (!selection.layer) return addLayer(selection.kind, reference)
  selection.changeLayer((layer) => {
    if (layer.name === nameFor(layer.kind, layer.reference)) layer.name = nameFor(layer.kind, reference)
    layer.reference = reference
    layer.visible = true
  }, 'Choose reference')
}

/** Selects a mask, with a tool that can paint it. */
export function paintOn(target: Target, layer = useSelection().layer): void {
  useSelection().select(undefined, layer?.id, target)
  if (!usePainting().tool.begin) usePainting().toolName = 'brush'
}

export const newRegion = (label: number): Region => ({
  label,
  name: `Region ${REGION_LABELS.indexOf(label) + 1}`,
  onReferences: {},
})

export function freeLabel(layer = useSelection().layer): number | undefined {
  return layer?.reference ? REGION_LABELS.find((free) => !layer.regions.some(({ label }) => label === free)) : undefined
}

export function addRegion(): void {
  const label = freeLabel()
  if (label === undefined) return
  useSelection().changeLayer(({ regions }) => regions.push(newRegion(label)), 'New region')
  paintOn(label)
}

/** Copies for another photo. What was painted on the references suits any photo, and is always kept. */
export function copiesOf(layers: readonly Layer[], withMasks: boolean): Layer[] {
  return layers.map((layer) => ({
    ...layer,
    id: crypto.randomUUID(),
    ...(!withMasks && {
      mask: undefined,
      protect: undefined,
      regions: layer.regions.map((region) => ({ ...region, onPhoto: undefined })),
    }),
  }))
}
