/** SHA-256, in hexadecimal: of bytes at hand, and of files that may be too large to hold. */
import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import type { Observer } from '../../shared/job'

const PIECE_BYTES = 2 ** 20

export const hashOf = (contents: Uint8Array | string): string => createHash('sha256').update(contents).digest('hex')

/** A clip may be large, so a cancellation is looked for all through it. */
export async function* piecesOf(path: string, { signal }: Observer = {}): AsyncGenerator<Buffer> {
  for await (const piece of createReadStream(path, { highWaterMark: PIECE_BYTES })) {
    signal?.throwIfAborted()
    yield piece
  }
}

/** Of their contents, one after another. */
export async function hashOfFiles(paths: readonly string[], observer?: Observer): Promise<string> {
  const hash = createHash('sha256')
  for (const path of paths) for await (const piece of piecesOf(path, observer)) hash.update(piece)
  return hash.digest('hex')
}
