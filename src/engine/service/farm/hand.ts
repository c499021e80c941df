/** A worker computes in a child, since a network's pass would block the thread that keeps its locks. */
import type { DeviceName } from '../../../shared/parameters'
import { limitedTo } from '../../nn/threads'
import { startChild, type Child } from '../child'
import type { Message } from './messages'
import type { Store } from './store'

export interface HandCalls {
  perform(store: Store, message: Message, device: DeviceName): Promise<void>
}

export interface HandEvents {
  /** The work goes on, and this share of it is done, if that is known. */
  alive(done?: number): void
}

export interface HandSettings {
  threads: number
  device: DeviceName
  stallTime: number
}

/** A child keeps its networks loaded from unit to unit, and gives its memory back after this long with none. */
const IDLE_SECONDS = 60
const LOST = 'Its process stopped unexpectedly, perhaps for want of memory.'

export class Hand {
  /** The share of its unit that is done. */
  done = 0
  private child?: Child<HandCalls, HandEvents>
  private stall?: NodeJS.Timeout
  private idle?: NodeJS.Timeout

  constructor(
    private readonly store: Store,
    private readonly settings: HandSettings,
  ) {}

  /** If it fails, stalls or is stopped by the signal, the child has gone by the time that this rejects. */
  async perform(message: Message, signal: AbortSignal): Promise<void> {
    const { device, stallTime } = this.settings
    signal.throwIfAborted()
    clearTimeout(this.idle)
    this.done = 0
    if (!this.child || this.child.calls.$closed) this.child = this.start()
    const { calls } = this.child
    try {
      await new Promise((resolve, reject) => {
        this.stall = setTimeout(() => reject(new Error(`It made no progress for ${stallTime} s.`)), 1000 * stallTime)
        signal.addEventListener('abort', () => reject(new Error('It was stopped.')))
        calls.perform(this.store, message, device).then(resolve, reject)
      })
      this.idle = setTimeout(() => void this.rest(), 1000 * IDLE_SECONDS).unref()
    } catch (error) {
      await this.rest()
      throw error
    } finally {
      clearTimeout(this.stall)
      this.stall = undefined
    }
  }

  async rest(): Promise<void> {
    const { child } = this
    this.child = undefined
    await child?.kill()
  }

  private start(): Child<HandCalls, HandEvents> {
    const { threads } = this.settings
    const alive = (done = this.done): void => {
      this.done = done
      this.stall?.refresh()
    }
    return startChild<HandCalls, HandEvents>('./farm-hand.cjs', { alive }, LOST, {
      env: { ...process.env, ...limitedTo(threads), IMPASTO_QUEUE: undefined },
      execArgv: [`--v8-pool-size=${threads}`, ...(threads === 1 ? ['--single-threaded-gc'] : [])],
    })
  }
}
