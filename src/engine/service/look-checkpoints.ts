/** Keeps a look's progress in the cache, so that the same request takes it up again after a break. */
import { createHash } from 'node:crypto'
import { readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { version } from '../../../package.json'
import { reasonFor } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import { courseFor, learnLook, type Checkpoint, type Learning } from '../looks/learn'
import type { Look } from '../media/look'
import { cacheFolder, pruneFolder, readSealed, writeSealed } from '../nn/cache'
import type { Runtime } from '../nn/runtime'

const KEPT_DAYS = 14
const DISK_BYTES = 500e6

/** A name and a credit do not bear on the weights, and so may change between runs. */
function keyOf({ photos, exemplar, photographic, quality, seed }: Learning): string {
  const hash = createHash('sha256').update(JSON.stringify([version, courseFor(photographic), quality, seed]))
  for (const { width, height, samples, profile } of [exemplar, ...photos])
    hash
      .update(`${width}x${height}`)
      .update(samples)
      .update(profile ?? '')
  return hash.digest('hex').slice(0, 32)
}

async function dropAbandoned(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    if ((await stat(join(folder, name))).mtimeMs < Date.now() - KEPT_DAYS * 86_400_000) await rm(join(folder, name))
  }
}

/** Learns a look and has `keep` save it. Returns false if it was stopped early, in which case its progress stays. */
export async function learnResumably(
  learning: Learning,
  keep: (look: Look) => Promise<unknown>,
  runtime: Runtime,
  observer: Observer,
): Promise<boolean> {
  const folder = join(cacheFolder(), 'learning')
  const path = join(folder, keyOf(learning))
  await dropAbandoned(folder).catch(() => {})
  await pruneFolder(folder, DISK_BYTES, (other) => other === path)
  // One that is damaged only means starting again.
  const resume = await readSealed<Checkpoint>(path)
  if (resume) observer.note?.('This look was begun before, and learning goes on from where it stopped')
  const save = async (checkpoint: Checkpoint): Promise<void> => {
    await writeSealed(path, checkpoint, true).catch((error: unknown) =>
      observer.note?.(`Progress cannot be kept in ${folder} (${reasonFor(error)}), so a break would lose it`),
    )
  }
  const look = await learnLook({ ...learning, resume, save }, runtime, observer)
  const complete = !learning.enough?.()
  await keep(look)
  if (complete) await rm(path, { force: true }).catch(() => {})
  return complete
}
