/** Where the result depends on colour alone, each 8-bit colour is worked out once. A photo has few of them. */
import type { Observer } from '../../shared/job'
import { wholeOf } from '../imaging/image'
import { checkpoint } from '../media/cancellation'
import { readRow, writeRow, type Picture } from '../media/picture'
import { rowRecolourer, type Blend, type ColourTransform } from './transform'

/** A byte's bits, three apart. With the channels' bits interleaved, like colours lie together in memory. */
const SPREAD = Int32Array.from({ length: 256 }, (_, byte) => parseInt(byte.toString(2), 8))

/** Set in every entry of the table that holds a result. */
const KNOWN = 1 << 24
const ROWS_BETWEEN_CHECKS = 512

/** Replaces the colours of a row that `table` knows. Lists where the others are, and returns how many. */
function replaceKnown(row: Uint8Array, channels: number, table: Int32Array, unknown: Int32Array): number {
  const spread = SPREAD
  let count = 0
  for (let at = 0; at < row.length; at += channels) {
    const result = table[(spread[row[at]] << 2) | (spread[row[at + 1]] << 1) | spread[row[at + 2]]]
    if (result === 0) unknown[count++] = at
    else {
      row[at] = result >> 16
      row[at + 1] = result >> 8
      row[at + 2] = result
    }
  }
  return count
}

function gather(row: Uint8Array, places: Int32Array, colours: Uint8Array): void {
  for (let index = 0, to = 0; index < places.length; index++)
    for (let at = places[index], end = at + 3; at < end; at++) colours[to++] = row[at]
}

/** Enters the `results` for those places in the table, and in the row. */
function learn(row: Uint8Array, places: Int32Array, results: Uint8Array, table: Int32Array): void {
  for (let index = 0, from = 0; index < places.length; index++, from += 3) {
    const at = places[index]
    const entry = (SPREAD[row[at]] << 2) | (SPREAD[row[at + 1]] << 1) | SPREAD[row[at + 2]]
    const result = (table[entry] ||= KNOWN | (results[from] << 16) | (results[from + 1] << 8) | results[from + 2])
    row[at] = result >> 16
    row[at + 1] = result >> 8
    row[at + 2] = result
  }
}

/** In place. */
export async function byColours(
  picture: Picture,
  transform: ColourTransform,
  blend: Blend,
  observer: Observer,
): Promise<Picture> {
  const { width, height, channels, space } = picture
  const recolourRow = rowRecolourer(transform, wholeOf(picture), blend)
  const table = new Int32Array(2 ** 24)
  const unknown = new Int32Array(width)
  const samples = new Uint8Array(3 * width)
  const floats = new Float32Array(3 * width)
  for (let y = 0; y < height; y++) {
    if (y % ROWS_BETWEEN_CHECKS === 0) await checkpoint(observer)
    const row = picture.samples.subarray(y * width * channels, (y + 1) * width * channels) as Uint8Array
    const places = unknown.subarray(0, replaceKnown(row, channels, table, unknown))
    if (places.length === 0) continue
    const fresh: Picture = { width: places.length, height: 1, channels: 3, samples, space }
    const colours = floats.subarray(0, 3 * places.length)
    gather(row, places, samples)
    readRow(fresh, 0, colours)
    recolourRow(colours, y)
    writeRow(fresh, 0, colours)
    learn(row, places, samples, table)
  }
  return picture
}
