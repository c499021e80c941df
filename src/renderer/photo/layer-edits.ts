/** Changes to the selected photo's stack. Each is one step of history. */
import { newLayer, withMasks } from '../../shared/layers'
import type { Layer, Region } from '../../shared/project'
import { capitalised, stemOf } from '../../shared/titles'
import { NO_LAYER, useDocument } from '../document/document'
import { dropUnused } from '../document/sources'
import { insertLayer, type Stack } from '../layers/stack'
import { usePainting } from '../masks/painting'
import { takerOf, useSelection, type Target } from './selection'

/** The order in which regions take the colours of a label mask. */
export const REGION_LABELS = [4, 3, 2, 5, 7, 8, 1, 6]

function nameFor(kind: Layer['kind'], reference?: string): string {
  if (reference === undefined) return capitalised(kind)
  const stem = stemOf(useDocument().project.sources[reference].name)
  return kind === 'warp' ? `Shapes of ${stem}` : capitalised(stem)
}

export const takesWarps = (): boolean => !useDocument().focus.video

/** Without a `size`, it has the photo's own. */
export const resizeCanvas = (size?: number): void =>
  useSelection().changePhoto((photo) => (photo.size = size), 'Canvas size')

export function photoStack(): Stack<Layer> | undefined {
  const selection = useSelection()
  return (
    selection.photo && {
      layers: selection.photo.layers,
      selected: selection.layer,
      select: (id = NO_LAYER) => selection.select(undefined, id),
      change: (recipe, label) => selection.changePhoto(({ layers }) => recipe(layers), label),
    }
  )
}

export function addLayer(kind: Layer['kind'], reference?: string): void {
  insertLayer(
    photoStack(),
    { ...newLayer(crypto.randomUUID(), kind, reference), name: nameFor(kind, reference) },
    'New layer',
  )
}

/** Under a selected painting, and after its exemplar: a photo takes its shape first, and is then painted. */
export function addWarp(): void {
  const [stack, selection] = [photoStack(), useSelection()]
  const over = stack?.selected?.kind === 'paint' ? stack.selected : undefined
  const exemplar = selection.wearsLook ? undefined : over?.reference
  const layer = { ...newLayer(crypto.randomUUID(), 'warp', exemplar), name: nameFor('warp', exemplar) }
  insertLayer(stack, layer, 'New layer', over && 'below')
  if (exemplar && selection.layer?.id === layer.id) editPins()
}

export function editPins(): void {
  useSelection().select(undefined, useSelection().layer?.id, 'pins')
  usePainting().toolName = 'pin'
}

/** A layer goes by its reference's name until the user gives it another. */
export function useReference(reference: string): void {
  const selection = useSelection()
  if (!takerOf(useDocument().project.sources[reference], selection.layer)) return addLayer(selection.kind, reference)
  selection.changeLayer((layer) => {
    if (layer.name === nameFor(layer.kind, layer.reference)) layer.name = nameFor(layer.kind, reference)
    layer.reference = reference
    layer.visible = true
  })
  useDocument().edit('Choose reference', dropUnused)
}

/** Selects a mask, with a tool that can paint it. */
export function paintOn(target: Target, layer = useSelection().layer): void {
  useSelection().select(undefined, layer?.id, target)
  usePainting().takeUpBrush()
}

export const newRegion = (label: number): Region => ({
  label,
  name: `Region ${REGION_LABELS.indexOf(label) + 1}`,
  onReferences: {},
})

/** Whether it recolours or paints after a picture, and so can have regions, and can be learnt. */
export const hasExemplar = (layer = useSelection().layer): boolean =>
  Boolean(layer?.reference) && layer?.kind !== 'warp' && !useSelection().wearsLook

export function freeLabel(layer = useSelection().layer): number | undefined {
  return hasExemplar(layer)
    ? REGION_LABELS.find((free) => !layer?.regions.some(({ label }) => label === free))
    : undefined
}

export function addRegion(): void {
  const label = freeLabel()
  if (label === undefined) return
  useSelection().changeLayer(({ regions }) => regions.push(newRegion(label)), 'New region')
  paintOn(label)
}

/** Copies for another photo. What was painted on the references suits any photo, and is always kept. */
export function copiesOf(layers: readonly Layer[], masked: boolean): Layer[] {
  return layers.map((layer) => ({
    ...(masked ? layer : withMasks(layer, {})),
    ...(!masked && layer.kind === 'warp' && { pins: {} }),
    id: crypto.randomUUID(),
  }))
}
