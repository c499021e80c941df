/** A farm of one-thread workers on this computer: how it scales, whether its joins show, and what is not shared out. */
import { execFileSync } from 'node:child_process'
import { mkdirSync, readdirSync, statSync } from 'node:fs'
import { cpus } from 'node:os'
import { join } from 'node:path'
import { Redis } from 'ioredis'
import { withLink } from '../src/engine/service/farm/link'
import { joinRun, stateOf } from '../src/engine/service/farm/runs'
import type { Farm } from '../src/shared/farm'
import type { Progress } from '../src/shared/job'
import { flickerOf, panningClip, shoot, timeCuts, type Work } from './farm-work'
import type { Inputs } from './inputs'
import { startImpasto, startRedis } from './rig'

const [LEAST_GAIN, MOST_FLICKER] = [1.8, 1.25]

interface Run {
  seconds: number
  /** Of the whole computer, on average. */
  busyCores: number
  /** As the workers logged them. */
  units: string[]
  redis: Record<'seconds' | 'bytes', number>
  /** In the store when the last unit is finished. */
  bytes: Record<'inputs' | 'results', number>
  /** The sender's seconds before any unit is sent and after the last is fetched, and its processor time in all. */
  sender: Record<'before' | 'after' | 'processor', number>
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0)

function bytesIn(store: string, shelf: string): number {
  const names = readdirSync(store, { recursive: true, encoding: 'utf8' }).filter((name) => name.includes(shelf))
  return sum(names.map((name) => statSync(join(store, name))).map((found) => (found.isFile() ? found.size : 0)))
}

/** Running totals, of seconds but for the last. */
async function metersOf(redis: Redis): Promise<Record<'clock' | 'cores' | 'sender' | 'redis' | 'traffic', number>> {
  const [info, { user, system }] = [await redis.info(), process.cpuUsage()]
  const read = (...names: string[]): number => sum(names.map((name) => Number(RegExp(`${name}:(.*)`).exec(info)?.[1])))
  return {
    clock: performance.now() / 1000,
    cores: sum(cpus().map(({ times }) => times.user + times.nice + times.sys)) / 1000,
    sender: (user + system) / 1e6,
    redis: read('used_cpu_sys', 'used_cpu_user'),
    traffic: read('total_net_input_bytes', 'total_net_output_bytes'),
  }
}

async function measure(work: Work, count: number, farm: Farm, device: string): Promise<Run> {
  const flags = ['--queue', farm.queue, '--store', farm.store, '--threads', 1, '--device', device]
  const [workers, redis] = [
    Array.from({ length: count }, () => startImpasto(['worker', ...flags])),
    new Redis(farm.queue),
  ]
  try {
    await Promise.all(workers.map((worker) => worker.says(/is taking work/)))
    // ffmpeg's one thread runs beside Node's, so a lone worker would borrow the core that the second is to add.
    for (const [core, { process: child }] of workers.entries())
      execFileSync('taskset', ['--all-tasks', '--cpu-list', '--pid', `${core}`, `${child.pid}`])
    const [moments, bytes] = [[] as number[], { inputs: 0, results: 0 }]
    const progress = ({ stage, done }: Progress): void => {
      if (stage === 'Rendering') moments.push(performance.now() / 1000)
      if (done === 1) for (const shelf of ['inputs', 'results'] as const) bytes[shelf] = bytesIn(farm.store, shelf)
    }
    const from = await metersOf(redis)
    await work.send(farm, { progress })
    const to = await metersOf(redis)
    const [seconds, processor] = [to.clock - from.clock, to.sender - from.sender]
    return {
      seconds,
      busyCores: (to.cores - from.cores) / seconds,
      units: workers.flatMap((worker) => worker.output().match(/(?<=Finished )\S+/g) ?? []),
      redis: { seconds: to.redis - from.redis, bytes: to.traffic - from.traffic },
      bytes,
      sender: { before: moments[0] - from.clock, after: to.clock - moments[moments.length - 1], processor },
    }
  } finally {
    redis.disconnect()
    await Promise.all(workers.map((worker) => worker.stop()))
  }
}

const BEATS = 2000

/** Redis's milliseconds for what each running unit asks of it once a second. */
function timeBeat(farm: Farm): Promise<number> {
  return withLink(farm, async ({ redis, queue }) => {
    const run = await joinRun(redis, 'bench')
    const unit = await queue.add('unit', { ...run, name: 'beat', task: {} })
    const from = await metersOf(redis)
    for (let beat = 0; beat < BEATS; beat++) await stateOf(redis, run).then(() => unit.updateProgress(beat / BEATS))
    return (1000 * ((await metersOf(redis)).redis - from.redis)) / BEATS
  })
}

const share = (total: number, count: number): string => String(Number((total / count).toPrecision(3)))
const verdict = (within: boolean): string => (within ? 'within' : 'MISSES')

function costsOf({ items }: Work, one: Run, two: Run): Record<string, string> {
  const [{ redis, bytes, sender, units }, gain] = [two, one.seconds / two.seconds]
  const each = (total: number): string => share(total, items)
  return {
    'One worker, s': `${one.seconds.toFixed(1)} on ${one.busyCores.toFixed(2)} cores`,
    'Two workers, s': `${two.seconds.toFixed(1)} on ${two.busyCores.toFixed(2)} cores`,
    Gain: `${gain.toFixed(2)}: ${verdict(gain >= LEAST_GAIN)} ${LEAST_GAIN}`,
    Units: `${units.length}`,
    'Redis, ms a second': share(1000 * redis.seconds, two.seconds),
    'Worker, ms an item': each(1000 * (one.seconds - one.sender.before - one.sender.after)),
    'Inputs, kB an item': each(bytes.inputs / 1000),
    'Results, kB an item': each(bytes.results / 1000),
    'Sender before (indexing, copying), ms an item': each(1000 * sender.before),
    'Sender after (joining, clearing), ms an item': each(1000 * sender.after),
    "Sender's own processor time, ms an item": each(1000 * sender.processor),
  }
}

/** The worst join, over the mean inside the segments. */
async function joinFlicker({ output }: Work, { units }: Run): Promise<number> {
  const [flicker, starts] = [[...(await flickerOf(output))], units.map((name) => Number(name.split('-')[1]))]
  const [across, inside] = [true, false].map((wanted) =>
    flicker.filter(([frame]) => starts.includes(frame) === wanted).map(([, amount]) => amount),
  )
  return Math.max(...across) / (sum(inside) / inside.length)
}

/** Prints a table. Returns whether every case was within its budget. */
export async function benchFarm(inputs: Inputs, device: string): Promise<boolean> {
  const [clip, store] = [await panningClip(inputs), join(inputs.folder, 'store')]
  const [works, tiny] = [[clip, await shoot(inputs, 24, 6000, 'standard')], await shoot(inputs, 100, 16, 'draft')]
  mkdirSync(store)
  const server = await startRedis('bench')
  const farm = { queue: server.address, store }
  try {
    const runs: [one: Run, two: Run][] = []
    for (const work of works) runs.push([await measure(work, 1, farm, device), await measure(work, 2, farm, device)])
    const columns = works.map((work, index) => costsOf(work, ...runs[index]))
    const print = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`)
    console.log()
    print(`Farm on ${device}`, ...works.map(({ title }) => title))
    print('---', '---', '---')
    for (const row of Object.keys(columns[0])) print(row, ...columns.map((costs) => costs[row]))
    print('Sender finding cuts, ms an item', share(1000 * (await timeCuts(clip.output)), clip.items), '')
    const flicker = await joinFlicker(clip, runs[0][1])
    print('Flicker at the worst join', `${flicker.toFixed(2)}: ${verdict(flicker <= MOST_FLICKER)} ${MOST_FLICKER}`, '')

    // Over long units, Redis's time is mostly that of its own clock and of the sender's looks.
    const { redis } = await measure(tiny, 2, farm, device)
    const [milliseconds, kilobytes] = [1000 * redis.seconds, redis.bytes / 1000].map((all) => share(all, tiny.items))
    console.log(`\nRedis, over ${tiny.title}: ${milliseconds} ms and ${kilobytes} kB a unit.`)
    console.log(`Redis, for each unit that is running: ${(await timeBeat(farm)).toFixed(3)} ms a second.`)
    return flicker <= MOST_FLICKER && runs.every(([one, two]) => one.seconds / two.seconds >= LEAST_GAIN)
  } finally {
    await server.stop()
  }
}
