/** The projects that were last opened or saved. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { writeOutput } from '../../media/files'
import { dataFolder, readJson } from './sessions'

const KEPT = 8

const listPath = (): string => join(dataFolder(), 'recent.json')

export async function recentProjects(): Promise<string[]> {
  const paths = z.array(z.string()).safeParse(await readJson(listPath())).data
  return (paths ?? []).filter((path) => existsSync(path))
}

/** A list that cannot be written is no reason for opening or saving to fail. */
export async function addRecent(path: string): Promise<void> {
  const paths = [...new Set([path, ...(await recentProjects())])].slice(0, KEPT)
  await writeOutput(listPath(), JSON.stringify(paths)).catch(() => {})
}
