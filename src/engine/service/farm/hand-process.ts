/** A process that runs a worker's units, one after another. */
import { Runtime } from '../../nn/runtime'
import { channelTo } from '../channel'
import type { HandCalls, HandEvents } from './hand'
import { perform } from './perform'

let runtime: Runtime | undefined

const worker = channelTo<HandEvents, HandCalls>(process, {
  perform: (store, message, device): Promise<void> =>
    perform(store, message, (runtime ??= new Runtime(device)), ({ done }) => void worker.alive.asEvent(done)),
})
process.on('disconnect', () => process.exit())

/** A process that only waits, for an ffmpeg or a disk that has hung, uses far less of a core than this. */
const BUSY = { share: 0.05, milliseconds: 500 }

// Painting a key reports no progress, so computing counts as a sign of life. A thread that is stuck never gets here.
let used = process.cpuUsage()
setInterval(() => {
  const { user, system } = process.cpuUsage(used)
  used = process.cpuUsage()
  if ((user + system) / 1000 > BUSY.share * BUSY.milliseconds) void worker.alive.asEvent()
}, BUSY.milliseconds)
