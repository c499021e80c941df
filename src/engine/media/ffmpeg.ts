/** Finds ffmpeg, runs it as a child, and turns its failures into words. */
import { spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { createInterface } from 'node:readline'
import type { Readable, Writable } from 'node:stream'
import { reasonFor } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import { threadLimit } from '../nn/threads'
import { unlessCancelled } from './cancellation'

/** ffmpeg-static is optional, and may be there without its binary. */
function packaged(): string | undefined {
  try {
    const path = createRequire(import.meta.url)('ffmpeg-static') as string | null
    return path && existsSync(path) ? path : undefined
  } catch {
    return undefined
  }
}

export const ffmpegPath = (): string => process.env.FFMPEG_BIN || packaged() || 'ffmpeg'

/** A path that ffmpeg can take for nothing but a file: not for an option, nor a protocol. */
export const asFile = (path: string): string => `file:${resolve(path)}`

/** ffmpeg ran, and failed. The message is its own. */
export class FfmpegFailure extends Error {
  override name = 'FfmpegFailure'
}

export interface Running {
  input: Writable
  output: Readable
  /** Rejects if it cannot start, fails, or is stopped. */
  ended: Promise<void>
  stop(): void
}

const KEPT_ERRORS = 3
/** How ffmpeg words the faults of a disk. */
const DISK_FAULTS = Object.entries({
  ENOSPC: 'No space left on device',
  EDQUOT: 'quota exceeded',
  EFBIG: 'File too large',
  EROFS: 'Read-only file system',
})
/** What it exits with when it has caught a signal. */
const INTERRUPTED = 255
const STOPPED =
  'ffmpeg stopped unexpectedly, perhaps for want of memory. Try again: a render goes on from where it was.'

/** ffmpeg takes a limit for its filters, for each input, and for the output, which is the last argument. */
function withinThreads(args: string[], threads = threadLimit()): string[] {
  if (threads === undefined) return args
  const limited = (arg: string, at: number): string[] =>
    arg === '-i' || at === args.length - 1 ? ['-threads', `${threads}`, arg] : [arg]
  return ['-filter_threads', `${threads}`, '-filter_complex_threads', `${threads}`, ...args.flatMap(limited)]
}

/** `onLine` gets each line of the log, with its level in brackets. */
export function ffmpeg(
  args: readonly (string | number)[],
  observer: Observer,
  onLine?: (line: string) => void,
): Running {
  const quiet = ['-hide_banner', '-nostats', '-nostdin', '-loglevel', `repeat+level+${onLine ? 'info' : 'error'}`]
  const child = spawn(ffmpegPath(), [...quiet, ...withinThreads(args.map(String))], { windowsHide: true })
  const errors: string[] = []
  let diskFault: string | undefined
  createInterface(child.stderr).on('line', (line) => {
    const [, error] = /\[(?:error|fatal)\] (.*)/.exec(line) ?? []
    if (error && errors.length < KEPT_ERRORS) errors.push(error.trim())
    diskFault ??= DISK_FAULTS.find(([, words]) => error?.endsWith(words))?.[0]
    onLine?.(line)
  })
  // A closed pipe means that it has failed, and that is reported by `ended`.
  child.stdin.on('error', () => {})
  const stop = (): void => void child.kill('SIGKILL')
  const closed = new Promise<object>((done, fail) => {
    const missing = `Clips need ffmpeg, and ${ffmpegPath()} cannot be run. Install ffmpeg 5.1 or later, or set FFMPEG_BIN to it.`
    child.on('error', (cause) => fail(new Error(missing, { cause })))
    child.on('close', (code, signal) => {
      if (signal === 'SIGXFSZ') diskFault = 'EFBIG'
      // Version 5 ends well even if the end of a file could not be written.
      if (diskFault) fail(new FfmpegFailure(reasonFor({ code: diskFault })))
      else if (code === 0) done(child)
      else if (signal !== null || code === INTERRUPTED) fail(new Error(STOPPED))
      else fail(new FfmpegFailure(errors.join('; ') || `ffmpeg ended with code ${code}`))
    })
  })
  const ended = unlessCancelled(closed, observer).then(() => {})
  ended.catch(stop)
  return { input: child.stdin, output: child.stdout, ended, stop }
}
