/** The commands of the Relief workspace. */
import { Plus, Replace } from '@lucide/vue'
import type { DetailLayer, ReliefScene } from '../../shared/project'
import { relink } from '../document/sources'
import { hasRoom, STACK_GROUPS, stackCommands } from '../layers/stack'
import { groupsOf, type Command, type CommandMenu } from '../shell/command'
import { SHAPES, useDialogs } from '../shell/dialogs'
import { useDesign } from './design'
import { findMasks } from './masks'

async function choose(title: string, asTarget: boolean): Promise<void> {
  await useDesign().receive(
    await useDialogs().choose({ access: 'read', title, action: 'Open', kind: SHAPES, several: !asTarget }),
    asTarget,
  )
}

const hasRelief = (): boolean => Boolean(useDesign().relief)

export const RELIEF_COMMANDS = {
  ...stackCommands(() => useDesign().stack),
  target: {
    label: 'Choose target…',
    keys: 'CmdOrCtrl+Shift+O',
    icon: Replace,
    run: () => choose('Choose what to carve', true),
  },
  detail: {
    label: 'Add detail…',
    keys: 'Shift+R',
    icon: Plus,
    enabled: () => hasRoom(useDesign().stack),
    run: () => choose('Add detail', false),
  },
  findMasks: {
    label: 'Find masks',
    keys: 'A',
    enabled: () => Boolean(useDesign().layer),
    run: () => findMasks(useDesign().scene as ReliefScene, useDesign().layer as DetailLayer),
  },
  relink: {
    label: 'Relink…',
    enabled: hasRelief,
    run: () => relink((useDesign().layer ?? useDesign().relief)?.source as string),
  },
  export: { label: 'Export…', keys: 'CmdOrCtrl+E', enabled: hasRelief, run: () => (useDialogs().sheet = 'export') },
} satisfies Record<string, Command>

export const DETAIL_MENU: CommandMenu = {
  label: 'Layer',
  groups: groupsOf(RELIEF_COMMANDS, ...STACK_GROUPS, ['findMasks'], ['relink']),
}
