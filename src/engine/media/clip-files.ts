/** The bytes of a file or of a folder of frames, which may be too many to hold. */
import { stat } from 'node:fs/promises'
import { VIDEO } from '../../shared/video'
import { hashOfFiles } from './checksum'
import { indexClip, type FrameFolder } from './clip'
import { cannotRead } from './files'

async function filesAt(path: string): Promise<string[]> {
  const found = await stat(path)
  if (found.isDirectory()) return ((await indexClip(path, { rate: VIDEO.rate.default })) as FrameFolder).files
  // A pipe or a device might never end.
  if (!found.isFile()) throw new Error('it is not a file')
  return [path]
}

async function summed(path: string, sum: (files: string[]) => Promise<string>): Promise<string> {
  try {
    return await sum(await filesAt(path))
  } catch (error) {
    throw cannotRead(path, error)
  }
}

export const checksumOf = (path: string): Promise<string> => summed(path, hashOfFiles)

/** Quick to find, and changes whenever the checksum may have. */
export function stampOf(path: string): Promise<string> {
  const stamp = (file: string): Promise<string> => stat(file).then(({ size, mtimeMs }) => `${file} ${size} ${mtimeMs}`)
  return summed(path, async (files) => (await Promise.all(files.map(stamp))).join())
}
