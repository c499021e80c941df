/** The dense field: a fine mesh of shifts, bilinear between its nodes, which is proved not to fold. */
import { clamp, createImage, mapValues, rowOf, wholeOf, type Cutout, type Image, type Size } from '../imaging/image'
import type { Surround } from '../imaging/surround'
import { meshOf, nodesOf, SPANS, type Spline } from './spline'

export interface Warp {
  /** Two channels, in fractions of the frame. The first and last nodes lie on the frame's edges. */
  shifts: Image
  /** What is shown where the field leaves the photo. */
  surround: Surround
}

/** Fine enough that the mesh's corners do not show in a print. */
const QUADS = 12 * SPANS
const NODES = nodesOf(QUADS + 1)
/** A margin for the rounding of a field to pixels. */
const LEAST_AREA = 0.01

/**
 * Whether any corner of a mesh of shifts is turned over. A bilinear patch's Jacobian determinant is least at a corner, so
 * that settles it for every place. `quads` would fill the frame.
 */
function folds({ width, height, data }: Image, quads: Size): boolean {
  const stride = 2 * width
  for (let y = 0; y < height - 1; y++) {
    for (let x = 0, at = y * stride; x < width - 1; x++, at += 2) {
      for (let corner = 0; corner < 4; corner++) {
        const row = at + (corner >> 1) * stride
        const column = at + (corner & 1) * 2
        const xx = 1 + quads.width * (data[row + 2] - data[row])
        const yx = quads.width * (data[row + 3] - data[row + 1])
        const xy = quads.height * (data[column + stride] - data[column])
        const yy = 1 + quads.height * (data[column + stride + 1] - data[column + 1])
        if (xx * yy - xy * yx < LEAST_AREA) return true
      }
    }
  }
  return false
}

function easedWhile(warp: Warp, folded: (warp: Warp) => boolean): Warp {
  while (folded(warp)) warp = { ...warp, shifts: mapValues(warp.shifts, (shift) => 0.95 * shift) }
  return warp
}

/** The fit keeps a coarser mesh from folding. Should the spline fold between its nodes, it is eased until it does not. */
export const warpOf = (spline: Spline, surround: Surround): Warp =>
  easedWhile({ shifts: meshOf(spline, NODES), surround }, ({ shifts }) =>
    folds(shifts, { width: QUADS, height: QUADS }),
  )

/** Pixels that are coarse beside the mesh cut across its bends, and could turn over where the field itself does not. */
export function unfoldedAt(warp: Warp, size: Size): Warp {
  if (Math.min(size.width, size.height) > 4 * QUADS) return warp
  return easedWhile(warp, (eased) => {
    const pixels = createImage(size, 2)
    const rows = shiftRows(eased, wholeOf(size))
    for (let y = 0; y < size.height; y++) rowOf(pixels, y).set(rows(y))
    return folds(pixels, size)
  })
}

/** The shifts across and down along each row of a cutout, in fractions of the frame. The row is reused. */
export function shiftRows({ shifts: { width, data } }: Warp, { size, area }: Cutout): (row: number) => Float32Array {
  const [quads, stride] = [width - 1, 2 * width]
  const cellOf = (place: number): number => clamp(Math.floor(place * quads), 0, quads - 1)
  const xs = new Float64Array(area.width).map((_, column) => (area.left + column + 0.5) / size.width)
  const cells = Int32Array.from(xs, cellOf)
  const fractions = xs.map((x, index) => x * quads - cells[index])
  const nodes = new Float64Array(stride)
  const shifts = new Float32Array(2 * xs.length)
  return (row) => {
    const y = (area.top + row + 0.5) / size.height
    const above = cellOf(y) * stride
    const down = y * quads - cellOf(y)
    for (let at = 0; at < stride; at++)
      nodes[at] = data[above + at] + down * (data[above + stride + at] - data[above + at])
    for (let index = 0; index < cells.length; index++) {
      const at = 2 * cells[index]
      shifts[2 * index] = nodes[at] + fractions[index] * (nodes[at + 2] - nodes[at])
      shifts[2 * index + 1] = nodes[at + 1] + fractions[index] * (nodes[at + 3] - nodes[at + 1])
    }
    return shifts
  }
}
