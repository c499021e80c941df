/** Zips that come from elsewhere: projects and 3MF files. All their limits are checked before anything is unpacked. */
import { ERR_UNSAFE_FILENAME, Uint8ArrayReader, ZipReader, type FileEntry } from '@zip.js/zip.js'
import { messageOf } from '../../shared/errors'
import { cannotRead } from './files'

export const ZIP = { useWebWorkers: false, checkCrc32: true }

/** zip.js copies with `slice`, which a Buffer answers with a view. */
export const zipInput = (bytes: Uint8Array): Uint8ArrayReader =>
  new Uint8ArrayReader(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length))

export interface ZipLimits {
  entries: number
  /** Of all entries, unpacked. zip.js stops one that runs past the size that its header gives. */
  bytes: number
}

const inWords = (bytes: number): string =>
  bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${+(bytes / 1e9).toFixed(1)} GB`

/** `name` is what messages call the file. Damage is for the caller to put in words. */
export async function entriesOf(contents: Buffer, limits: ZipLimits, name: string): Promise<FileEntry[]> {
  const files: FileEntry[] = []
  let [count, room] = [0, limits.bytes]
  const onprogress = (_: number, total: number): void => void (count = total)
  try {
    for await (const entry of new ZipReader(zipInput(contents), ZIP).getEntriesGenerator({ onprogress })) {
      if (count > limits.entries) throw cannotRead(name, `it holds over ${limits.entries.toLocaleString('en')} files`)
      if ((room -= entry.uncompressedSize) < 0)
        throw cannotRead(name, `it would unpack to over ${inWords(limits.bytes)}`)
      if (!entry.directory) files.push(entry)
    }
  } catch (error) {
    throw messageOf(error) === ERR_UNSAFE_FILENAME
      ? cannotRead(name, 'it names a file that would unpack outside it')
      : error
  }
  return files
}
