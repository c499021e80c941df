/** All that the desktop shell adds to the studio. In a browser there is no bridge. */
import type { Access } from './api'

export interface Choice {
  access: Access
  title: string
  /** The words on the button. */
  action: string
  /** What the files are called, and their extensions. When writing, the first is added to a name that has none of them. */
  kind?: { name: string; extensions: string[] }
  several?: boolean
  /** Whether what is read is a folder, and not a file. */
  folder?: boolean
  suggestion?: string
}

export interface Question<Answer extends string = string> {
  title: string
  detail: string
  /** The first is the default. Cancel is always offered too. */
  answers: Answer[]
}

export interface MenuEntry {
  label: string
  /** As Electron writes an accelerator. */
  keys?: string
  enabled: boolean
  checked?: boolean
}

export interface Menu {
  label: string
  groups: (MenuEntry | Menu)[][]
}

export interface WindowState {
  path?: string
  unsaved: boolean
  menus: Menu[]
}

/** From the shell to the page. A command goes by its label. */
export type Order = { command: string } | { open: string[] } | { closing: true }

export interface Bridge<DroppedFile = unknown> {
  /** Shows a native dialog. The engine may then use what was chosen. */
  choose(choice: Choice): Promise<string[]>
  /** The same for dropped or pasted files. One that is not on a disk gets an empty path. */
  adopt(files: DroppedFile[]): Promise<string[]>
  ask(question: Question): Promise<string | undefined>
  show(state: WindowState): void
  listen(listener: (order: Order) => void): void
  /** Closes the window without further question. */
  close(): void
}

export const wantsFolder = ({ access, folder = false }: Choice): boolean => access === 'folder' || folder

export const hasExtension = (name: string, { kind }: Pick<Choice, 'kind'>): boolean =>
  !kind || kind.extensions.some((extension) => name.toLowerCase().endsWith(`.${extension}`))

export const withExtension = (name: string, choice: Choice): string =>
  hasExtension(name, choice) ? name : `${name}.${choice.kind?.extensions[0]}`
