/** Makes a sheet of detail repeat without a seam. */
import { smoothstep } from '../imaging/distance'
import { crop, pixelsAt } from '../imaging/image'
import type { Tilts } from './tilts'

/** The two sides are blended over this share of the sheet. */
const OVERLAP = 1 / 10

function transposed(sheet: Tilts): Tilts {
  const { width, height } = sheet
  const order = new Int32Array(width * height)
  for (let x = 0, to = 0; x < width; x++) for (let y = 0; y < height; y++) order[to++] = y * width + x
  return { ...pixelsAt(sheet, order), width: height, height: width }
}

/** The mean squared difference between `rows` rows from `a` and from `b`, on a sample of them. */
function mismatch({ data, width }: Tilts, a: number, b: number, rows: number): number {
  const [length, gap] = [2 * width * rows, 2 * width * (b - a)]
  const step = 2 * Math.floor(length / 8000) + 1
  let sum = 0
  for (let at = 2 * width * a, end = at + length; at < end; at += step) sum += (data[at] - data[at + gap]) ** 2
  return (sum * step) / length
}

/** Whether the last rows lead into the first as smoothly as rows inside the sheet lead into the next. */
function repeatsDown({ data, width, height }: Tilts): boolean {
  const kinks = Float64Array.from({ length: height }, (_, y) => {
    const [above, here, below] = [height - 1, 0, 1].map((offset) => 2 * width * ((y + offset) % height))
    let sum = 0
    for (let at = 0; at < 2 * width; at++) sum += (data[above + at] - 2 * data[here + at] + data[below + at]) ** 2
    return sum
  })
  const inside = kinks.slice(1, -1).sort()
  return Math.max(kinks[0], kinks[height - 1]) <= 2 * inside[Math.floor(0.95 * inside.length)]
}

/**
 * Cuts the sheet where it best resumes its own start, so that a regular pattern stays in step, and blends there. Of
 * cuts that fit alike, the one that keeps more wins.
 */
function closeDown(sheet: Tilts): Tilts {
  const { width, height, data } = sheet
  const overlap = Math.floor(OVERLAP * height)
  if (overlap < 1 || repeatsDown(sheet)) return sheet
  let [period, least] = [height - overlap, Infinity]
  for (let rows = height - overlap; rows >= 0.55 * height; rows--) {
    const error = mismatch(sheet, 0, rows, overlap) / rows
    if (error < least) [period, least] = [rows, error]
  }
  const closed = crop(sheet, { left: 0, top: 0, width, height: period })
  for (let at = 0; at < 2 * width * overlap; at++) {
    const beyond = data[at + 2 * width * period]
    closed.data[at] = beyond + smoothstep((Math.floor(at / (2 * width)) + 0.5) / overlap) * (data[at] - beyond)
  }
  return closed
}

/** A sheet that already repeats keeps its size and values. */
export const seamless = (sheet: Tilts): Tilts => transposed(closeDown(transposed(closeDown(sheet))))
