/** Brings a job's inputs into the store: each once, named by its content, unless it lies there already. */
import { createWriteStream, existsSync } from 'node:fs'
import { mkdir, stat } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { z } from 'zod'
import { reasonFor } from '../../../shared/errors'
import type { Observer } from '../../../shared/job'
import { hashOfFiles, piecesOf } from '../../media/checksum'
import { cannotRead } from '../../media/files'
import { ALIAS, type Aliases } from './aliases'
import { shelfOf } from './jobs'
import type { FileSchema } from './orders'
import { makeWhole, nameIn, pathIn, type Store } from './store'

export class Inputs {
  /** The store's name for each file of the sender's that `moved` has met. */
  private readonly names = new Map<string, string>()

  constructor(
    private readonly store: Store,
    private readonly job: string,
    private readonly observer: Observer,
  ) {}

  /** Returns the store's name for it. A folder's files are named one by one, so an empty one stands for it. */
  async bring(path: string): Promise<string> {
    const refuse = (error: unknown): never => {
      this.observer.signal?.throwIfAborted()
      throw cannotRead(path, error)
    }
    const own = await nameIn(this.store, path).catch(refuse)
    if (own !== undefined) return own
    const [isFolder, shelf] = [(await stat(path)).isDirectory(), shelfOf(this.job, 'inputs')]
    // Some readers go by the extension.
    const [extension = ''] = /^\.\w{1,8}$/.exec(extname(path)) ?? []
    const file = isFolder ? 'folder' : (await hashOfFiles([path], this.observer).catch(refuse)) + extension
    const copy = join(pathIn(this.store, shelf), file)
    const make = (to: string): Promise<void> =>
      isFolder ? mkdir(to) : pipeline(piecesOf(path, this.observer), createWriteStream(to))
    if (!existsSync(copy))
      await makeWhole(copy, make).catch((cause: unknown) => {
        throw new Error(`Cannot copy ${path} to the store: ${reasonFor(cause)}.`, { cause })
      })
    return `${shelf}/${file}`
  }

  /** `value` as its schema takes it, with its files brought in and named as the store does. */
  async moved<Value>(schemaOf: (file: FileSchema) => z.ZodType<Value>, value: unknown): Promise<Value> {
    // In two passes, since a parse that waited would open a folder's thousands of frames at once.
    const paths = new Set<string>()
    schemaOf(z.string().refine((path) => paths.add(path))).parse(value)
    for (const path of paths) if (!this.names.has(path)) this.names.set(path, await this.bring(path))
    return schemaOf(z.string().transform((path) => this.names.get(path) as string)).parse(value)
  }

  aliases(): Aliases {
    return Array.from(this.names, ([path, name]) => [ALIAS.file(name), path] as const)
  }
}
