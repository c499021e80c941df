/** The folder in which a render's segments wait, and from which a render that was cut short goes on. */
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, readdir, rm, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { version } from '../../../../package.json'
import { InputError } from '../../../shared/errors'

const PREFIX = 'impasto-'

/** Beside a clip, and within a folder of frames: on the output's own disk either way. */
export const partsFolderOf = (output: string, isFolder: boolean): string =>
  isFolder ? resolve(output, '.parts') : `${resolve(output)}.parts`

/** Changes with the version, the `settings`, and any of the `inputs`. */
export async function fingerprintOf(inputs: readonly string[], settings: unknown): Promise<string> {
  const hash = createHash('sha256').update(JSON.stringify([version, settings]))
  for (const path of inputs) {
    const found = await stat(path).catch(() => undefined)
    hash.update(`${resolve(path)} ${found?.size} ${found?.mtimeMs}\n`)
  }
  return hash.digest('hex').slice(0, 16)
}

/** The folder in `parent` for a render of these `inputs` and `settings`. What other renders left there is removed. */
export async function openParts(parent: string, inputs: readonly string[], settings: unknown): Promise<string> {
  const own = PREFIX + (await fingerprintOf(inputs, settings))
  const found = existsSync(parent) ? await readdir(parent).catch(() => ['']) : []
  // File browsers leave hidden files wherever they look.
  if (found.some((name) => !name.startsWith(PREFIX) && !name.startsWith('.')))
    throw new InputError(`${parent} is in the way: a render keeps its work there. Move it, or choose another name.`)
  for (const name of found) if (name !== own) await rm(join(parent, name), { recursive: true })
  await mkdir(join(parent, own), { recursive: true })
  return join(parent, own)
}
