/** The window's one line to the engine. A call that the engine dies under is made again when it is back. */
import { createBirpc, type BirpcReturn } from 'birpc'
import { ref } from 'vue'
import {
  REDIAL,
  REPLACED,
  type EngineCalls,
  type FileCalls,
  type JobEvents,
  type Jobs,
  type Report,
} from '../../shared/api'
import { WIRE } from '../../shared/wire'

type Line = BirpcReturn<EngineCalls, JobEvents>

export const lineState = ref<'opening' | 'open' | 'lost' | 'replaced'>('opening')

const REDIAL_MILLISECONDS = 250
const MOST_ATTEMPTS = 3
const listeners = new Map<string, ((report: Report) => void) | undefined>()

/** Wrapped, since a promise would take the line's `then` for a remote call. */
function dial(ending = ''): Promise<{ line: Line }> {
  return new Promise((resolve) => {
    const socket = new WebSocket(`ws://${location.host}${location.pathname}${ending}`)
    socket.binaryType = 'arraybuffer'
    const line = createBirpc<EngineCalls, JobEvents>(
      { report: (ticket, report) => listeners.get(ticket)?.(report) },
      {
        ...WIRE,
        post: (message: Uint8Array<ArrayBuffer>) => socket.send(message),
        on: (listener) => socket.addEventListener('message', ({ data }) => listener(data)),
      },
    )
    socket.addEventListener('open', () => {
      lineState.value = 'open'
      resolve({ line })
    })
    socket.addEventListener('close', ({ code }) => {
      lineState.value = code === REPLACED ? 'replaced' : 'lost'
      current = new Promise((next) => code !== REPLACED && setTimeout(() => next(dial(REDIAL)), REDIAL_MILLISECONDS))
      resolve(current)
      line.$close(
        Object.assign(new Error('The engine stopped while it was doing this. Try again.'), { name: 'Interrupted' }),
      )
    })
  })
}

let current = dial()

async function call<Result>(make: (line: Line) => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await make((await current).line)
    } catch (error) {
      if ((error as Error).name !== 'Interrupted' || attempt === MOST_ATTEMPTS) throw error
    }
  }
}

export const engine = new Proxy({} as FileCalls, {
  get:
    (_, method: string) =>
    (...args: unknown[]) =>
      call((line) => line.$callRaw({ method, args })),
})

export interface Watcher {
  signal?: AbortSignal
  /** Asks a job that can end early, with what it has, to do so. */
  enough?: AbortSignal
  onReport?: (report: Report) => void
}

export function runJob<Name extends keyof Jobs>(
  { signal, enough, onReport }: Watcher,
  name: Name,
  ...args: Parameters<Jobs[Name]>
): ReturnType<Jobs[Name]> {
  return call(async (line) => {
    signal?.throwIfAborted()
    const ticket = crypto.randomUUID()
    const cancel = (): void => {
      listeners.delete(ticket)
      line.cancel(ticket).catch(() => {})
    }
    const finish = (): void => void line.finish(ticket).catch(() => {})
    listeners.set(ticket, onReport)
    enough?.addEventListener('abort', finish)
    signal?.addEventListener('abort', cancel)
    return line.$callRaw({ method: 'run', args: [ticket, name, ...args] }).finally(() => {
      listeners.delete(ticket)
      signal?.removeEventListener('abort', cancel)
      enough?.removeEventListener('abort', finish)
    })
  }) as ReturnType<Jobs[Name]>
}
