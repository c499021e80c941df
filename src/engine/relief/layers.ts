/** Normal decomposition (Wang 2020, section 6.2): structure, and detail as the rotation from it to the original. */
import type { SplitSettings, SurfaceSettings } from '../../shared/relief'
import { domainTransform } from '../imaging/domain-transform'
import { createImage } from '../imaging/image'
import { overFigure, spanOf, type Shape } from './shape'
import { storeRotated, type Tilts } from './tilts'

/** Both layers are straight ahead outside the outline. `normalMapOf` shows either. */
export interface Layers {
  structure: Tilts
  detail: Tilts
}

/** sigma_r of 1 on a normal map's colours, which change about as much as tilts do. */
const RANGE = 1
/** A value that no smoothing reaches across. */
const WALL = 1e4

/** Eq. 6.5, inside the outline. A larger `range` leaves more of the creases to the detail. */
export function decompose(shape: Shape, { grain }: SplitSettings, range = RANGE): Layers {
  const { bounds, width } = shape
  const normals = shape.normals.data
  const shiftOf = (y: number): number => 2 * (y * width + bounds.left - (y - bounds.top) * bounds.width)
  const walled = createImage(bounds, 2)
  walled.data.fill(WALL)
  overFigure(shape, (start, end, y) => walled.data.set(normals.subarray(2 * start, 2 * end), 2 * start - shiftOf(y)))
  const smooth = domainTransform(walled, walled, { spatial: (grain / 100) * spanOf(shape), range }).data

  const [structure, detail] = [createImage(shape, 2), createImage(shape, 2)]
  overFigure(shape, (start, end, y) => {
    for (let at = 2 * start, from = at - shiftOf(y); at < 2 * end; at += 2, from += 2) {
      const u = (structure.data[at] = smooth[from])
      const v = (structure.data[at + 1] = smooth[from + 1])
      storeRotated(detail.data, at, normals[at], normals[at + 1], -u, -v)
    }
  })
  return { structure, detail }
}

/** The detail rotated back onto the structure, each at its own strength. */
export function compose(
  shape: Shape,
  layers: Layers,
  { structureGain: s, detailGain: d }: Pick<SurfaceSettings, 'structureGain' | 'detailGain'>,
): Tilts {
  const normals = createImage(shape, 2)
  const structure = layers.structure.data
  const detail = layers.detail.data
  overFigure(shape, (start, end) => {
    for (let at = 2 * start; at < 2 * end; at += 2)
      storeRotated(normals.data, at, d * detail[at], d * detail[at + 1], s * structure[at], s * structure[at + 1])
  })
  return normals
}
