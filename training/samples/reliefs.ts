/** The Relief workspace's samples: a scallop to carve, and fish scales to lay on it. */
import { createImage, mapValues, type Image } from '../../src/engine/imaging/image'
import { MeshCollector, type Mesh } from '../../src/engine/media/mesh'

const RIBS = 15

/** One valve, with its hinge at the origin and its ears behind it. */
export function scallop(): Mesh {
  const mesh = new MeshCollector()
  const sheet = (
    rows: number,
    columns: number,
    at: (out: number, across: number) => [number, number, number],
  ): void => {
    const first = mesh.vertices
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        mesh.vertex(...at(row / rows, (2 * column) / columns - 1))
        const here = first + row * (columns + 1) + column
        if (row > 0 && column > 0) mesh.fan([here, here - 1, here - columns - 2, here - columns - 1])
      }
    }
  }
  sheet(56, 10 * RIBS, (out, across) => {
    const rib = Math.sqrt(1.05 - Math.cos(Math.PI * RIBS * (across + 1))) / 1.43
    const radius = (0.02 + out) * (1 - 0.3 * across ** 2) * (1 + 0.03 * rib * out)
    const swell = 0.3 * Math.sin(Math.PI * (0.03 + 0.94 * out) ** 0.62) * Math.sqrt(1.02 - across ** 2)
    const growth = 0.0025 * out * Math.sin(34 * out ** 1.6)
    return [radius * Math.sin(1.02 * across), radius * Math.cos(1.02 * across), swell + 0.032 * out * rib + growth]
  })
  sheet(14, 60, (out, across) => {
    const x = across * (0.34 - 0.06 * Math.sin(2.2 * out))
    return [
      x,
      0.26 * out - 0.02,
      0.008 * Math.hypot(x, 0.26 * out) * Math.cos(22 * Math.atan2(x, 0.26 * out + 0.03)) * 3 - 0.02,
    ]
  })
  return mesh.finish()
}

/** A height map that repeats. */
export function scales(side: number, count = 10): Image {
  return mapValues(createImage({ width: side, height: side }, 1), (_, at) => {
    const x = (count * (at % side)) / side
    const y = (2 * count * Math.floor(at / side)) / side
    // Each row lies over the one below it.
    for (let row = Math.floor(y) - 1; ; row++) {
      const u = ((x + (row & 1) / 2) % 1) - 0.5
      const v = (y - row) / 2
      const reach = Math.hypot(u, v) / 0.56
      if (reach < 1)
        return 0.25 + 0.7 * (0.45 + 1.1 * v) * (1 - reach ** 8) * (0.8 + 0.02 * Math.cos(14 * Math.atan2(u, v + 0.3)))
    }
  })
}
