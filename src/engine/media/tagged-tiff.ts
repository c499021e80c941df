/** sharp cannot attach a profile to bare samples without converting them. It does keep the profile of a TIFF. */
import { isDeep, type Picture } from './picture'

const [SHORT, LONG, UNDEFINED] = [3, 4, 7]
const DIRECTORY_BYTES = 160

/** An uncompressed TIFF in one strip. */
export function taggedTiff(picture: Picture, profile: Buffer): Buffer {
  const { width, height, channels, samples } = picture
  const padding = Buffer.alloc(profile.length % 2)
  const entries: [tag: number, type: number, value: number, count?: number][] = [
    [256, LONG, width],
    [257, LONG, height],
    [258, SHORT, isDeep(picture) ? 16 : 8],
    [262, SHORT, 2], // RGB
    [273, LONG, DIRECTORY_BYTES + profile.length + padding.length],
    [277, SHORT, channels],
    [279, LONG, samples.byteLength],
    ...(channels === 4 ? [[338, SHORT, 2] as [number, number, number]] : []), // Straight alpha
    [34675, UNDEFINED, DIRECTORY_BYTES, profile.length],
  ]
  const directory = Buffer.alloc(DIRECTORY_BYTES)
  directory.write('II*\0\x08', 'latin1')
  directory.writeUInt16LE(entries.length, 8)
  entries.forEach(([tag, type, value, count = 1], index) => {
    const at = 10 + 12 * index
    directory.writeUInt16LE(tag, at)
    directory.writeUInt16LE(type, at + 2)
    directory.writeUInt32LE(count, at + 4)
    directory.writeUInt32LE(value, at + 8)
  })
  return Buffer.concat([
    directory,
    profile,
    padding,
    new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength),
  ])
}
