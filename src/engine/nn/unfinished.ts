/**
 * Files that are still being written, and scratch folders. Their names say which process made them, so the next one to
 * come by clears away what a killed one has left.
 */
import { createHash, randomBytes } from 'node:crypto'
import { constants, rmSync } from 'node:fs'
import { access, mkdir, open, readdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { hostname, tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onExit } from 'signal-exit'
import { codeOf } from '../../shared/errors'

/** A folder may be shared with other computers, whose processes cannot be seen from here. */
const PREFIX = `.impasto-${createHash('sha256').update(hostname()).digest('hex').slice(0, 8)}-`

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return codeOf(error) === 'EPERM'
  }
}

const swept = new Set<string>()

async function sweep(folder: string): Promise<void> {
  swept.add(folder)
  for (const name of await readdir(folder).catch(() => [])) {
    const pid = name.startsWith(PREFIX) && /^(\d+)-[0-9a-f]{12}$/.exec(name.slice(PREFIX.length))?.[1]
    if (pid && !isRunning(Number(pid))) await rm(join(folder, name), { recursive: true }).catch(() => {})
  }
}

async function unfinishedIn(folder: string): Promise<string> {
  if (!swept.has(folder)) await sweep(folder)
  return join(folder, `${PREFIX}${process.pid}-${randomBytes(6).toString('hex')}`)
}

/** Throws the system's reason if `folder`, or the nearest above it that exists, takes no files. */
export async function checkFolder(folder: string): Promise<void> {
  await access(`${folder}/`, constants.W_OK).catch((error: Error) =>
    codeOf(error) === 'ENOENT' && dirname(folder) !== folder ? checkFolder(dirname(folder)) : Promise.reject(error),
  )
}

/** On a read-only disk, Node would say only that there is no such folder. */
export async function makeFolder(folder: string, mode?: number): Promise<void> {
  await mkdir(folder, { recursive: true, mode }).catch((error: Error) =>
    checkFolder(folder).then(() => Promise.reject(error)),
  )
}

/** Waits until a file is on the disk itself. */
export async function flushFile(path: string): Promise<void> {
  await using file = await open(path, 'r+')
  await file.sync()
}

export interface Writing {
  /** Without it writing is quicker, and as safe against all but a loss of power. */
  flush?: boolean
  /** Without it, a file that is replaced hands on its own. */
  mode?: number
}

/**
 * The file takes its name only when it is whole. write-file-atomic cannot serve: it ignores a short write, and so puts
 * a cut file in the place of a good one when the disk fills.
 */
export async function writeWhole(
  path: string,
  contents: string | Uint8Array | Uint8Array[],
  { flush = true, mode }: Writing = {},
): Promise<void> {
  await makeFolder(dirname(path))
  const target = await realpath(path).catch(() => path)
  const [unfinished, replaced] = await Promise.all([unfinishedIn(dirname(target)), stat(target).catch(() => undefined)])
  const discard = (): void => rmSync(unfinished, { force: true })
  const forget = onExit(discard)
  try {
    const kept = mode ?? replaced?.mode
    {
      await using file = await open(unfinished, 'wx', kept)
      // Some disks have no modes.
      if (kept !== undefined) await file.chmod(kept).catch(() => {})
      await writeFile(file, contents)
      if (flush) await file.sync()
    }
    await rename(unfinished, target)
  } catch (error) {
    await rm(unfinished, { force: true }).catch(() => {})
    throw error
  } finally {
    forget()
  }
}

/** A private folder among the system's temporary files. It is cleared away some time after this process has ended. */
export async function scratchFolder(): Promise<string> {
  const folder = await unfinishedIn(tmpdir())
  await mkdir(folder, { mode: 0o700 })
  return folder
}

export async function withScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await scratchFolder()
  return work(folder).finally(() => rm(folder, { recursive: true }))
}
