/** Runs programs on the chosen device: keeps their sessions, and moves to the CPU if the device fails. */
import { messageOf } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import type { DeviceName } from '../../shared/parameters'
import type { Layers } from './convnet'
import { chooseDevice, type Device } from './devices'
import type { Tensor } from './graph'
import { openSession, type Feeds, type Results, type Session } from './session'

/** A graph that can be built for any device. Its inputs and outputs are the same on all of them. */
export interface Program<Name extends string> {
  /** Programs with one key build one graph. */
  key: string
  /** Set if its convolutions are in float32 on every device, and so always gain from being rewritten. */
  rewrite?: true
  build(layers: Layers, observer: Observer): Promise<Record<Name, Tensor>>
}

/** Each session holds its weights and the memory of its largest run. */
const SESSIONS_KEPT = 8

export class Runtime {
  private chosen?: Promise<Device>
  private readonly sessions = new Map<string, Session>()

  constructor(
    private readonly wanted: DeviceName = 'auto',
    private readonly open: typeof openSession = openSession,
  ) {}

  device(): Promise<Device> {
    return (this.chosen ??= chooseDevice(this.wanted))
  }

  run<Name extends string>(program: Program<Name>, feeds: Feeds, observer: Observer = {}): Promise<Results<Name>> {
    return this.withSession(program, (session) => session.run(feeds), observer)
  }

  /** Opens a program's session ahead of its first run, for when there is something else to wait for. */
  load(program: Program<string>, observer: Observer = {}): Promise<void> {
    return this.withSession(program, () => Promise.resolve(), observer)
  }

  private async withSession<Name extends string, Result>(
    program: Program<Name>,
    use: (session: Session) => Promise<Result>,
    observer: Observer,
  ): Promise<Result> {
    observer.signal?.throwIfAborted()
    const device = await this.device()
    const { key } = program
    // Built outside the `try`: a model that cannot be had is no fault of the device.
    const kept = this.sessions.get(key)
    const outputs = kept ? undefined : await program.build(device.layers, observer)
    try {
      const session =
        kept ??
        (await this.open(outputs as Record<Name, Tensor>, { ...device, rewrite: program.rewrite ?? device.rewrite }))
      this.sessions.delete(key)
      this.sessions.set(key, session)
      await this.release(SESSIONS_KEPT)
      return await use(session)
    } catch (error) {
      if (device.provider === 'cpu') throw error
      observer.note?.(
        `${device.name} failed, so the work goes on on the CPU (${messageOf(error).split('\n')[0].slice(0, 160)})`,
      )
      this.chosen = chooseDevice('cpu')
      await this.release().catch(() => this.sessions.clear())
      return this.withSession(program, use, observer)
    }
  }

  /** Frees all but the `keep` most recently used sessions. */
  async release(keep = 0): Promise<void> {
    for (const [key, session] of this.sessions) {
      if (this.sessions.size <= keep) return
      this.sessions.delete(key)
      await session.release()
    }
  }
}
