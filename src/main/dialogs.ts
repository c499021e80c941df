/** The system's own dialogs. */
import { existsSync } from 'node:fs'
import { dialog, type BrowserWindow, type OpenDialogOptions } from 'electron'
import { wantsFolder, withExtension, type Choice, type Question } from '../shared/bridge'

export async function choose(window: BrowserWindow, choice: Choice): Promise<string[]> {
  const { access, title, action, kind, several, suggestion } = choice
  const filters = kind && [
    {
      name: kind.name,
      extensions: kind.extensions.flatMap((each) => (access === 'read' ? [each, each.toUpperCase()] : each)),
    },
  ]
  const options = { title, buttonLabel: action, defaultPath: suggestion, filters }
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
  return path !== filePath && existsSync(path) ? choose(window, { ...choice, suggestion: path }) : [path]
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
