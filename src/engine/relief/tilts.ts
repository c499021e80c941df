/**
 * Fields of unit normals, each held as the complex number (x + iy) / (1 + z): its tilt. x runs right and y down, as in
 * the picture. A tilt's length is the tangent of half the angle from straight ahead, so 1 is edge-on. A rotation of
 * normals is then one complex division, and no field ever needs renormalising.
 */
import { createImage, type Image } from '../imaging/image'

/** An image of two channels. */
export type Tilts = Image

/** Stores the direction of (x, y, z). One that faces away is laid edge-on. */
export function storeNormal(tilts: Float32Array, at: number, x: number, y: number, z: number): void {
  const ahead = z > 0 ? z : 0
  const scale = 1 / (Math.sqrt(x * x + y * y + ahead * ahead) + ahead + 1e-30)
  tilts[at] = x * scale
  tilts[at + 1] = y * scale
}

/** Stores the tilt w = x + iy after the rotation that takes straight ahead to s = u + iv: (w + s) / (1 - conj(s) w). */
export function storeRotated(tilts: Float32Array, at: number, x: number, y: number, u: number, v: number): void {
  const real = 1 - u * x - v * y
  const imaginary = v * x - u * y
  const scale = 1 / (real * real + imaginary * imaginary + 1e-12)
  tilts[at] = ((x + u) * real + (y + v) * imaginary) * scale
  tilts[at + 1] = ((y + v) * real - (x + u) * imaginary) * scale
}

/**
 * Times a tilt, the slope that the relief takes: -n / sqrt(z^2 + (x^2 + y^2) / 4). That is the true slope where it is
 * gentle, and only 2 where the surface is edge-on.
 */
export function slopeFactor(x: number, y: number): number {
  const squared = x * x + y * y
  return -2 / Math.sqrt(squared < 1 ? (1 - squared) * (1 - squared) + squared : squared)
}

/** The usual colours of a normal map, in 0..1, with green up. */
export function normalMapOf(tilts: Tilts): Image {
  const map = createImage(tilts)
  const { data } = tilts
  for (let from = 0, to = 0; from < data.length; from += 2, to += 3) {
    const scale = 1 / (1 + data[from] * data[from] + data[from + 1] * data[from + 1])
    map.data[to] = 0.5 + data[from] * scale
    map.data[to + 1] = 0.5 - data[from + 1] * scale
    map.data[to + 2] = scale
  }
  return map
}
