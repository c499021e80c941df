/** The shelf of looks: the user's own, in a folder that all projects share, and then those that come with Impasto. */
import { readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import type { ShelvedLook } from '../../../shared/api'
import { isLook } from '../../../shared/looks'
import { hashOf } from '../../media/checksum'
import { readInput, writeOutput } from '../../media/files'
import { checkLook } from '../../media/look'
import { shippedLooks } from '../../media/look-files'
import { lookSource } from '../project/assets'
import { dataFolder } from './sessions'

const shelfFolder = (): string => join(dataFolder(), 'looks')
const pathOf = (hash: string): string => join(shelfFolder(), `${z.hex().parse(hash)}.look`)

/** The newest first. */
async function ownLooks(): Promise<string[]> {
  const names = await readdir(shelfFolder()).catch(() => [])
  const paths = names.filter(isLook).map((name) => join(shelfFolder(), name))
  const dated = await Promise.all(
    paths.map(async (path) => ({ path, time: (await stat(path).catch(() => undefined))?.mtimeMs ?? 0 })),
  )
  return dated.sort((a, b) => b.time - a.time).map(({ path }) => path)
}

/** A file that cannot be read stays where it is, and is left out. */
export async function shelvedLooks(): Promise<ShelvedLook[]> {
  const [own, looks] = [await ownLooks(), new Map<string, ShelvedLook>()]
  for (const path of [...own, ...(await shippedLooks()).map((each) => each.path)]) {
    try {
      const contents = await readInput(path)
      const look = checkLook(contents, path)
      const source = { ...(await lookSource(look, contents)), path }
      looks.set(source.hash, { source, credit: look.credit, photographic: look.photographic, own: own.includes(path) })
    } catch {
      continue
    }
  }
  return [...looks.values()]
}

export async function shelve(contents: Buffer, name: string): Promise<void> {
  checkLook(contents, name)
  await writeOutput(pathOf(hashOf(contents)), contents)
}

export async function unshelve(hash: string): Promise<void> {
  const look = (await shelvedLooks()).find(({ source, own }) => own && source.hash === hash)
  if (look?.source.path) await rm(look.source.path)
}
