/** Finds ffmpeg, runs it as a child, and turns its failures into words. */
import { spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { createInterface } from 'node:readline'
import type { Readable, Writable } from 'node:stream'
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
  createInterface(child.stderr).on('line', (line) => {
    const [, error] = /\[(?:error|fatal)\] (.*)/.exec(line) ?? []
    if (error && errors.length < KEPT_ERRORS) errors.push(error.trim())
    onLine?.(line)
  })
  // A closed pipe means that it has failed, and that is reported by `ended`.
  child.stdin.on('error', () => {})
  const stop = (): void => void child.kill('SIGKILL')
  const closed = new Promise<object>((done, fail) => {
    const missing = `Clips need ffmpeg, and ${ffmpegPath()} cannot be run. Install ffmpeg 5.1 or later, or set FFMPEG_BIN to it.`
    child.on('error', (cause) => fail(new Error(missing, { cause })))
    child.on('close', (code) => {
      // Version 5 ends well even if the end of a file could not be written.
      if (errors.some((error) => error.includes('No space left'))) fail(new FfmpegFailure('the disk is full'))
      else if (code === 0) done(child)
      else fail(new FfmpegFailure(errors.join('; ') || 'ffmpeg was stopped'))
    })
  })
  const ended = unlessCancelled(closed, observer).then(() => {})
  ended.catch(stop)
  return { input: child.stdin, output: child.stdout, ended, stop }
}
