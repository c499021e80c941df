/** The user's cache folder. Everything in it can be made or fetched again. */
import type { Stats } from 'node:fs'
import { readdir, readFile, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { crc32 } from 'node:zlib'
import envPaths from 'env-paths'
import { writeWhole } from './unfinished'

export function cacheFolder(): string {
  return process.env.IMPASTO_CACHE || envPaths('impasto', { suffix: '' }).cache
}

export const writeCached = (path: string, contents: string | Buffer): Promise<void> => writeWhole(path, contents)

const SEAL_BYTES = 4

/** Keeps plain data under a checksum, since pixels or weights that were damaged would still read as numbers. Returns its size. */
export async function writeSealed(path: string, value: object, flush: boolean): Promise<number> {
  const [body, seal] = [serialize(value), Buffer.alloc(SEAL_BYTES)]
  seal.writeUInt32LE(crc32(body))
  await writeWhole(path, [body, seal], { flush })
  return body.length
}

/** Undefined if it is missing or damaged. */
export async function readSealed<Value>(path: string): Promise<Value | undefined> {
  try {
    const file = await readFile(path)
    const body = file.subarray(0, -SEAL_BYTES)
    return crc32(body) === file.readUInt32LE(body.length) ? (deserialize(body) as Value) : undefined
  } catch {
    return undefined
  }
}

/** Removes the least recently used files until the rest fit in `room` bytes. Those that are needed stay, and take no room. */
export async function pruneFolder(
  folder: string,
  room: number,
  isNeeded?: (path: string, found: Stats) => boolean,
): Promise<void> {
  const paths = (await readdir(folder).catch(() => [])).map((name) => join(folder, name))
  const files = await Promise.all(paths.map(async (path) => ({ path, found: await stat(path).catch(() => undefined) })))
  for (const { path, found } of files.sort((a, b) => (b.found?.atimeMs ?? 0) - (a.found?.atimeMs ?? 0))) {
    if (found && !isNeeded?.(path, found) && (room -= found.size) < 0) await rm(path).catch(() => {})
  }
}
