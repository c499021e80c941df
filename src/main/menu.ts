/** The page's menus as native ones, with the entries that each system expects. */
import { Menu as NativeMenu, shell, type MenuItem, type MenuItemConstructorOptions as Item } from 'electron'
import type { Menu, MenuEntry } from '../shared/bridge'
import { NOTICES } from './places'

const isMac = process.platform === 'darwin'

const opening = (label: string, path?: string): Item[] =>
  path ? [{ label, click: () => void shell.openPath(path) }] : []

const EXTRAS: Record<string, Item[]> = {
  File: [{ role: isMac ? 'close' : 'quit' }],
  Edit: [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }],
  View: [{ role: 'togglefullscreen' }],
  Help: [...opening('Third-party notices', NOTICES), ...(isMac ? [] : [{ role: 'about' } as const])],
}

export function showMenus(menus: Menu[], run: (command: string) => void): void {
  const itemOf = (entry: Menu | MenuEntry): Item => {
    const label = entry.label.replaceAll('&', '&&')
    if ('groups' in entry) {
      const groups = [...entry.groups.map((group) => group.map(itemOf)), EXTRAS[entry.label] ?? []].filter(
        (group) => group.length > 0,
      )
      return {
        label,
        enabled: groups.length > 0,
        submenu: groups.flatMap((group): Item[] => [{ type: 'separator' }, ...group]).slice(1),
      }
    }
    const { keys, enabled, checked } = entry
    // The page handles the keys. macOS cannot show one without taking it, so there only those of no use in a text field are shown.
    const accelerator = !isMac || /^CmdOrCtrl\+(?!Left|Right)/.test(keys ?? '') ? keys : undefined
    const click = (item: MenuItem): void => {
      // The page says what is checked.
      item.checked = checked ?? false
      run(entry.label)
    }
    const type = checked === undefined ? 'normal' : 'checkbox'
    return { label, type, enabled, checked, accelerator, registerAccelerator: false, click }
  }
  const own = menus.map(itemOf)
  const template: Item[] = isMac
    ? [{ role: 'appMenu' }, ...own.slice(0, -1), { role: 'windowMenu' }, ...own.slice(-1)]
    : own
  NativeMenu.setApplicationMenu(NativeMenu.buildFromTemplate(template))
}
