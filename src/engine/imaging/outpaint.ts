/**
 * Continues a picture beyond its frame with patches of its own, as image quilting does (Efros and Freeman 2001). The
 * result only says where each patch comes from, so it serves the picture at every size, and its masks too.
 */
import { smoothstep } from './distance'
import { boxBlur } from './guided-filter'
import { clamp, createImage, longSide, type Image, type Size } from './image'
import { uniform } from './random'
import { resize } from './resample'

/** A lattice of patches over the frame and around it. Two channels: the offset to each one's source, in frames. */
export type Surround = Image

/** The patches along the frame's long side, and beyond each of its edges. */
const PATCHES = 16
const RINGS = 6
/** Pixels between patches, in the copy that is searched. A patch reaches as far as its neighbours' centres. */
const STEP = 8
/** How far from the nearest whole patch a source is sought, in pixels. */
const SEARCH = 28

/** Costs beside the mean squared difference of colour. A patch that slid along the edge would break a horizon. */
const COSTS = { sliding: 4e-4, depth: 2e-5, avoided: 0.02, chance: 5e-4 }
/** The weight of a pixel whose colour is only expected. */
const EXPECTED = 0.5

/** Calls `place` with each patch that is not inside the frame, from the frame outward. */
function layPatches(columns: number, rows: number, place: (x: number, y: number) => number[]): Surround {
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

/** `avoid` is one channel, 1 on what should not be seen twice. */
export function outpaint(picture: Image, avoid: Image, seed = 0): Surround {
  const [columns, rows] = [picture.width, picture.height].map((side) =>
    Math.max(4, Math.round((PATCHES * side) / longSide(picture))),
  )
  const size: Size = { width: columns * STEP, height: rows * STEP }
  const source = resize(picture, size)
  const avoided = boxBlur(resize(avoid, size, 'linear'), STEP).data
  const margin = (RINGS + 1) * STEP
  const canvas = createImage({ width: size.width + 2 * margin, height: size.height + 2 * margin })
  const known = createImage(canvas, 1)
  // What is still unknown is expected to be like the nearest edge, so a patch brings in no new thing.
  for (let pixel = 0; pixel < known.data.length; pixel++) {
    const x = (pixel % canvas.width) - margin
    const y = Math.floor(pixel / canvas.width) - margin
    const nearest = clamp(y, 0, size.height - 1) * size.width + clamp(x, 0, size.width - 1)
    for (let c = 0; c < 3; c++) canvas.data[3 * pixel + c] = source.data[3 * nearest + c]
    known.data[pixel] = Number(x >= 0 && y >= 0 && x < size.width && y < size.height)
  }
  const random = uniform(seed)

  /** Visits a patch's pixels: their places on the canvas, and their offsets from its centre in the source. */
  const overPatch = (x: number, y: number, visit: (pixel: number, offset: number, sampled: boolean) => void): void => {
    for (let down = -STEP; down < STEP; down++) {
      for (let across = -STEP; across < STEP; across++) {
        const pixel = (margin + y + down) * canvas.width + margin + x + across
        visit(pixel, down * size.width + across, (across + 2 * down) % 3 === 0)
      }
    }
  }

  /** Only a patch's part outside the frame is ever seen. Matched to what lies deeper in, it would bring that out with it. */
  const isDeepInside = (pixel: number): boolean => {
    const x = (pixel % canvas.width) - margin
    const y = Math.floor(pixel / canvas.width) - margin
    return Math.min(x, y, size.width - 1 - x, size.height - 1 - y) > 0
  }

  const bestSource = (x: number, y: number): number => {
    const [offsets, colours, weights]: number[][] = [[], [], []]
    overPatch(x, y, (pixel, offset, sampled) => {
      if (!sampled || isDeepInside(pixel)) return
      weights.push(known.data[pixel] || EXPECTED)
      offsets.push(3 * offset)
      colours.push(canvas.data[3 * pixel], canvas.data[3 * pixel + 1], canvas.data[3 * pixel + 2])
    })
    const [nearX, nearY] = [clamp(x, STEP, size.width - STEP), clamp(y, STEP, size.height - STEP)]
    const [costX, costY] = [nearX === x, nearY === y].map((along) => (along ? COSTS.sliding : COSTS.depth))
    const { data } = source
    let [best, least] = [0, Infinity]
    for (let row = Math.max(STEP, nearY - SEARCH); row <= Math.min(size.height - STEP, nearY + SEARCH); row++) {
      for (
        let column = Math.max(STEP, nearX - SEARCH);
        column <= Math.min(size.width - STEP, nearX + SEARCH);
        column++
      ) {
        const centre = row * size.width + column
        const moving = costX * Math.abs(column - nearX) + costY * Math.abs(row - nearY)
        let cost = 2 * offsets.length * (moving + COSTS.avoided * avoided[centre] + COSTS.chance * random())
        for (let index = 0; index < offsets.length && cost < least; index++) {
          const at = 3 * centre + offsets[index]
          const red = data[at] - colours[3 * index]
          const green = data[at + 1] - colours[3 * index + 1]
          const blue = data[at + 2] - colours[3 * index + 2]
          cost += weights[index] * (red * red + green * green + blue * blue)
        }
        if (cost < least) [best, least] = [centre, cost]
      }
    }
    return best
  }

  return layPatches(columns, rows, (column, row) => {
    const centre = bestSource(column * STEP, row * STEP)
    overPatch(column * STEP, row * STEP, (pixel, offset) => {
      if (known.data[pixel]) return
      known.data[pixel] = 1
      for (let c = 0; c < 3; c++) canvas.data[3 * pixel + c] = source.data[3 * (centre + offset) + c]
    })
    return [(centre % size.width) / STEP, Math.floor(centre / size.width) / STEP]
  })
}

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
