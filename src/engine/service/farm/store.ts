/** The shared folder. Machines know its files by names that hold wherever it is mounted, and that cannot lead out of it. */
import { randomBytes, randomUUID } from 'node:crypto'
import { existsSync, realpathSync } from 'node:fs'
import { mkdir, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join, relative, sep } from 'node:path'
import { z } from 'zod'
import { InputError, reasonFor } from '../../../shared/errors'

export interface Store {
  /** With no link in it. */
  root: string
  /** The same on every machine that has this folder. */
  id: string
}

/** All that the farm writes is in this folder of the store. */
export const HOME = 'impasto-farm'

export const newId = (): string => randomBytes(4).toString('hex')
export const Id = z.string().regex(/^[0-9a-f]{8}$/)

/** Makes a file or a folder under a name that no other machine will pick, and gives it its own when it is whole. */
export async function makeWhole(path: string, make: (unfinished: string) => Promise<unknown>): Promise<void> {
  const unfinished = join(dirname(path), `unfinished-${randomUUID()}`)
  try {
    await make(unfinished)
    await rename(unfinished, path)
  } catch (error) {
    await rm(unfinished, { recursive: true, force: true })
    // Another process may have been quicker.
    if (!existsSync(path)) throw error
  }
}

/** The folder must exist: one that does not is most likely a share that is not mounted. */
export async function openStore(folder: string): Promise<Store> {
  try {
    const root = await realpath(folder)
    if (!existsSync(join(root, HOME)))
      await makeWhole(join(root, HOME), (home) => mkdir(home).then(() => writeFile(join(home, 'id'), newId())))
    return { root, id: Id.parse(await readFile(pathIn({ root }, `${HOME}/id`), 'utf8')) }
  } catch (error) {
    const reason = error instanceof z.ZodError ? `its ${HOME} folder is damaged` : reasonFor(error)
    throw new InputError(`Cannot use ${folder} as the store: ${reason}.`)
  }
}

/** One file's name, with nothing in it that any system would take for a path. */
export const plain = (file: string): string => file.replace(/^[. ]*$|[/\\:\0]/g, '_')
export const isPlain = (file: string): boolean => plain(file) === file

/** Where this machine has an existing file or folder of the store. Senders resolve links, so none is followed. */
export function pathIn({ root }: Pick<Store, 'root'>, name: string): string {
  const path = join(root, name)
  if (name.split('/').every(isPlain) && realpathSync(path) === path) return path
  throw new InputError(`${JSON.stringify(name)} is not a file of the store's own, so it is refused.`)
}

/** The store's name for an existing file or folder, if it lies there. */
export async function nameIn({ root }: Pick<Store, 'root'>, path: string): Promise<string | undefined> {
  const name = relative(root, await realpath(path)).replaceAll(sep, '/')
  return name.split('/').every(isPlain) ? name : undefined
}

export const readJson = async (store: Store, name: string): Promise<unknown> =>
  JSON.parse(await readFile(pathIn(store, name), 'utf8'))

export const writeJson = (store: Store, folder: string, file: string, value: unknown): Promise<void> =>
  makeWhole(join(pathIn(store, folder), file), (path) => writeFile(path, JSON.stringify(value)))
