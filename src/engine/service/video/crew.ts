/** Shares a render's segments among processes, since most of a frame's work runs on one core. */
import { existsSync } from 'node:fs'
import { totalmem } from 'node:os'
import type { Observer } from '../../../shared/job'
import type { DeviceName } from '../../../shared/parameters'
import { areaOf, clamp, type Size } from '../../imaging/image'
import { unlessCancelled } from '../../media/cancellation'
import { limitedTo, usableCores } from '../../nn/threads'
import type { Reached } from '../../style/pace'
import { startChild } from '../child'
import { segmentsOf } from './plan'
import { unitPath, type Render, type Unit } from './render'

/** Those who run a render's units: this computer's processes, or a farm's workers. */
export interface Crew {
  /** How many units it runs at once. */
  hands: number
  /** Does whatever of this groundwork it has not done yet, and counts the units. */
  prepare(render: Render, units: readonly Unit[], reached: Reached): Promise<void>
  /** Leaves these segments in the render's folder, and counts their frames. */
  render(render: Render, units: readonly Unit[], reached: Reached): Promise<void>
}

export interface Hand {
  begin(render: Render, device: DeviceName): void
  render(unit: Unit): Promise<void>
}

export interface CrewEvents {
  /** This share of the unit in hand is done. */
  progress(share: number): void
  note(note: string): void
}

/** Of one process and its ffmpegs. Together they keep to a quarter of the computer's memory. */
const BYTES = { fixed: 200e6, eachPixel: 330 }

/** Painting a key of more pixels than this takes the memory of two processes, and can use their cores. */
const HEAVY_KEY = 500_000

/** glibc would otherwise keep the room of large frames that have been freed: a fifth of a process, to save a twentieth of its time. */
const allocatorFor = (size: Size): NodeJS.ProcessEnv => (areaOf(size) > 1e6 ? { MALLOC_MMAP_THRESHOLD_: '500000' } : {})

export const handsFor = (size: Size, cores = usableCores()): number =>
  clamp(Math.floor(totalmem() / 4 / (BYTES.fixed + BYTES.eachPixel * areaOf(size))), 1, cores)

export const unfinished = (render: Render, units: readonly Unit[]): Unit[] =>
  units.filter((unit) => !existsSync(unitPath(render, unit)))

const LOST = 'The render stopped unexpectedly, perhaps for want of memory. Run it again to go on.'

export function localCrew(size: Size, device: DeviceName, observer: Observer): Crew {
  const hands = handsFor(size)
  /** Units are begun in order, and the first failure ends them all. `most` share the cores. */
  async function run(
    render: Render,
    units: readonly Unit[],
    most: number,
    reached: (unit: Unit, gain: number) => void,
  ): Promise<void> {
    const waiting = units.values()
    const count = Math.min(hands, most)
    const env = { ...process.env, ...allocatorFor(size), ...limitedTo(Math.ceil(usableCores() / count)) }
    const children = units.slice(0, count).map(() => {
      let advance: CrewEvents['progress']
      const events: CrewEvents = { progress: (share) => advance(share), note: (note) => observer.note?.(note) }
      const child = startChild<Hand, CrewEvents>('./video-hand.cjs', events, LOST, { env })
      const work = async (): Promise<void> => {
        await child.calls.begin(render, device)
        for (const unit of waiting) {
          let done = 0
          advance = (share) => {
            reached(unit, share - done)
            done = share
          }
          await child.calls.render(unit)
          advance(1)
        }
      }
      return { ...child, work }
    })
    try {
      await unlessCancelled(Promise.all(children.map(({ work }) => work())), observer)
    } finally {
      await Promise.all(children.map((child) => child.kill()))
    }
  }
  // A network's rounding may vary with its threads, so their number does not depend on what an earlier run finished.
  return {
    hands,
    prepare(render, units, reached) {
      const rest = unfinished(render, units)
      let count = units.length - rest.length
      const isHeavy = areaOf(size) > HEAVY_KEY && units.some(({ kind }) => kind === 'keys')
      const most = Math.min(units.length, isHeavy ? Math.ceil(hands / 2) : hands)
      return run(render, rest, most, (_, gain) => reached((count += gain)))
    },
    render(render, units, reached) {
      let count = 0
      const most = segmentsOf(render.span, hands).length
      return run(render, units, most, ({ start, end }, gain) => reached((count += gain * (end - start))))
    },
  }
}
