/** The user's cache folder. Everything in it can be made or fetched again. */
import { mkdir } from 'node:fs/promises'
import { dirname } from 'node:path'
import envPaths from 'env-paths'
import writeFileAtomic from 'write-file-atomic'

export function cacheFolder(): string {
  return process.env.IMPASTO_CACHE || envPaths('impasto', { suffix: '' }).cache
}

export async function writeCached(path: string, contents: string | Buffer): Promise<void> {
  await mkdir(dirname(path), { recursive: true })
  await writeFileAtomic(path, contents)
}
