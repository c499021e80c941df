/** What every workspace's stack of layers can do. Each change is one step of history. */
import { CopyPlus, Trash2 } from '@lucide/vue'
import { createEventHook } from '@vueuse/core'
import { MOST_LAYERS } from '../../shared/layers'
import type { Command, Described } from '../shell/command'

export interface Stacked {
  id: string
  name: string
  visible: boolean
  mask?: string
}

export interface Stack<Layer extends Stacked = Stacked> {
  /** From the bottom up. */
  layers: readonly Layer[]
  selected?: Layer
  /** Without an id, what lies under them all. */
  select(id?: string): void
  change(recipe: (layers: Layer[]) => unknown, label: string): void
}

/** Asks the list to edit the selected layer's name. */
export const renaming = createEventHook<void>()

export const hasRoom = (stack?: Pick<Stack, 'layers'>): boolean =>
  stack !== undefined && stack.layers.length < MOST_LAYERS

const placeOf = ({ layers, selected }: Stack): number => layers.findIndex(({ id }) => id === selected?.id)

/** Beside the selected layer, or on top. */
export function insertLayer<Layer extends Stacked>(
  stack: Stack<Layer> | undefined,
  layer: Layer,
  label: string,
  side: 'above' | 'below' = 'above',
): void {
  if (!stack || !hasRoom(stack)) return
  const place = stack.selected ? placeOf(stack) + Number(side === 'above') : stack.layers.length
  stack.change((layers) => layers.splice(place, 0, layer), label)
  stack.select(layer.id)
}

export function moveLayer(stack: Stack, from: number, to: number): void {
  if (from !== to && stack.layers[to])
    stack.change((layers) => layers.splice(to, 0, ...layers.splice(from, 1)), 'Reorder layers')
}

export const toggleLayer = (stack: Stack, index: number): void =>
  stack.change((layers) => (layers[index].visible = !layers[index].visible), 'Show or hide layer')

function deleteLayer(stack: Stack, index: number): void {
  stack.change((layers) => layers.splice(index, 1), 'Delete layer')
  stack.select((stack.layers[index - 1] ?? stack.layers.at(index + 1))?.id)
}

function duplicateLayer(stack: Stack, index: number): void {
  const layer = stack.layers[index]
  insertLayer(stack, { ...layer, id: crypto.randomUUID(), name: `${layer.name.slice(0, 200)} copy` }, 'Duplicate layer')
}

export const STACK_GROUPS = [
  ['duplicate', 'remove', 'rename', 'hide'],
  ['raise', 'lower', 'above', 'below'],
] as const

export function stackCommands(
  stackNow: () => Stack | undefined,
): Record<(typeof STACK_GROUPS)[number][number], Command> {
  const onLayer = (command: Described, run: (stack: Stack, index: number) => unknown): Command => ({
    ...command,
    enabled: () => Boolean(stackNow()?.selected),
    run: () => run(stackNow() as Stack, placeOf(stackNow() as Stack)),
  })
  const step = (by: number) => (stack: Stack, index: number) =>
    stack.select((stack.layers[index + by] ?? stack.selected).id)
  return {
    duplicate: onLayer({ label: 'Duplicate layer', keys: 'CmdOrCtrl+J', icon: CopyPlus }, duplicateLayer),
    remove: onLayer({ label: 'Delete layer', keys: 'Delete', otherKeys: ['Backspace'], icon: Trash2 }, deleteLayer),
    rename: onLayer({ label: 'Rename layer', keys: 'F2' }, () => renaming.trigger()),
    hide: onLayer({ label: 'Show or hide layer', keys: 'CmdOrCtrl+,' }, toggleLayer),
    raise: onLayer({ label: 'Bring forward', keys: 'CmdOrCtrl+]' }, (stack, index) =>
      moveLayer(stack, index, index + 1),
    ),
    lower: onLayer({ label: 'Send backward', keys: 'CmdOrCtrl+[' }, (stack, index) =>
      moveLayer(stack, index, index - 1),
    ),
    above: onLayer({ label: 'Select layer above', keys: 'Alt+]' }, step(1)),
    below: onLayer({ label: 'Select layer below', keys: 'Alt+[' }, step(-1)),
  }
}
