import { spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { Redis } from 'ioredis'
import { expect, onTestFinished, vi } from 'vitest'
import { descendantsOf } from '../../bench/driver'
import { startImpasto, startRedis } from '../../bench/rig'
import { temporaryFolder } from '../support/folder'
import { needs } from '../support/needs'

export const PASSWORD = 'hunter/2@secret'

export const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 10 })

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
    .sort()

export function expectSameFiles(folder, other) {
  expect(filesIn(folder)).toEqual(filesIn(other))
  const differs = (name) => !readFileSync(join(folder, name)).equals(readFileSync(join(other, name)))
  expect(filesIn(folder).filter(differs)).toEqual([])
}

/** With all its children, as when a machine loses power. */
export const kill = ({ process: child }) =>
  spawnSync('kill', ['-KILL', ...[child, ...descendantsOf(child.pid)].map(({ pid }) => String(pid))])

/** The process in which a worker computes. */
export const handOf = (worker) => until(() => descendantsOf(worker.process.pid)[0].pid)

/** A server and a store for one test, with no worker yet. No process that it starts may print the password. */
export async function smallFarm(context) {
  needs(context, spawnSync('redis-server', ['--version']).status === 0, 'redis-server')
  const at = temporaryFolder()
  mkdirSync(at('store'))
  const server = await startRedis(PASSWORD)
  const redis = new Redis(server.address).on('error', () => {})
  const started = []
  onTestFinished(async () => {
    redis.disconnect()
    started.filter(({ process: child }) => (child.exitCode ?? child.signalCode) === null).forEach(kill)
    await Promise.all([server.stop(), ...started.map(({ ended }) => ended)])
    for (const each of started) expect(each.output()).not.toContain('secret')
  })

  function run(line, env = {}) {
    started.push(startImpasto(line.split(' '), { cwd: at(), env }))
    return started.at(-1)
  }
  const send = (line) => run(`${line} --queue ${server.address} --store store`)

  return {
    at,
    server,
    redis,
    run,
    send,
    farm: { queue: server.address, store: at('store') },
    /** On as many threads as a worker has, so that the results are the very same. */
    locally: (line) => run(`${line} --device cpu-int7`, { IMPASTO_THREADS: '1' }),
    async worker(flags = '--store store', env = {}) {
      const line = `worker --threads 1 --lock-time 2 --device cpu-int7 ${flags}`
      const worker = run(line, { IMPASTO_QUEUE: server.address, ...env })
      await worker.says(/is taking work/)
      return worker
    },
    /** Only the store's id and the queue's own bookkeeping are left. */
    expectClean: () =>
      until(async () => {
        expect(readdirSync(at('store', 'impasto-farm'))).toEqual(['id'])
        expect(
          (await redis.keys('*')).filter((key) => !/:(meta|id|events|marker|stalled(-check)?)$/.test(key)),
        ).toEqual([])
      }),
  }
}

export async function expectExit(started, code) {
  expect(await started.ended, started.output()).toBe(code)
  return started.output()
}
