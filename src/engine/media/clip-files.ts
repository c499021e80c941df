/** The bytes of a file or of a folder of frames, which may be too many to hold. */
import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { InputError } from '../../shared/errors'
import { VIDEO } from '../../shared/video'
import { indexClip, type FrameFolder } from './clip'
import { reasonFor } from './files'

const PIECE_BYTES = 2 ** 20

function refuse(path: string, error: unknown): never {
  throw error instanceof InputError ? error : new InputError(`Cannot read ${path}: ${reasonFor(error)}.`)
}

async function filesAt(path: string): Promise<string[]> {
  const found = await stat(path)
  if (found.isDirectory()) return ((await indexClip(path, { rate: VIDEO.rate.default })) as FrameFolder).files
  // A pipe or a device might never end.
  if (!found.isFile()) throw new Error('it is not a file')
  return [path]
}

/** SHA-256. */
export async function checksumOf(path: string): Promise<string> {
  const hash = createHash('sha256')
  try {
    for (const file of await filesAt(path))
      for await (const piece of createReadStream(file, { highWaterMark: PIECE_BYTES })) hash.update(piece as Buffer)
  } catch (error) {
    refuse(path, error)
  }
  return hash.digest('hex')
}

/** Quick to find, and changes whenever the checksum may have. */
export async function stampOf(path: string): Promise<string> {
  const stamp = (file: string): Promise<string> => stat(file).then(({ size, mtimeMs }) => `${file} ${size} ${mtimeMs}`)
  return filesAt(path)
    .then(async (files) => (await Promise.all(files.map(stamp))).join())
    .catch((error: unknown) => refuse(path, error))
}
