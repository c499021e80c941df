/** The menu bar. */
import { Redo2, Undo2 } from '@lucide/vue'
import { dateInWords } from '../../shared/titles'
import { VIEW_MENU } from '../canvas/panes'
import { useDocument } from '../document/document'
import { useFiles } from '../document/files'
import { MASK_MENU, TOOLS_MENU } from '../masks/commands'
import { batchCommands, LAYER_MENU, PHOTO_COMMANDS, photoMenu } from '../photo/commands'
import { DETAIL_MENU, RELIEF_COMMANDS } from '../relief/commands'
import { useDesign } from '../relief/design'
import { useClip } from '../video/clip'
import { CLIP_COMMANDS, CLIP_MENU, PLAY_MENU } from '../video/commands'
import type { Command, CommandMenu } from './command'
import { useDialogs } from './dialogs'

const hasContent = (): boolean => Boolean(useDocument().work.path) || useDocument().work.unsaved

export const UNDO: Command = {
  label: 'Undo',
  keys: 'CmdOrCtrl+Z',
  icon: Undo2,
  enabled: () => Boolean(useDocument().undoable),
  run: () => useDocument().undo(),
}
export const REDO: Command = {
  label: 'Redo',
  keys: 'CmdOrCtrl+Shift+Z',
  otherKeys: ['CmdOrCtrl+Y'],
  icon: Redo2,
  enabled: () => Boolean(useDocument().redoable),
  run: () => useDocument().redo(),
}

/** What the open workspace adds to the menus. */
export function workspaceCommands(): { adding: Command[]; exporting: Command[]; menus: CommandMenu[] } {
  const [relief, photo, clip] = [RELIEF_COMMANDS, PHOTO_COMMANDS, CLIP_COMMANDS]
  if (useClip().isOpen)
    return {
      adding: [clip.open, clip.openFolder, photo.addReferences, photo.importLooks],
      exporting: [clip.export],
      menus: [CLIP_MENU, PLAY_MENU, LAYER_MENU],
    }
  return useDesign().isOpen
    ? { adding: [relief.target, relief.detail], exporting: [relief.export], menus: [DETAIL_MENU] }
    : {
        adding: [photo.addPhotos, photo.addReferences, photo.importLooks, clip.open],
        exporting: [photo.export, batchCommands().export],
        menus: [photoMenu(), LAYER_MENU],
      }
}

export function menusNow(): CommandMenu[] {
  const [files, document] = [useFiles(), useDocument()]
  const { adding, exporting, menus } = workspaceCommands()
  const recent = files.recent.map((path) => ({ label: path, run: () => files.open(path) }))
  const step = (command: Command, name?: string): Command => ({
    ...command,
    name: command.label,
    label: `${command.label} ${name?.toLowerCase() ?? ''}`.trim(),
  })
  const packing: Command = {
    label: 'Save with sources',
    enabled: hasContent,
    checked: () => document.committed.withSources,
    run() {
      document.edit('Save with sources', (project) => (project.withSources = !project.withSources))
      return files.save()
    },
  }
  const file = [
    [
      { label: 'Open project…', keys: 'CmdOrCtrl+O', run: () => files.open() },
      { label: 'Open recent', groups: [recent] },
      {
        label: 'Recover',
        groups: [
          files.recoverable.map((work) => ({
            label: `${work.title}, ${dateInWords(work.time)}`,
            run: () => files.recover(work),
          })),
        ],
      },
      { label: 'Close project', enabled: hasContent, run: files.close },
    ],
    adding,
    [
      { label: 'Save', keys: 'CmdOrCtrl+S', enabled: hasContent, run: () => files.save() },
      { label: 'Save as…', keys: 'CmdOrCtrl+Shift+S', enabled: hasContent, run: () => files.save(true) },
      packing,
    ],
    [...exporting, { label: 'Render farm…', run: () => (useDialogs().sheet = 'farm') }],
  ]
  const shortcuts = {
    label: 'Keyboard shortcuts',
    keys: 'CmdOrCtrl+/',
    otherKeys: ['Shift+?', 'F1'],
    run: () => (useDialogs().sheet = 'shortcuts'),
  }
  return [
    { label: 'File', groups: file },
    { label: 'Edit', groups: [[step(UNDO, document.undoable), step(REDO, document.redoable)]] },
    ...menus,
    MASK_MENU,
    TOOLS_MENU,
    VIEW_MENU,
    { label: 'Help', groups: [[shortcuts]] },
  ]
}
