/** Shares a render's segments among processes, since most of a frame's work runs on one core. */
import { fork } from 'node:child_process'
import { availableParallelism, totalmem } from 'node:os'
import { fileURLToPath } from 'node:url'
import type { Observer } from '../../../shared/job'
import type { DeviceName } from '../../../shared/parameters'
import { areaOf, clamp, type Size } from '../../imaging/image'
import { unlessCancelled } from '../../media/cancellation'
import { channelTo } from '../channel'
import type { Render, Unit } from './render'

export interface Hand {
  begin(render: Render, device: DeviceName): void
  render(unit: Unit): Promise<void>
}

export interface CrewEvents {
  /** One more frame. */
  rendered(): void
  note(note: string): void
}

/** Of one process and its ffmpegs. Together they keep to a quarter of the computer's memory. */
const BYTES = { fixed: 200e6, eachPixel: 330 }

export const handsFor = (size: Size): number =>
  clamp(Math.floor(totalmem() / 4 / (BYTES.fixed + BYTES.eachPixel * areaOf(size))), 1, availableParallelism())

/** Units are begun in order. The first failure ends them all. */
export async function runUnits(
  render: Render,
  units: readonly Unit[],
  device: DeviceName,
  events: CrewEvents,
  observer: Observer,
): Promise<void> {
  const program = fileURLToPath(new URL(/* @vite-ignore */ './video-hand.cjs', import.meta.url))
  const children = units.slice(0, handsFor(render.size)).map(() => fork(program, { serialization: 'advanced' }))
  const waiting = units.values()
  const working = children.map(async (child) => {
    const hand = channelTo<Hand, CrewEvents>(child, events)
    const lost = (): void =>
      hand.$close(new Error('The render stopped unexpectedly, perhaps for want of memory. Run it again to go on.'))
    child.on('error', lost).on('exit', lost)
    await hand.begin(render, device)
    for (const unit of waiting) await hand.render(unit)
  })
  try {
    await unlessCancelled(Promise.all(working), observer)
  } finally {
    for (const child of children) child.kill('SIGKILL')
  }
}
