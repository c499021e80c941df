/** Parts of a project as files of their own, which a clip's render needs. They are named by their contents, in the cache. */
import { existsSync } from 'node:fs'
import { utimes } from 'node:fs/promises'
import { join } from 'node:path'
import { InputError, WriteError } from '../../../shared/errors'
import type { Observer } from '../../../shared/job'
import type { Source } from '../../../shared/project'
import { checksumOf, stampOf } from '../../media/clip-files'
import { Unwritable, writeOutput } from '../../media/files'
import { cacheFolder, pruneFolder } from '../../nn/cache'
import { scratchFolder } from '../../nn/unfinished'
import { changedError } from './assets'
import type { Workshop } from './rendering'
import { keyOf } from './results'

const DISK_BYTES = 1e9
/** A render goes on from where it stopped only if its inputs bear the same date, even when they had to be written again. */
const DATE = new Date('2020-01-01T00:00Z')

/** What this process has written, or has found to match the checksum that is its name. */
const sound = new Set<string>()
let spare: Promise<string> | undefined

type Write = (path: string) => Promise<unknown>

async function stashIn(folder: string, name: string, write: Write): Promise<string> {
  const path = join(folder, name)
  if (!existsSync(path) || (!sound.has(path) && (await checksumOf(path).catch(() => undefined)) !== name))
    await pruneFolder(folder, DISK_BYTES).then(() => write(path))
  sound.add(path)
  await utimes(path, new Date(), DATE).catch(() => {})
  return path
}

/** If the cache is full or read-only, the file is kept only as long as this process runs. */
export async function stash(name: string, write: Write): Promise<string> {
  return stashIn(join(cacheFolder(), 'clips'), name, write).catch(async (error: unknown) => {
    if (!(error instanceof WriteError || error instanceof Unwritable)) throw error
    return stashIn(await (spare ??= scratchFolder()), name, write)
  })
}

export const stashSource = (source: Source, { assets }: Workshop): Promise<string> =>
  stash(source.hash, async (path) => writeOutput(path, await assets.contentsOf(source), false))

/** Runs `work` on stashed files, so that its notes and errors call them what the user does. */
export async function byName<Result>(
  names: ReadonlyMap<string, string>,
  observer: Observer,
  work: (observer: Observer) => Promise<Result>,
): Promise<Result> {
  const named = (text: string): string => [...names].reduce((words, [path, name]) => words.split(path).join(name), text)
  return work({ ...observer, note: (note) => observer.note?.(named(note)) }).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(named(error.message), { cause: error }) : error
  })
}

/** A linked clip is read where it lies, once it is known to be unchanged. */
export async function clipPath(source: Source, workshop: Workshop): Promise<string> {
  const { path } = source
  if (path === undefined) return stashSource(source, workshop)
  const key = keyOf('checksum', await stampOf(path))
  const { hash } = await workshop.results.keep(key, async () => ({ hash: await checksumOf(path) }))
  if (hash !== source.hash) throw changedError(source)
  return path
}
