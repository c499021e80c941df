/** Looks on disk: the user's, and those that come with Impasto. */
import { existsSync } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { dirname, extname, join, parse } from 'node:path'
import { fileURLToPath } from 'node:url'
import { InputError } from '../../shared/errors'
import { readInput, writeOutput } from './files'
import { checkLookSize, decodeLook, encodeLook, type Look } from './look'
import type { Picture } from './picture'
import { pipelineOf } from './pipeline'
import { readPicture } from './read-picture'

/** This code lies at one depth in the sources and at another in the build. */
function resource(name: string, folder = dirname(fileURLToPath(import.meta.url))): string {
  const path = join(folder, 'resources', name)
  return existsSync(path) || dirname(folder) === folder ? path : resource(name, dirname(folder))
}

export interface ShippedLook {
  /** What `--look` calls it. */
  id: string
  path: string
}

export async function shippedLooks(): Promise<ShippedLook[]> {
  const folder = resource('looks')
  const files = (await readdir(folder)).filter((file) => extname(file) === '.look').sort()
  return files.map((file) => ({ id: parse(file).name, path: join(folder, file) }))
}

/** The path of a look that is given by its path or, if there is no such file, by the id of a shipped one. */
export async function findLook(given: string): Promise<string> {
  if (/[./\\]/.test(given) || (await stat(given).catch(() => undefined))?.isFile()) return given
  const shipped = await shippedLooks()
  const found = shipped.find(({ id }) => id === given)
  if (found) return found.path
  const ids = shipped.map(({ id }) => id).join(', ')
  throw new InputError(`There is no look called ${given}. Give a .look file, or one of ${ids}.`)
}

export async function readLook(path: string): Promise<Look> {
  checkLookSize((await stat(path).catch(() => undefined))?.size ?? 0, path)
  return decodeLook(await readInput(path), path)
}

export const writeLook = (path: string, look: Look): Promise<void> => writeOutput(path, encodeLook(look))

/** Every thumbnail shows this generated picture, so that a look that is shared gives away no one's photo. */
export const readThumbnailScene = (): Promise<Picture> => readPicture(resource('samples/lake.jpg'))

export const encodeThumbnail = (picture: Picture): Promise<Buffer> =>
  pipelineOf(picture).jpeg({ quality: 85 }).toBuffer()
