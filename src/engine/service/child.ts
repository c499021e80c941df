/** A process that computes for this one. */
import { fork, type ForkOptions } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import type { BirpcReturn } from 'birpc'
import { channelTo } from './channel'

export interface Child<Remote extends object, Local extends object> {
  calls: BirpcReturn<Remote, Local>
  /** Absent if it could not start. */
  pid?: number
  /** Ends it at once. Resolves when it has gone. */
  kill(): Promise<void>
}

/** `program` is one of the build's entries. If it dies, its calls fail with the message `lost`, and the studio makes them again. */
export function startChild<Remote extends object, Local extends object>(
  program: string,
  local: Local,
  lost: string,
  options?: ForkOptions,
): Child<Remote, Local> {
  const path = fileURLToPath(new URL(/* @vite-ignore */ program, import.meta.url))
  const child = fork(path, { ...options, serialization: 'advanced' })
  const calls = channelTo<Remote, Local>(child, local)
  const gone = new Promise((resolve) => child.on('error', resolve).on('exit', resolve)).then(() =>
    calls.$close(Object.assign(new Error(lost), { name: 'Interrupted' })),
  )
  return {
    calls,
    pid: child.pid,
    kill() {
      child.kill('SIGKILL')
      return gone
    },
  }
}
