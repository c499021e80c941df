/** Everything that the user can ask for is a command. Menus, buttons, shortcuts and their sheet all come from these. */
import { createKeybindingsHandler } from 'tinykeys'
import type { Component } from 'vue'
import type { Menu } from '../../shared/bridge'
import { wasTabbedTo } from './reach'

export interface Command {
  label: string
  /** For the sheet of shortcuts, if the label changes with the work. */
  name?: string
  run(): unknown
  /** As Electron writes an accelerator. */
  keys?: string
  /** More keys for the same, which no menu shows. */
  otherKeys?: string[]
  icon?: Component
  enabled?(): boolean
  checked?(): boolean
}

export interface CommandMenu {
  label: string
  groups: (Command | CommandMenu)[][]
}

const isMac = navigator.userAgent.includes('Mac')

export const commandsIn = ({ groups }: CommandMenu): Command[] =>
  groups.flat().flatMap((entry) => ('groups' in entry ? commandsIn(entry) : entry))

export type Described = Omit<Command, 'run'>

/** Makes commands that act on whatever `subjectNow` gives, and are disabled while it gives nothing. */
export const commandsOn =
  <Subject>(subjectNow: () => Subject | undefined) =>
  (command: Described, run: (subject: Subject) => unknown): Command => ({
    ...command,
    enabled: () => subjectNow() !== undefined && (command.enabled?.() ?? true),
    run: () => run(subjectNow() as Subject),
  })

export const groupsOf = <Name extends string>(
  commands: Record<Name, Command>,
  ...groups: (readonly NoInfer<Name>[])[]
): Command[][] => groups.map((names) => names.map((name) => commands[name]))

/** For the desktop's menu bar, in which a command goes by its label. */
export const plainMenu = ({ label, groups }: CommandMenu): Menu => ({
  label,
  groups: groups.map((group) =>
    group.map((entry) =>
      'groups' in entry
        ? plainMenu(entry)
        : { label: entry.label, keys: entry.keys, enabled: entry.enabled?.() ?? true, checked: entry.checked?.() },
    ),
  ),
})

const SIGNS: Record<string, string> = { Left: '←', Right: '→', Up: '↑', Down: '↓', '=': '+', '-': '−' }
const MAC_SIGNS: Record<string, string> = { CmdOrCtrl: '⌘', Shift: '⇧', Alt: '⌥', Backspace: '⌫' }

export function keysInWords(keys: string): string {
  const signs: Record<string, string> = { ...SIGNS, ...(isMac ? MAC_SIGNS : { CmdOrCtrl: 'Ctrl' }) }
  return keys
    .split('+')
    .map((key) => signs[key] ?? key)
    .join(isMac ? '' : ' ')
}

/** Keys that Shift or a keyboard's layout would change go by their place. */
const CODES: Record<string, string> = {
  CmdOrCtrl: '$mod',
  '[': 'BracketLeft',
  ']': 'BracketRight',
  '\\': 'Backslash',
  '0': 'Digit0',
  '1': 'Digit1',
  ...Object.fromEntries(['Left', 'Right', 'Up', 'Down'].map((way) => [way, `Arrow${way}`])),
}

export const isTyping = (): boolean => document.activeElement?.matches('input[type=text], input[type=number]') ?? false

export const isCovered = (): boolean => Boolean(document.querySelector('dialog[open], [role=menu]'))

const wantsArrows = (): boolean =>
  Boolean(document.activeElement?.matches('input[type=range], select, [role=menubar] *')) ||
  wasTabbedTo('input[type=radio]')

/** A field keeps its own keys, and a dialog or an open menu keeps all of them. */
function isTaken({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (isCovered()) return true
  if (/^(Arrow|Home|End)/.test(key) && !ctrlKey && !metaKey && wantsArrows()) return true
  return isTyping() && !((ctrlKey || metaKey) && /^[soe]$/i.test(key))
}

export function shortcutHandler(commands: readonly Command[]): EventListener {
  const bindings = commands.flatMap((command) =>
    [command.keys ?? [], command.otherKeys ?? []].flat().map((keys) => {
      const press = (event: KeyboardEvent): void => {
        event.preventDefault()
        // Leaving a field is what commits it.
        if (isTyping()) (document.activeElement as HTMLElement).blur()
        if (command.enabled?.() !== false) command.run()
      }
      return [
        keys
          .split('+')
          .map((key) => CODES[key] ?? key)
          .join('+'),
        press,
      ] as const
    }),
  )
  return createKeybindingsHandler(Object.fromEntries(bindings), { ignore: isTaken })
}
