/** What recolouring finds: a change of colour that is fitted on a small copy and applied to a picture of any size. */
import type { RecolourSettings } from '../../shared/parameters'
import { luma } from '../imaging/colour'
import { localAffineRows, type LocalAffine } from '../imaging/guided-filter'
import { frameOf, rowOf, wholeOf, type Cutout, type Image, type Size } from '../imaging/image'
import { rowCalmer, type Calm } from './calm'
import { applyGrade, type Grade } from './grade'
import { applyGrid, type Grid, type Run } from './grid'

export interface ColourTransform {
  regions: { grade: Grade; grid?: Grid }[]
  /** Each region's weight, from the photo's colours. Needed with more than one region. */
  mattes?: LocalAffine
  /** Where noise must be calmed before it is stretched. */
  calm?: Calm
  /** What style fusion adds, from the photo's colours. */
  fusion?: LocalAffine
}

/** The part of a row that one region has a share in. */
export interface WeightedRun extends Run {
  region: number
  weights: Float32Array
}

/** Weights this near 0 or 1 are taken as such. That stops faint leaks, and most pixels then need one region's work. */
const DEAD_ZONE = 0.04

/** Cuts rows of a photo into runs. The weights of a pixel sum to 1, and are overwritten by the next call. */
export function runFinder(
  { regions, mattes }: ColourTransform,
  size: Size,
  area = frameOf(size),
): (photo: Float32Array, y: number) => WeightedRun[] {
  const { width } = area
  const planes = regions.map(() => new Float32Array(width).fill(1))
  if (!mattes) return (_, y) => planes.map((weights, region) => ({ size, y, x: 0, region, weights }))
  const matteRow = localAffineRows(mattes, size, area)
  const count = regions.length
  return (photo, y) => {
    const values = matteRow(photo, y)
    for (let x = 0; x < width; x++) {
      let sum = 0
      for (let region = 0; region < count; region++)
        sum += planes[region][x] = Math.max(0, values[x * count + region] - DEAD_ZONE)
      for (let region = 0; region < count; region++) planes[region][x] = sum > 0 ? planes[region][x] / sum : 1 / count
    }
    return planes.flatMap((plane, region) => {
      const runs: WeightedRun[] = []
      for (let x = 0; x < width; x++) {
        if (plane[x] === 0) continue
        // Short gaps are bridged, since each run has a cost of its own.
        let end = x + 1
        for (let ahead = end; ahead < width && ahead < end + 48; ahead++) if (plane[ahead] > 0) end = ahead + 1
        runs.push({ size, y, x, region, weights: plane.subarray(x, end) })
        x = end
      }
      return runs
    })
  }
}

/** Adds a run's `colours`, weighted, to its place in `row`. */
export function accumulate(row: Float32Array, colours: Float32Array, { x, weights }: WeightedRun): void {
  for (let pixel = 0, from = 0, to = 3 * x; pixel < weights.length; pixel++) {
    row[to++] += weights[pixel] * colours[from++]
    row[to++] += weights[pixel] * colours[from++]
    row[to++] += weights[pixel] * colours[from++]
  }
}

export type Blend = Pick<RecolourSettings, 'strength' | 'keepLuminance' | 'keepColour'>
export const IN_FULL: Blend = { strength: 1, keepLuminance: false, keepColour: false }

/** Gives `result` the brightness of `light` and the hue of `colour`, with as much of its saturation as fits. */
export function recombine(result: Float32Array, light: Float32Array, colour: Float32Array): void {
  for (let at = 0; at < result.length; at += 3) {
    const r = colour[at]
    const g = colour[at + 1]
    const b = colour[at + 2]
    const from = luma(r, g, b)
    const to = Math.min(1, Math.max(0, luma(light[at], light[at + 1], light[at + 2])))
    const [least, most] = [Math.min(r, g, b), Math.max(r, g, b)]
    const room = Math.min(
      (Math.max(1, most) - to) / (most - from + 1e-6),
      (to - Math.min(0, least)) / (from - least + 1e-6),
    )
    const chroma = Math.min((to + 0.1) / (Math.max(0, from) + 0.1), 2, room)
    result[at] = to + chroma * (r - from)
    result[at + 1] = to + chroma * (g - from)
    result[at + 2] = to + chroma * (b - from)
  }
}

/** Recolours row `y` of a photo, within the columns of a cutout. In place. */
export function rowRecolourer(
  transform: ColourTransform,
  { size, area }: Cutout,
  blend: Blend = IN_FULL,
): (row: Float32Array, y: number) => void {
  const { regions, mattes, calm, fusion } = transform
  const { strength, keepLuminance, keepColour } = blend
  const needsPhoto = Boolean(mattes ?? fusion) || strength < 1 || keepLuminance || keepColour
  const calmRow = calm && rowCalmer(calm, { size, area })
  const runsOf = runFinder(transform, size, area)
  const fusionRow = fusion && localAffineRows(fusion, size, area)
  const [photo, source, scratch] = [0, 1, 2].map(() => new Float32Array(3 * area.width))
  return (row, y) => {
    if (needsPhoto) photo.set(row)
    calmRow?.(row, y)
    if (mattes) {
      source.set(row)
      row.fill(0)
    }
    for (const run of runsOf(photo, y)) {
      const { grade, grid } = regions[run.region]
      const colours = mattes ? scratch.subarray(0, 3 * run.weights.length) : row
      if (mattes) colours.set(source.subarray(3 * run.x, 3 * run.x + colours.length))
      applyGrade(colours, grade)
      if (grid) applyGrid(colours, grid, { size, y, x: area.left + run.x })
      if (mattes) accumulate(row, colours, run)
    }
    const added = fusionRow?.(photo, y)
    if (added) for (let at = 0; at < row.length; at++) row[at] += added[at]

    if (keepLuminance || keepColour) recombine(row, keepLuminance ? photo : row, keepColour ? photo : row)
    if (strength < 1) for (let at = 0; at < row.length; at++) row[at] = photo[at] + strength * (row[at] - photo[at])
  }
}

export function recolourImage(photo: Image, transform: ColourTransform): Image {
  const result = { ...photo, data: photo.data.slice() }
  const recolourRow = rowRecolourer(transform, wholeOf(photo))
  for (let y = 0; y < photo.height; y++) recolourRow(rowOf(result, y), y)
  return result
}
