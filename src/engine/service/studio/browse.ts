/** A folder's contents, for the file dialog of a studio that runs in a browser. */
import { existsSync } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import type { Listing } from '../../../shared/api'
import { InputError, reasonFor } from '../../../shared/errors'

type Place = Listing['places'][number]

const placeOf = (path: string): Place => ({ name: basename(path) || path, path })
const trailTo = (path: string): Place[] => [...(dirname(path) === path ? [] : trailTo(dirname(path))), placeOf(path)]
const naturally = new Intl.Collator(undefined, { numeric: true })

export async function browse(given = homedir()): Promise<Listing> {
  const folder = resolve(given)
  const found = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    throw new InputError(`Cannot open ${folder}: ${reasonFor(error)}.`)
  })
  const entries = await Promise.all(
    found
      .filter(({ name }) => !name.startsWith('.'))
      .map(async (entry) => {
        const path = join(folder, entry.name)
        const target = entry.isSymbolicLink() ? await stat(path).catch(() => entry) : entry
        return { name: entry.name, path, isFolder: target.isDirectory() }
      }),
  )
  entries.sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || naturally.compare(a.name, b.name))
  const usual = ['Desktop', 'Pictures', 'Documents', 'Downloads'].map((name) => join(homedir(), name))
  const places = [{ name: 'Home', path: homedir() }, ...usual.filter((path) => existsSync(path)).map(placeOf)]
  return { folder, trail: trailTo(folder), places, entries }
}
