/** Each run of the studio keeps its open project in a folder. One that outlives its run holds work to recover. */
import { existsSync } from 'node:fs'
import { cp, readdir, readFile, rm, stat } from 'node:fs/promises'
import { uptime } from 'node:os'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import envPaths from 'env-paths'
import pLimit from 'p-limit'
import type { Recovery, Work } from '../../../shared/api'
import { InputError, reasonFor, WriteError } from '../../../shared/errors'
import { isRunning, makeFolder, writeWhole } from '../../nn/unfinished'

export const dataFolder = (): string => process.env.IMPASTO_DATA || envPaths('impasto', { suffix: '' }).data
const sessionsFolder = (): string => join(dataFolder(), 'sessions')

/** Within a session's folder: the results that the cache would not take. */
export const SPARE_RESULTS = 'results'
/** Each is the whole autosave, so one may be damaged. */
const COPIES = ['autosave.json', 'autosave-copy.json']
/** A folder that names no owner is taken for abandoned when it has lain untouched this long. */
const OWNERLESS_MILLISECONDS = 7 * 86_400_000

export interface Autosave extends Omit<Recovery, 'id'>, Omit<Work, 'project'> {
  /** The project, as a project file stores it but with absolute links. */
  stored: unknown
}

/** Undefined if it is missing or damaged. */
export const readJson = (path: string): Promise<unknown> =>
  readFile(path, 'utf8')
    .then((text): unknown => JSON.parse(text))
    .catch(() => undefined)

const sumOf = (autosave: object): number => crc32(JSON.stringify(autosave))

export class Session {
  readonly folder: string
  private readonly inTurn = pLimit(1)

  constructor(readonly id: string) {
    this.folder = join(sessionsFolder(), id)
  }

  async claim(): Promise<void> {
    try {
      await makeFolder(this.folder, 0o700)
      await writeWhole(join(this.folder, 'owner.json'), JSON.stringify({ pid: process.pid, since: Date.now() }))
    } catch (cause) {
      await this.remove().catch(() => {})
      throw new Error(
        `The studio cannot keep your work in ${dataFolder()}: ${reasonFor(cause)}. Put that right, or set IMPASTO_DATA to another folder.`,
        { cause },
      )
    }
  }

  /** `doubtful` if its owner is unknown, or has a number that is in use but by the clock the computer has restarted since. */
  async state(): Promise<'open' | 'doubtful' | 'abandoned'> {
    const { pid, since = 0 } = Object(await readJson(join(this.folder, 'owner.json'))) as Record<
      string,
      number | undefined
    >
    if (!pid) {
      const found = await stat(this.folder).catch(() => undefined)
      return !found ? 'open' : found.mtimeMs < Date.now() - OWNERLESS_MILLISECONDS ? 'abandoned' : 'doubtful'
    }
    if (!isRunning(pid)) return 'abandoned'
    return since < Date.now() - 1000 * uptime() ? 'doubtful' : 'open'
  }

  /** Undefined if there has been none. */
  async read(): Promise<Autosave | undefined> {
    const paths = COPIES.map((name) => join(this.folder, name)).filter((path) => existsSync(path))
    for (const path of paths) {
      // Those of earlier releases have no sum, and no copy.
      const { sum, ...autosave } = Object(await readJson(path)) as Autosave & { sum?: number }
      if (sum === undefined ? paths.length === 1 && 'stored' in autosave : sum === sumOf(autosave)) return autosave
    }
    if (paths.length === 0) return undefined
    throw new InputError(
      `The autosave is damaged, and cannot be brought back. A project that you saved is as you left it, and the masks and pasted pictures are in ${this.folder}.`,
    )
  }

  write(autosave: Autosave): Promise<void> {
    return this.inTurn(() => this.store(autosave))
  }

  /** A window that dies before it hears of its save would leave the next to take that save for someone else's. */
  restamp(path: string, old: string | undefined, stamp: string): Promise<void> {
    return this.inTurn(async () => {
      const kept = await this.read()
      if (kept?.path === path && kept.stamp === old) await this.store({ ...kept, stamp })
    })
  }

  private async store(autosave: Autosave): Promise<void> {
    const text = JSON.stringify({ ...autosave, sum: sumOf(autosave) })
    for (const name of COPIES)
      await writeWhole(join(this.folder, name), text).catch((error: unknown) => {
        throw new WriteError(`working files in ${sessionsFolder()}`, error)
      })
  }

  /** Takes over the masks and embedded sources of another session. */
  async adopt(other: Session): Promise<void> {
    for (const shelf of ['masks', 'sources'].filter((name) => existsSync(join(other.folder, name))))
      await cp(join(other.folder, shelf), join(this.folder, shelf), { recursive: true })
  }

  remove(): Promise<void> {
    // A lane that is on its way out may yet be writing there.
    return rm(this.folder, { recursive: true, force: true, maxRetries: 5 })
  }

  /** A damaged autosave is offered too, so that the user hears of it and says when it may go. */
  async unsavedWork(): Promise<Recovery | undefined> {
    const damaged = async (): Promise<Pick<Autosave, 'title' | 'time' | 'unsaved'>> => ({
      title: 'Damaged autosave',
      time: (await stat(this.folder)).mtimeMs,
      unsaved: true,
    })
    const autosave = await this.read().catch(damaged)
    return autosave?.unsaved ? { id: this.id, title: autosave.title, time: autosave.time } : undefined
  }

  /** Removes the folder, unless it holds unsaved work. */
  async release(): Promise<void> {
    if (await this.unsavedWork()) await rm(join(this.folder, SPARE_RESULTS), { recursive: true, force: true })
    else await this.remove()
  }
}

async function leftIn(session: Session): Promise<Recovery | undefined> {
  const state = await session.state()
  if (state === 'abandoned') await session.release().catch(() => {})
  return state === 'open' ? undefined : session.unsavedWork()
}

/** What other sessions than `own` have left, newest first. */
export async function recoverable(own: Session): Promise<Recovery[]> {
  const ids = (await readdir(sessionsFolder()).catch(() => [])).filter((id) => id !== own.id)
  const found = await Promise.all(ids.map((id) => leftIn(new Session(id))))
  return found.filter((work) => work !== undefined).sort((a, b) => b.time - a.time)
}
