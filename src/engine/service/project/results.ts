/** Slow results, under a hash of all that they depend on: in memory, and on disk for other processes and other days. */
import { existsSync } from 'node:fs'
import { utimes } from 'node:fs/promises'
import { join } from 'node:path'
import { LRUCache } from 'lru-cache'
import { hashOf } from '../../media/checksum'
import { pruneFolder, readSealed, writeSealed } from '../../nn/cache'

export const keyOf = (...parts: unknown[]): string => hashOf(JSON.stringify(parts)).slice(0, 32)

const DISK_BYTES = 2e9
/** A process prunes the folder whenever it has added this much. */
const SLACK_BYTES = 50e6
/** However small they are. */
const MOST_REMEMBERED = 1000

function bytesIn(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength
  return value && typeof value === 'object'
    ? Object.values(value).reduce((sum: number, part) => sum + bytesIn(part), 1)
    : 1
}

export interface Disk {
  folder: string
  /** Stands in for a `folder` that is full or read-only. */
  spare?: string
  /** Tells apart results that another build or device would compute differently. */
  edition: string
  /** Hears why a result could be kept in neither. */
  refused?: (error: unknown) => void
}

export class Results {
  private readonly memory: LRUCache<string, object>
  private added = 0

  constructor(
    memoryBytes: number,
    private readonly disk?: Disk,
  ) {
    // However large a photo is, it is kept, and leaves some room for what is made from it.
    const sizeCalculation = (result: object): number => Math.min(bytesIn(result), Math.ceil(0.6 * memoryBytes))
    this.memory = new LRUCache({ max: MOST_REMEMBERED, maxSize: memoryBytes, sizeCalculation })
  }

  /** For what is quick enough to make again in each process. The result is shared, and may not be changed. */
  async remember<Result extends object>(key: string, make: () => Promise<Result>): Promise<Result> {
    const result = (this.memory.get(key) as Result | undefined) ?? (await make())
    this.memory.set(key, result)
    return result
  }

  has(key: string): boolean {
    return this.memory.has(key) || this.pathsOf(key).some((path) => existsSync(path))
  }

  /** A damaged result is made again, and one that the disk refuses is still returned. */
  keep<Result extends object>(key: string, make: () => Promise<Result>): Promise<Result> {
    return this.remember(key, async () => {
      for (const path of this.pathsOf(key)) {
        const kept = await readSealed<Result>(path)
        if (!kept) continue
        await utimes(path, new Date(), new Date()).catch(() => {})
        return kept
      }
      const result = await make()
      await this.store(this.pathsOf(key), result)
      return result
    })
  }

  async prune(): Promise<void> {
    this.added = 0
    for (const folder of this.folders()) await pruneFolder(folder, DISK_BYTES)
  }

  private async store([path, ...others]: string[], result: object): Promise<void> {
    if (!path) return
    try {
      const bytes = await writeSealed(path, result, false)
      if ((this.added += bytes) > SLACK_BYTES) await this.prune()
    } catch (error) {
      await (others.length > 0 ? this.store(others, result) : this.disk?.refused?.(error))
    }
  }

  private folders(): string[] {
    return [this.disk?.folder, this.disk?.spare].filter((folder) => folder !== undefined)
  }

  private pathsOf(key: string): string[] {
    return this.folders().map((folder) => join(folder, keyOf(this.disk?.edition, key)))
  }
}
