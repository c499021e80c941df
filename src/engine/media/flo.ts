/** Middlebury's .flo format for dense fields: a tag, the size, then each pixel's motion across and down, little-endian. */
import { endianness } from 'node:os'
import { extname } from 'node:path'
import { InputError } from '../../shared/errors'
import { areaOf, type Size } from '../imaging/image'
import { writeOutput } from './files'

const TAG = 'PIEH'
const HEADER_BYTES = 12
/** That makes a file of 2 GB. */
const MOST_PIXELS = 250_000_000

/** Throws unless a field, of `size` if that is known, can be saved under this name. */
export function checkFloName(path: string, size?: Size): void {
  if (extname(path).toLowerCase() !== '.flo')
    throw new InputError(`Cannot write ${path}: a field's name must end in .flo.`)
  if (size && areaOf(size) > MOST_PIXELS)
    throw new InputError(`Cannot write ${path}: a field has at most ${MOST_PIXELS / 1e6} megapixels.`)
}

/** `rowAt` gives a row's motions in pixels, across and down in turn. */
export async function writeFlo(path: string, size: Size, rowAt: (y: number) => Float32Array): Promise<void> {
  checkFloName(path, size)
  const bytes = Buffer.alloc(HEADER_BYTES + 8 * areaOf(size))
  bytes.write(TAG, 'ascii')
  bytes.writeInt32LE(size.width, 4)
  bytes.writeInt32LE(size.height, 8)
  const motions = new Float32Array(bytes.buffer, bytes.byteOffset + HEADER_BYTES, 2 * areaOf(size))
  for (let y = 0; y < size.height; y++) motions.set(rowAt(y), 2 * y * size.width)
  if (endianness() === 'BE') bytes.subarray(HEADER_BYTES).swap32()
  await writeOutput(path, bytes)
}
