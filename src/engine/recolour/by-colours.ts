/** Where the result depends on colour alone, each 8-bit colour is worked out once. A photo has few of them. */
import { convert } from '../imaging/colour'
import { readRow, type Picture } from '../media/picture'

/** A byte's bits, three apart. With the channels' bits interleaved, like colours lie together in memory. */
const SPREAD = Int32Array.from({ length: 256 }, (_, byte) => parseInt(byte.toString(2), 8))

/** Set in every entry of the table that holds a result. */
const KNOWN = 1 << 24

/** Threads may share it: whichever works a colour out finds the same. */
export const colourTable = (shared = false): Int32Array =>
  new Int32Array(new (shared ? SharedArrayBuffer : ArrayBuffer)(4 * 2 ** 24))

function findEntries(row: Uint8Array, channels: number, entries: Int32Array): void {
  const [spread, count] = [SPREAD, entries.length | 0]
  for (let x = 0, at = 0; x < count; x++, at = (at + channels) | 0)
    entries[x] = (spread[row[at]] << 2) | (spread[row[at + 1]] << 1) | spread[row[at + 2]]
}

/** Lists the pixels that have no result yet, and returns how many. So short a loop can wait for many entries at once. */
function lookUp(table: Int32Array, entries: Int32Array, results: Int32Array, unknown: Int32Array): number {
  const width = entries.length | 0
  for (let x = 0; x < width; x++) results[x] = table[entries[x]]
  let count = 0
  for (let x = 0; x < width; x++) if (results[x] === 0) unknown[count++] = x
  return count
}

function gather(row: Uint8Array, channels: number, places: Int32Array, colours: Uint8Array): void {
  for (let index = 0, to = 0; index < places.length; index++)
    for (let at = channels * places[index], end = at + 3; at < end; at++) colours[to++] = row[at]
}

const byteOf = (value: number): number => (value > 0 ? (value < 1 ? (255 * value + 0.5) | 0 : 255) : 0)

function store(results: Int32Array, row: Uint8Array, channels: number): void {
  for (let x = 0, at = 0, count = results.length | 0; x < count; x++, at = (at + channels) | 0) {
    const result = results[x]
    row[at] = result >> 16
    row[at + 1] = result >> 8
    row[at + 2] = result
  }
}

/** Recolours row `y` of `picture` in place. Only colours that `table` lacks go through `recolour`. */
export function byColours(
  picture: Picture,
  table: Int32Array,
  recolour: (colours: Float32Array) => void,
): (y: number) => void {
  const { width, channels, space } = picture
  const [entries, results, unknown] = [0, 1, 2].map(() => new Int32Array(width))
  const [samples, floats] = [new Uint8Array(3 * width), new Float32Array(3 * width)]

  function learn(row: Uint8Array, places: Int32Array): void {
    const colours = floats.subarray(0, 3 * places.length)
    gather(row, channels, places, samples)
    readRow({ width: places.length, height: 1, channels: 3, samples, space }, 0, colours)
    recolour(colours)
    if (space) convert(colours, space.fromWorking)
    for (let index = 0, at = 0; index < places.length; index++, at += 3) {
      const result = KNOWN | (byteOf(colours[at]) << 16) | (byteOf(colours[at + 1]) << 8) | byteOf(colours[at + 2])
      table[entries[places[index]]] = results[places[index]] = result
    }
  }

  return (y) => {
    const row = picture.samples.subarray(y * width * channels, (y + 1) * width * channels) as Uint8Array
    findEntries(row, channels, entries)
    const count = lookUp(table, entries, results, unknown)
    if (count > 0) learn(row, unknown.subarray(0, count))
    store(results, row, channels)
  }
}
