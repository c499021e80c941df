/** Each run of the studio keeps its open project in a folder. One that outlives its run holds work to recover. */
import { cp, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { uptime } from 'node:os'
import { join } from 'node:path'
import envPaths from 'env-paths'
import writeFileAtomic from 'write-file-atomic'
import type { Recovery } from '../../../shared/api'

export const dataFolder = (): string => process.env.IMPASTO_DATA || envPaths('impasto', { suffix: '' }).data
const sessionsFolder = (): string => join(dataFolder(), 'sessions')

export interface Autosave extends Omit<Recovery, 'id'> {
  /** The project, as a project file stores it but with absolute links. */
  stored: unknown
  path?: string
  unsaved: boolean
  missing: string[]
}

/** Undefined if there is no such file. */
export async function readJson<Content>(path: string): Promise<Content | undefined> {
  try {
    return JSON.parse(await readFile(path, 'utf8')) as Content
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined
    throw error
  }
}

export class Session {
  readonly folder: string

  constructor(readonly id: string) {
    this.folder = join(sessionsFolder(), id)
  }

  async claim(): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 })
    await writeFile(join(this.folder, 'owner.json'), JSON.stringify({ pid: process.pid, since: Date.now() }))
  }

  /** `doubtful` if its owner's number is in use, but by the clock the computer has restarted since. */
  async state(): Promise<'open' | 'doubtful' | 'abandoned'> {
    const owner = await readJson<{ pid: number; since: number }>(join(this.folder, 'owner.json'))
    if (!owner) return 'open'
    try {
      process.kill(owner.pid, 0)
    } catch {
      return 'abandoned'
    }
    return owner.since < Date.now() - 1000 * uptime() ? 'doubtful' : 'open'
  }

  read(): Promise<Autosave | undefined> {
    return readJson(join(this.folder, 'autosave.json'))
  }

  write(autosave: Autosave): Promise<void> {
    return writeFileAtomic(join(this.folder, 'autosave.json'), JSON.stringify(autosave))
  }

  /** Takes over the masks and embedded sources of another session. */
  adopt(other: Session): Promise<void> {
    return cp(other.folder, this.folder, { recursive: true, filter: (path) => !path.endsWith('.json') })
  }

  remove(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true })
  }

  /** Removes the folder, unless it holds unsaved work. */
  async release(): Promise<void> {
    if (!(await this.read())?.unsaved) await this.remove()
  }
}

async function leftIn(session: Session): Promise<Recovery[]> {
  const state = await session.state()
  if (state === 'abandoned') await session.release()
  const autosave = state === 'open' ? undefined : await session.read()
  return autosave?.unsaved ? [{ id: session.id, title: autosave.title, time: autosave.time }] : []
}

/** Newest first. A folder that cannot be read is left alone. */
export async function recoverable(): Promise<Recovery[]> {
  const found = await Promise.all(
    (await readdir(sessionsFolder())).map((id) => leftIn(new Session(id)).catch(() => [])),
  )
  return found.flat().sort((a, b) => b.time - a.time)
}
