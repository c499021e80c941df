/** Who is listening. A worker names its connection after itself, so the server's list of clients is the roster. */
import { hostname } from 'node:os'
import type { Redis } from 'ioredis'
import { version } from '../../../../package.json'
import type { FarmWorker } from '../../../shared/farm'
import type { Store } from './store'

/** Each version and store has a queue of its own, so a worker is never handed what it cannot do. */
export const queueNameOf = (store: Store): string => `${version}-${store.id}`

/** Of every key that Impasto keeps in Redis. */
export const PREFIX = 'impasto'

export const connectionNameOf = (store: Store, units: number): string =>
  [PREFIX, version, store.id, units, hostname().replace(/[^\w.-]/g, '-')].join('/')

const LISTED = new RegExp(String.raw` name=${PREFIX}/([\w.+-]+)/(\w+)/([1-9]\d{0,3})/([\w.-]*) .* db=(\d+) `, 'g')

export async function listWorkers(redis: Redis, store: Store): Promise<FarmWorker[]> {
  const listed = [...String(await redis.client('LIST')).matchAll(LISTED)]
  return listed.map(([, theirs, storeId, units, host, db]) => {
    const faults = [
      theirs !== version && `runs Impasto ${theirs}, and this is ${version}`,
      storeId !== store.id && 'has another folder as its store',
      Number(db) !== redis.options.db && `listens to the server's database ${db}`,
    ]
    return { host, version: theirs, units: Number(units), fault: faults.find((fault) => fault !== false) }
  })
}

export const ableOf = (workers: readonly FarmWorker[]): FarmWorker[] => workers.filter(({ fault }) => !fault)

/** What a sender should be told of these workers, if anything. */
export function complaintOf(workers: readonly FarmWorker[]): string | undefined {
  if (workers.length === 0) return 'No worker is listening, so the job waits for one. Start one with impasto worker'
  const unable = workers.filter(({ fault }) => fault)
  if (unable.length === 0) return undefined
  const who = unable.length === workers.length ? 'No worker can' : `${unable.length} of the workers cannot`
  return `${who} take this job: the one on ${unable[0].host} ${unable[0].fault}`
}
