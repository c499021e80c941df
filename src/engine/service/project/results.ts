/** Slow results, under a hash of all that they depend on: in memory, and on disk for other processes and other days. */
import { existsSync } from 'node:fs'
import { readdir, readFile, rm, stat, utimes } from 'node:fs/promises'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { LRUCache } from 'lru-cache'
import { writeOutput } from '../../media/files'
import { hashOf } from './assets'

export const keyOf = (...parts: unknown[]): string => hashOf(JSON.stringify(parts)).slice(0, 32)

const DISK_BYTES = 2e9

function bytesIn(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength
  return value && typeof value === 'object'
    ? Object.values(value).reduce((sum: number, part) => sum + bytesIn(part), 1)
    : 1
}

/** Removes the least recently used files until the rest fit in `room` bytes. */
export async function pruneFolder(folder: string, room: number): Promise<void> {
  const paths = (await readdir(folder).catch(() => [])).map((name) => join(folder, name))
  const files = await Promise.all(paths.map(async (path) => ({ path, found: await stat(path).catch(() => undefined) })))
  for (const { path, found } of files.sort((a, b) => (b.found?.atimeMs ?? 0) - (a.found?.atimeMs ?? 0))) {
    if ((room -= found?.size ?? 0) < 0) await rm(path, { force: true })
  }
}

export class Results {
  private readonly memory: LRUCache<string, object>

  /** `disk.edition` tells apart results that another build or device would compute differently. */
  constructor(
    memoryBytes: number,
    private readonly disk?: { folder: string; edition: string },
  ) {
    // However large a photo is, it is kept, and leaves some room for what is made from it.
    const sizeCalculation = (result: object): number => Math.min(bytesIn(result), Math.ceil(0.6 * memoryBytes))
    this.memory = new LRUCache({ maxSize: memoryBytes, sizeCalculation })
  }

  /** For what is quick enough to make again in each process. The result is shared, and may not be changed. */
  async remember<Result extends object>(key: string, make: () => Promise<Result>): Promise<Result> {
    const result = (this.memory.get(key) as Result | undefined) ?? (await make())
    this.memory.set(key, result)
    return result
  }

  has(key: string): boolean {
    const path = this.pathOf(key)
    return this.memory.has(key) || (path !== undefined && existsSync(path))
  }

  keep<Result extends object>(key: string, make: () => Promise<Result>): Promise<Result> {
    const path = this.pathOf(key)
    if (path === undefined) return this.remember(key, make)
    return this.remember(key, async () => {
      try {
        await utimes(path, new Date(), new Date())
        return deserialize(await readFile(path)) as Result
      } catch {
        const result = await make()
        await writeOutput(path, serialize(result), false)
        return result
      }
    })
  }

  async prune(): Promise<void> {
    if (this.disk) await pruneFolder(this.disk.folder, DISK_BYTES)
  }

  private pathOf(key: string): string | undefined {
    return this.disk && join(this.disk.folder, keyOf(this.disk.edition, key))
  }
}
