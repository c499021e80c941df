/** The projects that were last opened or saved. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { writeOutput } from '../../media/files'
import { dataFolder, readJson } from './sessions'

const KEPT = 8

const listPath = (): string => join(dataFolder(), 'recent.json')

export async function recentProjects(): Promise<string[]> {
  const paths = await readJson<string[]>(listPath()).catch(() => undefined)
  return (paths ?? []).filter((path) => existsSync(path))
}

export async function addRecent(path: string): Promise<void> {
  await writeOutput(listPath(), JSON.stringify([...new Set([path, ...(await recentProjects())])].slice(0, KEPT)))
}
