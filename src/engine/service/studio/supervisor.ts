/** Starts the engine in a process of its own, and starts it again at the same address whenever it dies. */
import { spawn, type ChildProcess } from 'node:child_process'
import { randomBytes, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { join } from 'node:path'
import type { DeviceName } from '../../../shared/parameters'
import { AS_TEXT, channelTo } from '../channel'
import { createKeeper, type Keeper } from './grants'
import { Session } from './sessions'

export interface StudioOptions {
  /** The Node to run the engine in, and the folder of the build. */
  node: string
  dist: string
  /** Whether the page brings its own file dialogs. */
  inBrowser: boolean
  device: DeviceName
  /** A project to open. */
  opening?: string
}

export interface Launch extends StudioOptions {
  token: string
  /** Stands in for the token once, so that the token is on no command line. */
  pass?: string
  port: number
  session: string
}

export interface EngineControl {
  /** Returns the port. */
  start(launch: Launch): Promise<number>
}

export interface Studio {
  address: string
  /** An address that leads to the studio once. */
  invitation: string
  grant: Keeper['grant']
  /** Rejects if the engine cannot be kept running. */
  failure: Promise<never>
  stop(): Promise<void>
}

const MOST_DEATHS = { count: 5, withinMilliseconds: 30_000 }

const secret = (): string => randomBytes(24).toString('base64url')

export async function superviseStudio(options: StudioOptions): Promise<Studio> {
  const [keeper, session, token, pass] = [createKeeper(), new Session(randomUUID()), secret(), secret()]
  await session.claim()
  if (options.opening) keeper.grant('read', [options.opening])
  let engine: ChildProcess
  let stopped = false

  const start = (launch: Launch): Promise<number> => {
    engine = spawn(options.node, [join(options.dist, 'studio-engine.cjs')], {
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
      windowsHide: true,
    })
    const control = channelTo<EngineControl, Keeper>(engine, keeper, AS_TEXT)
    engine.on('error', (error) => control.$close(error))
    engine.on('exit', () => control.$close(new Error('The engine stopped while it was starting.')))
    return control.start(launch)
  }
  const stop = async (): Promise<void> => {
    stopped = true
    if (engine.pid && engine.kill()) await once(engine, 'exit')
    await session.release()
  }
  const launch = { ...options, token, session: session.id }
  const port = await start({ ...launch, pass, port: 0 }).catch((error: Error) =>
    stop().then(() => Promise.reject(error)),
  )

  const keepRunning = async (): Promise<never> => {
    for (const deaths: number[] = []; ;) {
      await once(engine, 'exit')
      if (stopped) return new Promise(() => {})
      deaths.unshift(performance.now())
      if (deaths[0] - deaths[MOST_DEATHS.count - 1] < MOST_DEATHS.withinMilliseconds)
        throw new Error('The engine keeps stopping. Unsaved work will be offered when Impasto next starts.')
      start({ ...launch, port }).catch(() => engine.kill())
    }
  }
  const failure = keepRunning()
  failure.catch(() => {})

  return {
    address: `http://127.0.0.1:${port}/${token}/`,
    invitation: `http://127.0.0.1:${port}/${pass}`,
    grant: (access, paths) => keeper.grant(access, paths),
    failure,
    stop,
  }
}
