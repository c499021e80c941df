/**
 * What lies beyond a picture's frame, as patches of the picture itself. It only says where each patch comes from, so it
 * serves the picture at every size, and its masks too.
 */
import { smoothstep } from './distance'
import { clamp, createImage, type Image } from './image'

/** A lattice of patches over the frame and around it. Two channels: the offset to each one's source, in frames. */
export type Surround = Image

/** The patches along the frame's long side, and beyond each of its edges. */
export const PATCHES = 16
export const RINGS = 6

/** Calls `place` with each patch that is not inside the frame, from the frame outward. */
export function layPatches(columns: number, rows: number, place: (x: number, y: number) => number[]): Surround {
  const surround = createImage({ width: columns + 2 * RINGS + 1, height: rows + 2 * RINGS + 1 }, 2)
  for (let ring = 0; ring <= RINGS; ring++) {
    for (let y = -ring; y <= rows + ring; y++) {
      for (let x = -ring; x <= columns + ring; x++) {
        if (Math.max(-x, x - columns, -y, y - rows) !== ring) continue
        const [fromX, fromY] = place(x, y)
        surround.data.set([(fromX - x) / columns, (fromY - y) / rows], 2 * ((y + RINGS) * surround.width + x + RINGS))
      }
    }
  }
  return surround
}

/** For a picture that has not been looked at: each patch is the nearest that lies inside. */
export const plainSurround = (): Surround =>
  layPatches(PATCHES, PATCHES, (x, y) => [x, y].map((at) => clamp(at, 1, PATCHES - 1)))

/** Over this share of the frame, a reflection fades into the patches. It hides the seam, and is too narrow to be read. */
const SEAM = 0.015
/** The share of the way between two patches over which they are mixed. Any more would wash out their texture. */
const OVERLAP = 0.5

/** Where a place falls on a lattice of `count` patches. Past the outermost, it goes to and fro among the outer ones. */
function onLattice(place: number, count: number): number {
  const at = place * (count - 2 * RINGS - 1) + RINGS
  const beyond = Math.max(-at, at - count + 1)
  if (beyond < 0) return at
  const back = RINGS - 2 - Math.abs((beyond % (2 * (RINGS - 2))) - (RINGS - 2))
  return at <= 0 ? back : count - 1 - Math.max(back, 1e-9)
}

/** Calls `take` with each place inside the frame that makes up the place (`x`, `y`) outside it. The shares sum to 1. */
export function borrow(
  { width, height, data }: Surround,
  x: number,
  y: number,
  take: (x: number, y: number, share: number) => void,
): void {
  const patched = smoothstep(Math.max(-x, x - 1, -y, y - 1) / SEAM)
  if (patched < 1) take(1 - Math.abs(1 - Math.abs(x)), 1 - Math.abs(1 - Math.abs(y)), 1 - patched)
  const column = onLattice(x, width)
  const row = onLattice(y, height)
  const right = smoothstep(0.5 + ((column % 1) - 0.5) / OVERLAP)
  const below = smoothstep(0.5 + ((row % 1) - 0.5) / OVERLAP)
  for (let corner = 0; corner < 4; corner++) {
    const share = patched * (corner & 1 ? right : 1 - right) * (corner & 2 ? below : 1 - below)
    if (share === 0) continue
    const at = 2 * ((Math.floor(row) + (corner >> 1)) * width + Math.floor(column) + (corner & 1))
    take(
      (column - RINGS) / (width - 2 * RINGS - 1) + data[at],
      (row - RINGS) / (height - 2 * RINGS - 1) + data[at + 1],
      share,
    )
  }
}
