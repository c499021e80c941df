/** A process that renders segments of one clip, one after another. */
import { Runtime } from '../../nn/runtime'
import { channelTo } from '../channel'
import type { CrewEvents, Hand } from './crew'
import type { Render } from './render'
import { runUnit } from './unit'

let work: { render: Render; runtime: Runtime }

const crew = channelTo<CrewEvents, Hand>(process, {
  begin: (render, device) => void (work = { render, runtime: new Runtime(device) }),
  render: (unit) =>
    runUnit(work.render, unit, work.runtime, {
      progress: ({ done }) => void crew.progress.asEvent(done),
      note: (note) => void crew.note.asEvent(note),
    }),
})
process.on('disconnect', () => process.exit())
