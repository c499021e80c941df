/** One mountain valley, in metres: x runs east, z north, and the lake lies at height 0. */
import { sample } from '../../src/engine/imaging/bilinear'
import { createImage, type Image } from '../../src/engine/imaging/image'
import { uniform } from '../../src/engine/imaging/random'
import { resize } from '../../src/engine/imaging/resample'
import { ease, fill, fractal, noise } from './maths'

const [CELLS, CELL] = [1280, 10]
const GRID = { width: CELLS, height: CELLS }
/** East, north, height and radius. */
const SUMMITS = [
  [450, 5600, 1900, 2300],
  [-650, 6100, 1600, 2100],
  [1700, 6000, 1500, 2000],
  [-2100, 5200, 1400, 2100],
  [3200, 5000, 1500, 2200],
  [-1750, 2600, 700, 1800],
  [1900, 2300, 720, 1650],
  [-3900, 7600, 1700, 2800],
  [-1500, 9300, 1900, 2800],
  [2900, 9200, 1900, 3000],
  [-800, 1000, 190, 760],
]

const crease = (n: number): number => 0.25 - Math.abs(n)
export const mapAt = (map: Image, x: number, z: number): number => sample(map, x / CELL + CELLS / 2, z / CELL + 100)

function bedrock(x: number, z: number): number {
  const u = x + 330 * fractal(x / 1500, z / 1500, 3)
  const v = z + 330 * fractal(x / 1500 + 40, z / 1500, 3)
  let height = 130 * ease(2200, 4200, Math.hypot(1.3 * x, z))
  for (const [east, north, top, radius] of SUMMITS)
    height = Math.max(height, top * Math.max(0, 1 - Math.hypot(u - east, v - north) / radius) ** 1.2)
  return height - 14 + Math.min(0.6 * height, 520) * fractal(u / 950 + 3, v / 1250, 6, 0.47, crease)
}

/** Raindrops carve gullies and drop their load as scree, which noise alone does not imitate. */
function erode(map: Image): Image {
  const random = uniform(2)
  for (let drop = 0; drop < 500_000; drop++) {
    let x = CELLS * random()
    let y = CELLS * random()
    let dx = 0
    let dy = 0
    let load = 0
    for (let step = 0; step < 60 && Math.min(x, y) > 2 && Math.max(x, y) < CELLS - 3; step++) {
      const height = sample(map, x, y)
      dx = 2 * dx + sample(map, x - 0.5, y) - sample(map, x + 0.5, y)
      dy = 2 * dy + sample(map, x, y - 0.5) - sample(map, x, y + 0.5)
      const length = Math.sqrt(dx * dx + dy * dy) + 1e-6
      const fall = height - sample(map, x + (dx /= length), y + (dy /= length))
      const taken = 0.08 * (0.9 * Math.max(0, fall) - load)
      const at = Math.round(y) * CELLS + Math.round(x)
      for (let j = -1; j <= 1; j++)
        for (let i = -1; i <= 1; i++) map.data[at + j * CELLS + i] -= (taken * (2 - i * i) * (2 - j * j)) / 16
      load += taken
      x += dx
      y += dy
    }
  }
  return map
}

const HEIGHTS = erode(fill(createImage(GRID, 1), (i, j) => [bedrock((i - CELLS / 2) * CELL, (j - 100) * CELL)]))
const SMOOTHED = resize(resize(HEIGHTS, { width: 110, height: 110 }), GRID)

/** Positive on ridges, negative in gullies. */
export const prominence = (x: number, z: number): number => mapAt(HEIGHTS, x, z) - mapAt(SMOOTHED, x, z)

export function heightAt(x: number, z: number): number {
  const height = mapAt(HEIGHTS, x, z)
  const spit = 1 - Math.hypot((x + 95) / 80, (z - 135) / 36)
  if (spit > -1) return 6 * spit + 2.5 * fractal(x / 25, z / 25, 3) - 1.6 * fractal(x / 3, z / 3, 3, 0.4, crease)
  if (height < -8) return height
  const rough = 3 + 19 * ease(200, 800, height) * ease(-25, 15, prominence(x, z))
  return height + rough * fractal(x / 70, z / 70, 5, 0.52, crease)
}

/** How thickly trees grow, from 0 to 1. */
export const forestAt = (x: number, y: number, z: number): number =>
  ease(1, 3, y) * ease(480, 260, y + 420 * fractal(x / 330, z / 330, 3) + 100 * noise(x / 40, z / 40))

/** The height under which each place is in shadow, swept along the sun's rays. */
export function shadowMap([east, up, north]: readonly number[]): Image {
  const map = createImage(GRID, 1)
  const side = Math.sign(east)
  const run = Math.abs(east)
  for (let i = side > 0 ? CELLS - 2 : 1; i >= 0 && i < CELLS; i -= side) {
    for (let j = 0; j < CELLS; j++) {
      const [x, y] = [i + side, j + north / run]
      map.data[j * CELLS + i] = Math.max(sample(map, x, y), sample(HEIGHTS, x, y)) - (CELL * up) / run
    }
  }
  return map
}
