/** Fetches a range of a file's bytes, resuming where an earlier attempt stopped. */
import { constants } from 'node:fs'
import { mkdir, open, type FileHandle } from 'node:fs/promises'
import { dirname } from 'node:path'

export interface Range {
  start: number
  end: number
}

const ATTEMPTS = 3
const STALLED_MILLISECONDS = 60_000

async function openPartial(path: string): Promise<FileHandle> {
  await mkdir(dirname(path), { recursive: true })
  return open(path, constants.O_RDWR | constants.O_CREAT)
}

/**
 * What arrives is also kept in `partialPath`, while the disk takes it. Several processes may share that file without a
 * lock, since all of them write the same bytes at the same places, in order.
 */
export async function downloadRange(
  url: string,
  { start, end }: Range,
  partialPath: string,
  onBytes: (count: number) => void,
): Promise<Buffer> {
  const bytes = Buffer.alloc(end - start)
  await using partial = await openPartial(partialPath).catch(() => undefined)
  let have = (await partial?.read(bytes, 0, bytes.length, 0))?.bytesRead ?? 0
  let kept = have
  for (let failures = 0; have < bytes.length;) {
    const before = have
    try {
      for await (const chunk of chunksOf(url, { start: start + have, end })) {
        bytes.set(chunk, have)
        // After a gap, the file could not be resumed from.
        if (kept === have)
          kept += (await partial?.write(chunk, 0, chunk.length, have).catch(() => undefined))?.bytesWritten ?? 0
        have += chunk.length
        onBytes(have)
      }
      if (have < bytes.length) throw new Error('the download was cut short')
    } catch (error) {
      onBytes(have) // Rethrows if the job was cancelled.
      if (have === before && ++failures === ATTEMPTS) throw error
    }
  }
  return bytes
}

async function* chunksOf(url: string, { start, end }: Range): AsyncGenerator<Uint8Array> {
  const abort = new AbortController()
  const watchdog = setTimeout(() => abort.abort(new Error('the server stopped answering')), STALLED_MILLISECONDS)
  try {
    const response = await fetch(url, { headers: { range: `bytes=${start}-${end - 1}` }, signal: abort.signal })
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`)
    // A mirror that ignores ranges sends the whole file.
    let at = response.status === 206 ? start : 0
    for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
      watchdog.refresh()
      yield chunk.subarray(Math.max(0, start - at), end - at)
      at += chunk.length
      if (at >= end) return
    }
  } finally {
    clearTimeout(watchdog)
    abort.abort()
  }
}
