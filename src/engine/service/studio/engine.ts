/** The engine's process. It answers the window and hands all slow work to lanes, so that it always answers. */
import { createBirpc } from 'birpc'
import type { WebSocket } from 'ws'
import { REDIAL, REPLACED, type EngineCalls, type JobEvents } from '../../../shared/api'
import { WIRE } from '../../../shared/wire'
import { Assets } from '../project/assets'
import { AS_TEXT, channelTo } from '../channel'
import { fileCalls } from './file-calls'
import type { Keeper } from './grants'
import { Guard } from './guard'
import { Dispatcher } from './dispatcher'
import { serve } from './server'
import { Session } from './sessions'
import type { EngineControl, Launch } from './supervisor'

const CUT_SHORT =
  'The last window closed while it was exporting or learning, which stopped that. Start it again: a clip or a look goes on from where it was.'

function start(launch: Launch): Promise<number> {
  const [session, guard] = [new Session(launch.session), new Guard(keeper)]
  const mishaps: string[] = []
  const files = fileCalls({ launch, session, guard, mishaps, assets: new Assets(session.folder) })
  const dispatcher = new Dispatcher(launch, session.folder, guard)
  let current: { socket: WebSocket; leave(): void } | undefined

  return serve(launch, (socket, { url }) => {
    socket.on('error', () => socket.terminate())
    // One window edits the session at a time. One that slept through a restart holds older work than the one in use.
    if (url?.endsWith(REDIAL) && current?.socket.readyState === socket.OPEN) return socket.close(REPLACED)
    current?.leave()
    const jobs = dispatcher.callsFor((ticket, report) => void window.report(ticket, report).catch(() => {}))
    const window = createBirpc<JobEvents, EngineCalls>(
      { ...files, ...jobs.calls },
      {
        ...WIRE,
        eventNames: ['report'],
        post: (message: Uint8Array) => socket.send(message),
        on: (listener) => socket.on('message', listener),
        onGeneralError: () => true,
      },
    )
    const leave = (): void => {
      // Nothing more is taken from it, or a late autosave could land on the next window's.
      socket.removeAllListeners('message').close(REPLACED)
      if (jobs.cancelAll()) mishaps.push(CUT_SHORT)
    }
    socket.on('close', leave)
    current = { socket, leave }
  })
}

const keeper = channelTo<Keeper, EngineControl>(process, { start }, AS_TEXT)
process.on('disconnect', () => process.exit())
// Ctrl-C reaches the whole process group, and it is the supervisor's to answer.
process.on('SIGINT', () => {})
