/** What the panes have in common: which was last used, and the View menu that acts on it. */
import { Columns2, Minus, Plus } from '@lucide/vue'
import { defineStore } from 'pinia'
import { ref } from 'vue'
import { commandsOn, type CommandMenu } from '../shell/command'
import type { Viewport } from './viewport'

export const usePanes = defineStore('panes', () => ({
  active: ref<Viewport>(),
  /** Where the photo gives way to the result, as a share of the pane's width. */
  split: ref<number>(),
}))

const onPane = commandsOn(() => usePanes().active)

export const VIEW_COMMANDS = {
  zoomIn: onPane({ label: 'Zoom in', keys: 'CmdOrCtrl+=', icon: Plus }, (viewport) => viewport.step(1)),
  zoomOut: onPane({ label: 'Zoom out', keys: 'CmdOrCtrl+-', icon: Minus }, (viewport) => viewport.step(-1)),
  fit: onPane({ label: 'Fit on screen', keys: 'CmdOrCtrl+0' }, (viewport) => viewport.fit()),
  actual: onPane({ label: 'Actual pixels', keys: 'CmdOrCtrl+1' }, (viewport) => viewport.zoomTo(1)),
  split: onPane(
    { label: 'Before and after', keys: 'Y', icon: Columns2, checked: () => usePanes().split !== undefined },
    () => (usePanes().split = usePanes().split === undefined ? 0.5 : undefined),
  ),
}

const { zoomIn, zoomOut, fit, actual, split } = VIEW_COMMANDS
export const VIEW_MENU: CommandMenu = { label: 'View', groups: [[zoomIn, zoomOut, fit, actual], [split]] }
