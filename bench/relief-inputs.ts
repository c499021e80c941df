/** Generated targets for the relief bench. */
import { createImage, mapValues, type Image } from '../src/engine/imaging/image'
import { MeshCollector, type Mesh } from '../src/engine/media/mesh'
import { normalsOf, wholeFrame } from '../src/engine/relief/shape'
import { normalMapOf } from '../src/engine/relief/tilts'

/** A square of `value` over coordinates from -1 to 1. */
function field(side: number, value: (x: number, y: number) => number): Image {
  const place = (pixel: number): number => (2 * pixel + 1) / side - 1
  return mapValues(createImage({ width: side, height: side }, 1), (_, at) =>
    value(place(at % side), place(Math.floor(at / side))),
  )
}

const ripples = (x: number, y: number): number =>
  0.012 * Math.sin(11 * x + 2 * Math.sin(7 * y)) * Math.sin(13 * y) + 0.001 * Math.sin(97 * x + 9 * Math.sin(23 * y))

/** The normal map of a rippled dome that covers three quarters of its frame, on white. */
export function dome(side: number): Image {
  const body = (x: number, y: number): number => 0.95 - x * x - y * y
  const outline = field(side, (x, y) => Number(body(x, y) > 0))
  const heights = field(side, (x, y) => side * (0.15 * body(x, y) + ripples(x, y)))
  const map = normalMapOf(normalsOf(heights, outline))
  return mapValues(map, (colour, at) => (outline.data[Math.floor(at / 3)] ? colour : 1))
}

/** The normal map of rows of studs. */
export function studs(side: number): Image {
  const heights = field(side, (x, y) => (side / 120) * Math.hypot(0.3, Math.sin(17 * x) * Math.sin(17 * y + 5 * x)))
  return normalMapOf(normalsOf(heights, wholeFrame(heights)))
}

/** A rippled ball of about that many triangles. */
export function ball(triangles: number): Mesh {
  const [mesh, rows] = [new MeshCollector(), Math.ceil(Math.sqrt(triangles / 2))]
  for (let row = 0, at = 0; row <= rows; row++) {
    for (let column = 0; column <= rows; column++, at++) {
      const [down, round] = [(Math.PI * row) / rows, (2 * Math.PI * column) / rows]
      const [x, y, z] = [Math.sin(down) * Math.sin(round), Math.cos(down), Math.sin(down) * Math.cos(round)]
      const radius = 1 + 3 * ripples(x, y)
      mesh.vertex(radius * x, radius * y, radius * z)
      if (row > 0 && column > 0) mesh.fan([at, at - rows - 1, at - rows - 2, at - 1])
    }
  }
  return mesh.finish()
}
