/** A process that does jobs one after another. It starts when first needed, and again if it dies. */
import { writeFile } from 'node:fs/promises'
import { getPriority, setPriority } from 'node:os'
import type { BirpcReturn } from 'birpc'
import type { JobEvents, Jobs } from '../../../shared/api'
import type { DeviceName } from '../../../shared/parameters'
import { startChild } from '../child'

export interface LaneSetup {
  /** The session's folder. */
  folder: string
  device: DeviceName
  memoryBytes: number
  /** After this long without work, it ends and so frees its memory. */
  idleSeconds?: number
}

export interface LaneCalls {
  /** The device that `wanted` comes to on this computer. */
  survey(wanted: DeviceName): Promise<DeviceName>
  warm(ticket: string, setup: LaneSetup, sample: string): Promise<void>
  run(ticket: string, setup: LaneSetup, name: keyof Jobs, args: unknown[]): Promise<unknown>
  cancel(ticket: string): void
  finish(ticket: string): void
}

const LOST = 'The work stopped unexpectedly, perhaps for want of memory. Try again, or use a smaller canvas.'

const isLinux = process.platform === 'linux'

/** Linux may share the processor between sessions first (sched(7), autogroups), so there a lane is a session of its own. */
function lowerPriority(pid: number, niceness: number): void {
  setPriority(pid, Math.min(19, getPriority() + niceness))
  if (isLinux) writeFile(`/proc/${pid}/autogroup`, String(niceness)).catch(() => {})
}

export class Lane {
  private running?: BirpcReturn<LaneCalls, JobEvents>

  /** The higher `niceness`, the more readily it gives way to the window and to other lanes. */
  constructor(
    private readonly niceness: number,
    private readonly events: JobEvents,
  ) {}

  get calls(): BirpcReturn<LaneCalls, JobEvents> {
    if (this.running && !this.running.$closed) return this.running
    const { calls, pid } = startChild<LaneCalls, JobEvents>('./studio-lane.cjs', this.events, LOST, {
      // V8 would otherwise forget its compiled code while the user thinks.
      execArgv: ['--no-flush-bytecode'],
      detached: isLinux && this.niceness > 0,
    })
    if (pid && this.niceness > 0) lowerPriority(pid, this.niceness)
    return (this.running = calls)
  }

  finish(ticket: string): void {
    this.running?.finish(ticket).catch(() => {})
  }

  cancel(ticket: string): void {
    this.running?.cancel(ticket).catch(() => {})
  }
}
