/** A process that renders segments of one clip, one after another. */
import { Runtime } from '../../nn/runtime'
import { channelTo } from '../channel'
import type { CrewEvents, Hand } from './crew'
import { renderSegment, type Render } from './segment'

let work: { render: Render; runtime: Runtime }

const crew = channelTo<CrewEvents, Hand>(process, {
  begin: (render, device) => void (work = { render, runtime: new Runtime(device) }),
  render: (span) =>
    renderSegment(work.render, span, work.runtime, {
      progress: () => void crew.rendered.asEvent(),
      note: (note) => void crew.note.asEvent(note),
    }),
})
process.on('disconnect', () => process.exit())
