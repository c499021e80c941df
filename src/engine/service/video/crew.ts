/** Shares a render's segments among processes, since most of a frame's work runs on one core. */
import { existsSync } from 'node:fs'
import { totalmem } from 'node:os'
import type { Observer } from '../../../shared/job'
import type { DeviceName } from '../../../shared/parameters'
import { areaOf, clamp, type Size } from '../../imaging/image'
import { unlessCancelled } from '../../media/cancellation'
import { usableCores } from '../../nn/threads'
import { startChild } from '../child'
import { unitPath, type Render, type Unit } from './render'

/** Those who run a render's units: this computer's processes, or a farm's workers. */
export interface Crew {
  /** How many units it runs at once. */
  hands: number
  /** Does whatever of this groundwork it has not done yet. */
  prepare(render: Render, units: readonly Unit[]): Promise<void>
  /** Leaves these segments in the render's folder. `reached` is told how many of their frames are done. */
  render(render: Render, units: readonly Unit[], reached: (frames: number) => void): Promise<void>
}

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

export const handsFor = (size: Size, cores = usableCores()): number =>
  clamp(Math.floor(totalmem() / 4 / (BYTES.fixed + BYTES.eachPixel * areaOf(size))), 1, cores)

export const unfinished = (render: Render, units: readonly Unit[]): Unit[] =>
  units.filter((unit) => !existsSync(unitPath(render, unit)))

const LOST = 'The render stopped unexpectedly, perhaps for want of memory. Run it again to go on.'

export function localCrew(size: Size, device: DeviceName, observer: Observer): Crew {
  const hands = handsFor(size)
  /** Units are begun in order. The first failure ends them all. */
  const run = async (render: Render, units: readonly Unit[], reached?: (frames: number) => void): Promise<void> => {
    let frames = 0
    const events: CrewEvents = { rendered: () => reached?.(++frames), note: (note) => observer.note?.(note) }
    const children = units.slice(0, hands).map(() => startChild<Hand, CrewEvents>('./video-hand.cjs', events, LOST))
    const waiting = units.values()
    const working = children.map(async ({ calls }) => {
      await calls.begin(render, device)
      for (const unit of waiting) await calls.render(unit)
    })
    try {
      await unlessCancelled(Promise.all(working), observer)
    } finally {
      await Promise.all(children.map((child) => child.kill()))
    }
  }
  return { hands, prepare: (render, units) => run(render, unfinished(render, units)), render: run }
}
