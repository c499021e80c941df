/** The engine's process. It answers the window and hands all slow work to lanes, so that it always answers. */
import { createBirpc } from 'birpc'
import type { WebSocket } from 'ws'
import { REPLACED, type EngineCalls, type JobEvents } from '../../../shared/api'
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

function start(launch: Launch): Promise<number> {
  const [session, guard] = [new Session(launch.session), new Guard(keeper)]
  const files = fileCalls({ launch, session, guard, assets: new Assets(session.folder) })
  const dispatcher = new Dispatcher(launch, session.folder, guard)
  let current: WebSocket | undefined

  return serve(launch, (socket) => {
    // One window edits the session at a time.
    current?.close(REPLACED)
    current = socket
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
    socket.on('error', () => socket.terminate())
    socket.on('close', jobs.cancelAll)
  })
}

const keeper = channelTo<Keeper, EngineControl>(process, { start }, AS_TEXT)
process.on('disconnect', () => process.exit())
// Ctrl-C reaches the whole process group, and it is the supervisor's to answer.
process.on('SIGINT', () => {})
