/** The upright sides of a piece, traced where its footprint passes zero. A cross-section is one more side. */
import { partInside } from '../../engine/imaging/marching-squares'
import type { Field } from '../../shared/api'

export interface Walls {
  /** Triangles in millimetres, about the piece's middle and with z up. */
  positions: Float32Array
  normals: Float32Array
}

export const valuesOf = ({ samples }: Field): Float32Array => new Float32Array(samples.slice().buffer)

const OUTSIDE = -1e6
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
]

/** Only rows up to `lastRow`, which may be a fraction, are kept. */
export function wallsOf(
  { columns, rows, width, length, base, depth }: Field,
  values: Float32Array,
  lastRow = Infinity,
): Walls {
  const [positions, normals] = [[] as number[], [] as number[]]
  const inside = (x: number, y: number): number =>
    x < 0 || y < 0 || x >= columns || y >= rows ? OUTSIDE : Math.min(values[2 * (y * columns + x) + 1], lastRow - y)
  const level = (x: number, y: number): number => values[2 * (y * columns + x)] || 0

  /** Where the edge from a pixel on the piece to one off it leaves the piece. */
  const crossing = ([ax, ay]: number[], [bx, by]: number[]): number[] => {
    const t = inside(ax, ay) / (inside(ax, ay) - inside(bx, by))
    const [x, y] = [ax + t * (bx - ax), ay + t * (by - ay)]
    const top = base + depth * (level(ax, ay) + t * (level(bx, by) - level(ax, ay)))
    return [(x / (columns - 1) - 0.5) * width, (0.5 - y / (rows - 1)) * length, top]
  }

  function addCell(left: number, top: number): void {
    const corners = CORNERS.map(([x, y]) => [left + x, top + y])
    const polygon = partInside(corners, ([x, y]) => inside(x, y) > 0)
    for (const [index, [on, off]] of polygon.entries()) {
      const [nextOn, nextOff] = polygon[(index + 1) % polygon.length]
      if (!off || !nextOff) continue
      const [ax, ay, az] = crossing(on, off)
      const [bx, by, bz] = crossing(nextOn, nextOff)
      positions.push(ax, ay, 0, bx, by, bz, bx, by, 0, ax, ay, 0, ax, ay, az, bx, by, bz)
      for (let vertex = 0; vertex < 6; vertex++) normals.push(ay - by, bx - ax, 0)
    }
  }

  for (let y = -1; y < rows; y++) {
    for (let x = -1, before = 0; x < columns; x++) {
      const after = Number(inside(x + 1, y) > 0) + Number(inside(x + 1, y + 1) > 0)
      if ((before + after) % 4 > 0) addCell(x, y)
      before = after
    }
  }
  return { positions: Float32Array.from(positions), normals: Float32Array.from(normals) }
}

/** Width, length and height in millimetres. */
export function extentsOf(field: Field, values: Float32Array, { positions }: Walls): number[] {
  const across = [0, 1].map((axis) => {
    const own = positions.filter((_, at) => at % 3 === axis).sort()
    return own[own.length - 1] - own[0]
  })
  let highest = 0
  for (let at = 0; at < values.length; at += 2) if (values[at + 1] > 0 && values[at] > highest) highest = values[at]
  return [...across, field.base + field.depth * highest]
}
