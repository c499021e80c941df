/** Dense inverse search (Kroeger et al. 2016, 2.1-2.2): small patches are aligned one by one, and then averaged. */
import { clamp, createImage, type Image } from '../imaging/image'
import { MARGIN, PATCH, placeIn, type Level } from './pyramid'

const AREA = PATCH * PATCH
const STRIDE = 4
/** Added to a patch's Hessian, so that a flat one moves little. */
const DAMPING = 50
/** Of Gauss-Newton, in each sweep. */
const STEPS = 2
/** In pixels: a neighbour's motion this near is not worth trying, and a step this small is taken on trust and is the last. */
const SMALL = { difference: 0.3, step: 0.15 }

/** The corners of patches along one side. The last ends at the edge. */
const cornersAlong = (length: number): Int32Array =>
  Int32Array.from({ length: Math.max(0, Math.ceil((length - PATCH) / STRIDE)) + 1 }, (_, index) =>
    Math.max(0, Math.min(index * STRIDE, length - PATCH)),
  )

/** What `compare` found: the differences over a patch, and their sum. */
const differences = new Float32Array(AREA + 1)

/** The squared difference, less that of the means, between the patch at (x, y) and its place in the other frame. */
function compare(from: Level, to: Level, x: number, y: number, u: number, v: number): number {
  const { stride, tones } = to
  const own = from.tones
  const left = clamp(x + u, -MARGIN, to.width + MARGIN - PATCH - 1.01) + MARGIN
  const top = clamp(y + v, -MARGIN, to.height + MARGIN - PATCH - 1.01) + MARGIN
  const s = left - (left | 0)
  const t = top - (top | 0)
  let sum = 0
  let squares = 0
  for (let row = 0, index = 0, at = (top | 0) * stride + (left | 0), here = placeIn(from, x, y); row < PATCH; row++) {
    let before = tones[at] + t * (tones[at + stride] - tones[at])
    for (let column = 0; column < PATCH; column++) {
      const next = tones[at + column + 1] + t * (tones[at + column + 1 + stride] - tones[at + column + 1])
      const difference = before + s * (next - before) - own[here + column]
      differences[index++] = difference
      sum += difference
      squares += difference * difference
      before = next
    }
    at += stride
    here += stride
  }
  differences[AREA] = sum
  return squares - (sum * sum) / AREA
}

/** Per patch: its mean slopes, and the inverse of its Hessian. */
const TERMS = 5

function hessiansOf(level: Level, columns: Int32Array, rows: Int32Array): Float32Array {
  const { across, down, stride } = level
  const terms = new Float32Array(TERMS * columns.length * rows.length)
  for (let patch = 0, to = 0; to < terms.length; patch++) {
    let x = 0,
      y = 0,
      xx = DAMPING,
      xy = 0,
      yy = DAMPING
    const first = placeIn(level, columns[patch % columns.length], rows[Math.floor(patch / columns.length)])
    for (let row = first; row < first + PATCH * stride; row += stride) {
      for (let at = row; at < row + PATCH; at++) {
        x += across[at]
        y += down[at]
        xx += across[at] * across[at]
        xy += across[at] * down[at]
        yy += down[at] * down[at]
      }
    }
    xx -= (x * x) / AREA
    xy -= (x * y) / AREA
    yy -= (y * y) / AREA
    const scale = 1 / (xx * yy - xy * xy)
    terms[to++] = x / AREA
    terms[to++] = y / AREA
    terms[to++] = scale * yy
    terms[to++] = -scale * xy
    terms[to++] = scale * xx
  }
  return terms
}

/** Each patch's motion. Two sweeps, down and back up, each try the neighbours' motions and then descend. */
function search(from: Level, to: Level, start: Image, columns: Int32Array, rows: Int32Array): Float32Array {
  const [count, terms, { across, down, stride }] = [columns.length * rows.length, hessiansOf(from, columns, rows), from]
  const motions = new Float32Array(2 * count)
  for (let patch = 0; patch < count; patch++) {
    const x = Math.min(columns[patch % columns.length] + PATCH / 2, from.width - 1)
    const y = Math.min(rows[Math.floor(patch / columns.length)] + PATCH / 2, from.height - 1)
    motions[2 * patch] = start.data[2 * (y * from.width + x)]
    motions[2 * patch + 1] = start.data[2 * (y * from.width + x) + 1]
  }
  for (const way of [1, -1]) {
    for (let patch = way > 0 ? 0 : count - 1; patch >= 0 && patch < count; patch += way) {
      const column = patch % columns.length
      const x = columns[column]
      const y = rows[(patch - column) / columns.length]
      let u = motions[2 * patch]
      let v = motions[2 * patch + 1]
      let cost = compare(from, to, x, y, u, v)
      let isCompared = true
      for (let side = 0; side < 2; side++) {
        const other = patch - way * (side ? columns.length : 1)
        if (side ? other < 0 || other >= count : column - way < 0 || column - way >= columns.length) continue
        const p = motions[2 * other]
        const q = motions[2 * other + 1]
        if (Math.abs(p - u) + Math.abs(q - v) < SMALL.difference) continue
        const theirs = compare(from, to, x, y, p, q)
        isCompared = theirs < cost
        if (!isCompared) continue
        u = p
        v = q
        cost = theirs
      }
      if (!isCompared) compare(from, to, x, y, u, v)
      for (let step = 0; step < STEPS; step++) {
        const at = TERMS * patch
        let a = -terms[at] * differences[AREA]
        let b = -terms[at + 1] * differences[AREA]
        for (let index = 0, row = placeIn(from, x, y); index < AREA; row += stride) {
          for (let here = row; here < row + PATCH; here++, index++) {
            a += across[here] * differences[index]
            b += down[here] * differences[index]
          }
        }
        const p = clamp(terms[at + 2] * a + terms[at + 3] * b, -2, 2)
        const q = clamp(terms[at + 3] * a + terms[at + 4] * b, -2, 2)
        const isLast = Math.abs(p) + Math.abs(q) < SMALL.step
        const next = isLast ? 0 : compare(from, to, x, y, u - p, v - q)
        if (next > cost) break
        u -= p
        v -= q
        cost = next
        if (isLast) break
      }
      motions[2 * patch] = u
      motions[2 * patch + 1] = v
    }
  }
  return motions
}

/** Improves `start`, a flow of the levels' size. A pixel takes most from the patches that fit well, and that carry it to its own tone. */
export function alignPatches(from: Level, to: Level, start: Image): Image {
  const { width, height } = from
  const [columns, rows] = [cornersAlong(width), cornersAlong(height)]
  const [motions, flow, weights] = [
    search(from, to, start, columns, rows),
    createImage(from, 2),
    new Float32Array(width * height),
  ]
  const { data } = flow
  for (let patch = 0; 2 * patch < motions.length; patch++) {
    const x = columns[patch % columns.length]
    const y = rows[Math.floor(patch / columns.length)]
    const u = motions[2 * patch]
    const v = motions[2 * patch + 1]
    const trust = 1 / (AREA + compare(from, to, x, y, u, v))
    for (let row = 0; row < Math.min(PATCH, height); row++) {
      for (let column = 0, pixel = (y + row) * width + x; column < Math.min(PATCH, width); column++, pixel++) {
        const weight = trust / Math.max(1, Math.abs(differences[row * PATCH + column]))
        data[2 * pixel] += weight * u
        data[2 * pixel + 1] += weight * v
        weights[pixel] += weight
      }
    }
  }
  for (let at = 0; at < data.length; at++) data[at] /= weights[at >> 1]
  return flow
}
