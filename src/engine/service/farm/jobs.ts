/** A job's folder in the store. It is the record of what is finished, so neither the sender nor Redis need last. */
import { existsSync } from 'node:fs'
import { mkdir, readdir, rm } from 'node:fs/promises'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { z } from 'zod'
import { HOME, Id, newId, pathIn, readJson, writeJson, type Store } from './store'

const About = z.object({
  title: z.string(),
  host: z.string(),
  began: z.number(),
  /** Of all that the results depend on. The same command finds the job again by it. */
  key: z.string(),
  /** Of where the results go. */
  target: z.string(),
  /** How many units the farm ran at once when the job began. A clip's segments follow from it. */
  hands: z.int().positive(),
})

export type Job = z.infer<typeof About> & { id: string }

/** A job exists for as long as this file does. */
const ABOUT = 'about.json'
export const ORDER = 'order.json'
/** Copies of the sender's files, the units' results, and a receipt for each unit that is finished. */
const SHELVES = ['inputs', 'results', 'receipts'] as const

export const folderOf = (job: string): string => `${HOME}/${job}`
export const shelfOf = (job: string, shelf: (typeof SHELVES)[number]): string => `${folderOf(job)}/${shelf}`

export async function listJobs(store: Store): Promise<Job[]> {
  const jobs: Job[] = []
  for (const id of await readdir(pathIn(store, HOME))) {
    if (!Id.safeParse(id).success) continue
    // It may be going at this moment.
    const { data } = About.safeParse(await readJson(store, `${folderOf(id)}/${ABOUT}`).catch(() => undefined))
    if (data) jobs.push({ ...data, id })
  }
  return jobs.sort((a, b) => a.began - b.began)
}

export async function createJob(store: Store, given: Omit<Job, 'id' | 'host' | 'began'>): Promise<Job> {
  const [id, about] = [newId(), About.parse({ ...given, host: hostname(), began: Date.now() })]
  for (const shelf of SHELVES) await mkdir(join(store.root, shelfOf(id, shelf)), { recursive: true })
  await writeJson(store, folderOf(id), ABOUT, about)
  return { ...about, id }
}

export const jobExists = ({ root }: Store, job: string): boolean => existsSync(join(root, folderOf(job), ABOUT))

/** The names of its finished units. A job that has gone has none. */
export async function finishedIn({ root }: Store, job: string): Promise<Set<string>> {
  const files = await readdir(join(root, shelfOf(job, 'receipts'))).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' ? [] : Promise.reject(error),
  )
  return new Set(files.filter((file) => file.endsWith('.json')).map((file) => file.slice(0, -'.json'.length)))
}

/** `stop` stops its workers. One that is slow to hear of it finds the job gone, and removes what it has left since. */
export async function removeJob(store: Store, job: string, stop?: () => Promise<void>): Promise<void> {
  if (jobExists(store, job)) await rm(pathIn(store, `${folderOf(job)}/${ABOUT}`))
  try {
    await stop?.()
  } finally {
    await rm(join(pathIn(store, HOME), job), { recursive: true, force: true, maxRetries: 5 })
  }
}
