/** A process that runs a worker's units, one after another. */
import { Runtime } from '../../nn/runtime'
import { openSession } from '../../nn/session'
import { channelTo } from '../channel'
import type { HandCalls, HandEvents } from './hand'
import { perform } from './perform'

/** Some work reports no progress for a long time, but each pass of a network shows that it goes on. */
const openWatched: typeof openSession = async (outputs, backend) => {
  const session = await openSession(outputs, backend)
  return { ...session, run: (feeds) => session.run(feeds).finally(() => void worker.alive.asEvent()) }
}

let runtime: Runtime | undefined

const worker = channelTo<HandEvents, HandCalls>(process, {
  perform: (store, message, device): Promise<void> =>
    perform(store, message, (runtime ??= new Runtime(device, openWatched)), ({ done }) => {
      void worker.alive.asEvent(done)
    }),
})
process.on('disconnect', () => process.exit())
