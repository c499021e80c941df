/** An orthographic z-buffer. */
import { createImage, type Image, type Size } from '../imaging/image'
import type { Mesh } from '../media/mesh'

/** Twice the signed area between a pixel's centre and the edge from `a` to `b`, which index the positions. */
export const edgeArea = (positions: Float32Array, a: number, b: number, x: number, y: number): number =>
  (positions[a] - x) * (positions[b + 1] - y) - (positions[a + 1] - y) * (positions[b] - x)

/** The nearest triangle at each pixel, or -1, and its depth. Positions are in pixels, and greater z is nearer. */
export function rasterise({ positions, triangles }: Mesh, size: Size): { faces: Int32Array; depths: Image } {
  const { width, height } = size
  const faces = new Int32Array(width * height).fill(-1)
  const depths = createImage(size, 1)
  const nearest = depths.data.fill(-Infinity)
  const draw = (face: number, a: number, b: number, c: number): void => {
    const top = Math.max(0, Math.ceil(Math.min(positions[a + 1], positions[b + 1], positions[c + 1])))
    const bottom = Math.min(height - 1, Math.floor(Math.max(positions[a + 1], positions[b + 1], positions[c + 1])))
    const left = Math.max(0, Math.ceil(Math.min(positions[a], positions[b], positions[c])))
    const right = Math.min(width - 1, Math.floor(Math.max(positions[a], positions[b], positions[c])))
    const scale = 1 / edgeArea(positions, a, b, positions[c], positions[c + 1])
    if (!Number.isFinite(scale)) return
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        // Two triangles find the same area for the edge that they share, so no pixel falls between them.
        const u = scale * edgeArea(positions, b, c, x, y)
        const v = scale * edgeArea(positions, c, a, x, y)
        const w = scale * edgeArea(positions, a, b, x, y)
        const least = Math.min(u, v, w)
        if (least < 0) {
          // Each weight is linear along the row, so the gap to the triangle can be crossed at once.
          const from = least === u ? b : least === v ? c : a
          const to = least === u ? c : least === v ? a : b
          const gain = scale * (positions[from + 1] - positions[to + 1])
          if (gain <= 0) break
          x += Math.max(0, Math.floor(-least / gain) - 1)
          continue
        }
        const depth = u * positions[a + 2] + v * positions[b + 2] + w * positions[c + 2]
        if (depth <= nearest[y * width + x]) continue
        nearest[y * width + x] = depth
        faces[y * width + x] = face
      }
    }
  }
  for (let at = 0; at < triangles.length; at += 3)
    draw(at / 3, 3 * triangles[at], 3 * triangles[at + 1], 3 * triangles[at + 2])
  return { faces, depths }
}
