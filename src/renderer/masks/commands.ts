/** The Tools and Mask menus. */
import { Contrast, Download, Feather, Layers2, SquareDashed, Upload } from '@lucide/vue'
import { createCoverage } from '../../engine/imaging/coverage'
import { clamp, longSide } from '../../engine/imaging/image'
import { useDocument } from '../document/document'
import { commandsOn, type Command, type CommandMenu } from '../shell/command'
import { PICTURES, useDialogs } from '../shell/dialogs'
import { useMasks } from './masks'
import { usePainting } from './painting'
import { feathered, inverted } from './shapes'
import { TOOLS, type ToolName } from './tools'

export const BRUSH_SIZES = { min: 2, max: 500 }
/** Of the long side. Feathering again softens further. */
const FEATHER = 0.006

const adjust = (
  label: string,
  keys: string,
  change: (settings: ReturnType<typeof usePainting>['settings']) => unknown,
): Command => ({
  label,
  keys,
  run: () => change(usePainting().settings),
})
const sized = (size: number): number => clamp(size, BRUSH_SIZES.min, BRUSH_SIZES.max)

/** The tools that are not always there. */
const OFFERED: Partial<Record<ToolName, () => boolean>> = {
  turn: () => useDocument().focus.detail !== undefined,
  pin: () => usePainting().pinnable,
}

export const TOOL_COMMANDS = Object.entries(TOOLS).map(([name, { label, keys, icon }]): Command => ({
  label,
  keys,
  icon,
  enabled: () => OFFERED[name as ToolName]?.() ?? true,
  checked: () => usePainting().toolName === name,
  run: () => (usePainting().toolName = name as ToolName),
}))

export const TOOLS_MENU: CommandMenu = {
  label: 'Tools',
  groups: [
    TOOL_COMMANDS,
    [
      {
        label: 'Swap add and subtract',
        keys: 'X',
        run: () => (usePainting().subtracting = !usePainting().subtracting),
      },
      adjust('Smaller brush', '[', (brush) => (brush.size = sized(Math.floor(brush.size / 1.25)))),
      adjust('Larger brush', ']', (brush) => (brush.size = sized(Math.ceil(brush.size * 1.25)))),
      adjust('Softer brush', 'Shift+[', (brush) => (brush.hardness = Math.max(0, brush.hardness - 0.25))),
      adjust('Harder brush', 'Shift+]', (brush) => (brush.hardness = Math.min(1, brush.hardness + 0.25))),
    ],
  ],
}

const onMask = commandsOn(() => usePainting().active)
const isPainted = (): boolean => Boolean(usePainting().active?.mask)

export const MASK_COMMANDS = {
  invert: onMask({ label: 'Invert', keys: 'CmdOrCtrl+I', icon: Contrast }, () =>
    usePainting().transform('Invert', inverted),
  ),
  feather: onMask({ label: 'Feather', keys: 'Shift+F6', icon: Feather, enabled: isPainted }, () =>
    usePainting().transform('Feather', (mask) => feathered(mask, Math.ceil(FEATHER * longSide(mask)))),
  ),
  fill: onMask({ label: 'Fill all', keys: 'Alt+Backspace' }, () =>
    usePainting().transform('Fill all', (mask) => createCoverage(mask, 255)),
  ),
  clear: onMask({ label: 'Clear', keys: 'CmdOrCtrl+D', icon: SquareDashed, enabled: isPainted }, (target) =>
    target.store('Clear', undefined, new Map()),
  ),
  import: onMask({ label: 'Import from PNG…', icon: Upload }, async (target) => {
    const [path] = await useDialogs().choose({ access: 'read', title: 'Import mask', action: 'Import', kind: PICTURES })
    if (path) await target.import(path)
  }),
  export: onMask({ label: 'Export as PNG…', icon: Download, enabled: isPainted }, async (target) => {
    const kind = { name: 'PNG files', extensions: ['png'] }
    const [path] = await useDialogs().choose({
      access: 'write',
      title: 'Export mask',
      action: 'Export',
      kind,
      suggestion: 'mask.png',
    })
    await useMasks().stored()
    if (path) await target.export(path)
  }),
  overlay: {
    label: 'Show what is masked',
    keys: '\\',
    icon: Layers2,
    checked: () => usePainting().overlaid,
    run: () => (usePainting().overlaid = !usePainting().overlaid),
  },
} satisfies Record<string, Command>

const { invert, feather, fill, clear, overlay } = MASK_COMMANDS
export const MASK_MENU: CommandMenu = {
  label: 'Mask',
  groups: [[invert, feather, fill, clear], [MASK_COMMANDS.import, MASK_COMMANDS.export], [overlay]],
}
