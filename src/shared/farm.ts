/** A render farm: where it is, its workers' settings, and what can be seen of it. */
import { RUN, type Parameters, type Settings } from './parameters'

export interface Farm {
  /** The address of a Redis server. It may hold a password, so it is never shown, nor saved in a project. */
  queue: string
  /** The shared folder, as this machine has it mounted. */
  store: string
  /** Told the job's id before any of it is sent, and whether an earlier run began it. */
  onJob?: (id: string, resumed: boolean) => void
}

export type FarmSetting = Pick<Farm, 'queue' | 'store'>

const COUNT = { kind: 'number', min: 1, max: 1024, whole: true } as const

export const WORKER = {
  threads: { ...COUNT, label: 'Threads', help: 'how many to compute on in all; without it, one for each core' },
  units: {
    ...COUNT,
    label: 'Units',
    help: 'how many units share the threads at once; without it, one for each thread, as memory allows',
  },
  lockTime: {
    kind: 'number',
    label: 'Lock time',
    help: 'how long after this worker was last heard from its units go to others',
    min: 1,
    max: 3600,
    default: 30,
    unit: 's',
  },
  stallTime: {
    kind: 'number',
    label: 'Stall time',
    help: 'how long a unit may hang before it is stopped and tried again',
    min: 1,
    max: 86_400,
    default: 600,
    unit: 's',
  },
  device: RUN.device,
} as const satisfies Parameters

export type WorkerSettings = Settings<typeof WORKER>

export interface FarmWorker {
  host: string
  version: string
  /** How many it works on at once. */
  units: number
  /** Why it cannot take this sender's work, as the end of a sentence about it. */
  fault?: string
}

export interface FarmJob {
  id: string
  /** The output, as its sender named it. */
  title: string
  host: string
  began: number
  /** In units. */
  finished: number
}

export interface FarmState {
  workers: FarmWorker[]
  jobs: FarmJob[]
}

/** For text that may quote a command line, on which an address can stand in the wrong place. */
export const withoutPasswords = (text: string): string => text.replace(/(rediss?:\/+)\S*@/gi, '$1')
