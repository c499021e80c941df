/** The system's own dialogs. */
import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { app, dialog, type BrowserWindow, type OpenDialogOptions } from 'electron'
import { wantsFolder, withExtension, type Choice, type Question } from '../shared/bridge'
import { recall, remember } from './habits'

async function browse(window: BrowserWindow, choice: Choice): Promise<string[]> {
  const { access, title, action, kind, several, suggestion } = choice
  const filters = kind && [
    {
      name: kind.name,
      extensions: kind.extensions.flatMap((each) => (access === 'read' ? [each, each.toUpperCase()] : each)),
    },
  ]
  // Left to itself, Electron begins in Downloads every time.
  const defaultPath = resolve(recall('folder') ?? app.getPath('home'), suggestion ?? '')
  const options = { title, buttonLabel: action, defaultPath, filters }
  if (access !== 'write') {
    const properties: OpenDialogOptions['properties'] = wantsFolder(choice)
      ? ['openDirectory', 'createDirectory']
      : several
        ? ['openFile', 'multiSelections']
        : ['openFile']
    const { canceled, filePaths } = await dialog.showOpenDialog(window, { ...options, properties })
    return canceled ? [] : filePaths
  }
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    ...options,
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  })
  if (canceled) return []
  // The system has asked about replacing the name as it was typed, not as it is with its extension.
  const path = withExtension(filePath, choice)
  return path !== filePath && existsSync(path) ? browse(window, { ...choice, suggestion: path }) : [path]
}

export async function choose(window: BrowserWindow, choice: Choice): Promise<string[]> {
  const paths = await browse(window, choice)
  if (paths.length > 0) remember('folder', dirname(paths[0]))
  return paths
}

export async function ask(window: BrowserWindow, { title, detail, answers }: Question): Promise<string | undefined> {
  const buttons = [...answers, 'Cancel']
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message: title,
    detail,
    buttons,
    defaultId: 0,
    cancelId: answers.length,
    noLink: true,
  })
  return answers.at(response)
}
