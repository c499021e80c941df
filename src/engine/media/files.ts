/** Access to users' files: clear reasons when it fails, whole files or none, and never over an input. */
import { constants } from 'node:fs'
import { access, mkdir, readFile, stat } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { InputError, messageOf } from '../../shared/errors'

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of its path is not a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  ERR_FS_FILE_TOO_LARGE: 'it is larger than 2 GB',
}

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? ''
export const reasonFor = (error: unknown): string => REASONS[codeOf(error)] ?? messageOf(error)

export async function readInput(path: string): Promise<Buffer> {
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new InputError(`Cannot read ${path}: ${reasonFor(error)}.`)
  })
  if (bytes.length === 0) throw new InputError(`Cannot read ${path}: the file is empty.`)
  return bytes
}

/** The same for every name and link by which a file is known. Undefined if there is no such file. */
async function identityOf(path: string): Promise<string | undefined> {
  const found = await stat(path, { bigint: true }).catch(() => undefined)
  return found && (found.ino ? `${found.dev}:${found.ino}` : resolve(path))
}

async function checkWritable(path: string, folder = dirname(path)): Promise<void> {
  try {
    await access(`${folder}/`, constants.W_OK)
  } catch (error) {
    if (codeOf(error) === 'ENOENT' && dirname(folder) !== folder) return checkWritable(path, dirname(folder))
    throw new InputError(`Cannot write ${path}: ${reasonFor(error)}.`)
  }
}

/** Undefined stands for an optional file that was not asked for. */
type Paths = readonly (string | undefined)[]

const given = (paths: Paths): string[] => paths.filter((path) => path !== undefined)

/** Refuses, before any work is done, outputs that would destroy something or that cannot be written. */
export async function checkOutputs(outputs: Paths, inputs: Paths, overwrite: boolean): Promise<void> {
  const protectedFiles = new Set(await Promise.all(given(inputs).map(identityOf)))
  const claimed = new Set<string>()
  for (const path of given(outputs)) {
    // Most desktops' disks ignore case.
    const name = resolve(path).normalize().toLowerCase()
    if (claimed.has(name))
      throw new InputError(`Two results would both be written to ${path}. Rename one of the photos.`)
    claimed.add(name)
    await checkWritable(path)
    const identity = await identityOf(path)
    if (!identity) continue
    if (protectedFiles.has(identity))
      throw new InputError(`${path} is also an input. Choose another name for the result.`)
    if (!(await stat(path)).isFile()) throw new InputError(`Cannot write ${path}: it is not a file.`)
    if (!overwrite) throw new InputError(`${path} already exists. Choose another name, or pass --force to replace it.`)
  }
}

/** Without `fsync` it is quicker, and as safe against all but a loss of power. */
export async function writeOutput(path: string, contents: Buffer | string, fsync = true): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true })
    await writeFileAtomic(path, contents, { fsync })
  } catch (error) {
    throw new Error(`Cannot write ${path}: ${reasonFor(error)}.`, { cause: error })
  }
}
