/** Gives photos a shape exemplar's shapes before they are painted. */
import type { Observer } from '../../shared/job'
import { settingsFrom, type PaintSettings } from '../../shared/parameters'
import { PAINT_GEOMETRY, type PaintGeometrySettings } from '../../shared/warp'
import { withinSide, type Image } from '../imaging/image'
import type { LabelMap } from '../imaging/labels'
import type { Picture } from '../media/picture'
import type { Runtime } from '../nn/runtime'
import { wantedSide } from '../paint/sizes'

export interface Posing extends PaintSettings, Partial<PaintGeometrySettings> {
  /** The shape exemplar. */
  geometry?: string
}

/** A photo, with the masks that were painted on it. */
interface Sitter {
  photo: Picture
  mask?: LabelMap
  protect?: Image
  /** Whether the shape exemplar was found to show a like subject. */
  alike?: boolean
}

/** Paintings up to this size start from one warped photo, and so share their composition. */
const LEAST_WARPED_SIDE = 2048

/** Without a shape exemplar, it leaves every photo as it is. */
export async function reshaperFor(
  request: Posing,
  runtime: Runtime,
  observer: Observer,
): Promise<(sitter: Sitter, path: string, observer: Observer) => Promise<Sitter>> {
  if (request.geometry === undefined) return (sitter) => Promise.resolve(sitter)
  const [{ towardShapes }, { renderWarp, warpLabels, warpMask }] = await Promise.all([
    import('./warp-job'),
    import('../warp/render'),
  ])
  const { warpStrength, ...shaping } = settingsFrom(PAINT_GEOMETRY, { ...request })
  const reshape = await towardShapes(
    request.geometry,
    { ...request, ...shaping, strength: warpStrength },
    runtime,
    observer,
  )
  return async ({ photo, mask, protect }, path, own) => {
    const { warp, frame, poor } = await reshape(photo, path, own)
    // A camera's file is warped no larger than it is painted.
    const size = withinSide(frame, Math.max(wantedSide(request, frame), LEAST_WARPED_SIDE))
    return {
      photo: await renderWarp(photo, warp, size, own),
      alike: !poor,
      mask: mask && warpLabels(mask, warp),
      protect: protect && warpMask(protect, warp),
    }
  }
}
