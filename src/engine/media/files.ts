/** Access to users' files: clear reasons when it fails, whole files or none, and never over an input. */
import { constants } from 'node:fs'
import { access, readFile, stat } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { InputError, reasonFor, WriteError } from '../../shared/errors'
import { checkFolder, writeWhole } from '../nn/unfinished'

export const DAMAGED = 'the file is cut short or damaged'

/** `why` is the end of a sentence, or an error of the system's. */
export const cannotRead = (name: string, why: unknown, cause: unknown = why): InputError =>
  why instanceof InputError ? why : new InputError(`Cannot read ${name}: ${reasonFor(why)}.`, { cause })

export async function readInput(path: string): Promise<Buffer> {
  const bytes = await readFile(path).catch((error: unknown) => {
    throw cannotRead(path, error)
  })
  if (bytes.length === 0) throw cannotRead(path, 'the file is empty')
  return bytes
}

/** The same for every name and link by which a file is known. Undefined if there is no such file. */
async function identityOf(path: string): Promise<string | undefined> {
  const found = await stat(path, { bigint: true }).catch(() => undefined)
  return found && (found.ino ? `${found.dev}:${found.ino}` : resolve(path))
}

/** An output that is refused because of where it is to go. */
export class Unwritable extends InputError {}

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
    await checkFolder(dirname(path)).catch((error: unknown) => {
      throw new Unwritable(`Cannot write ${path}: ${reasonFor(error)}.`)
    })
    const identity = await identityOf(path)
    if (!identity) continue
    if (protectedFiles.has(identity))
      throw new InputError(`${path} is also an input. Choose another name for the result.`)
    if (!(await stat(path)).isFile()) throw new InputError(`Cannot write ${path}: it is not a file.`)
    if (!overwrite) throw new InputError(`${path} already exists. Choose another name, or pass --force to replace it.`)
    // Renaming would replace a read-only file without a word.
    await access(path, constants.W_OK).catch(() => {
      throw new Unwritable(`Cannot write ${path}: the file is read-only. Choose another name.`)
    })
  }
}

export async function writeOutput(path: string, contents: Buffer | string, flush = true): Promise<void> {
  await writeWhole(path, contents, { flush }).catch((error: unknown) => {
    throw new WriteError(path, error)
  })
}
