/** Anything that can be a target or a source of detail, and its shape at any size. */
import type { Quality } from '../../shared/parameters'
import { RELIEF_FRAME, type FrameSettings, type PictureSettings, type ViewSettings } from '../../shared/relief'
import { longSide, mapValues, scaled, withLongSide, type Image } from '../imaging/image'
import type { Picture } from '../media/picture'
import { resizePicture } from '../media/pipeline'
import { isGreenDown, kindOf, type PictureKind } from './detect'
import { shapeOfHeights } from './from-heights'
import { shapeOfMesh } from './from-mesh'
import { shapeOfNormals } from './from-normals'
import { modellingOf, shapeOfModelling, type Modelling } from './from-photo'
import type { Model } from './model'
import { figureBounds, resizeOutline, resizeShape, type Shape } from './shape'

/** A picture holds its file's own numbers, which no colour profile has touched. */
export type Source = { model: Model } | { picture: Picture }
export type SourceKind = PictureKind | 'mesh'

export interface ShapeSettings extends ViewSettings, PictureSettings, FrameSettings {
  /** A draft of a mesh is not antialiased, and takes a quarter of the time. */
  quality?: Quality
}

const MESH_SIDE = 1024
/** Above this a mesh's stairs are too small to see. */
const LARGEST_ANTIALIASED = 2048

export function sourceKind(source: Source, { as }: Pick<PictureSettings, 'as'>): SourceKind {
  return 'model' in source ? 'mesh' : as === 'auto' ? kindOf(source.picture) : as
}

/** The long side of a source's shape when no size is asked for. */
export const usualSide = (source: Source): number =>
  'model' in source ? MESH_SIDE : Math.min(longSide(source.picture), RELIEF_FRAME.size.max)

function trimmed(shape: Shape, mask: Image): Shape {
  const { data } = resizeOutline(mask, shape)
  const outline = mapValues(shape.outline, (coverage, pixel) => Math.min(coverage, data[pixel]))
  return { ...shape, outline, bounds: figureBounds(outline) }
}

/**
 * The slow half of `shapeOf`. What it returns does not depend on roundness or carving, so it can be kept while those
 * change. `outline` is stretched over the frame; it replaces the one that a picture shows, and trims that of a mesh.
 */
export async function study(source: Source, settings: ShapeSettings, outline?: Image): Promise<Shape | Modelling> {
  const side = settings.size ?? usualSide(source)
  if ('model' in source) {
    const shape = shapeOfMesh(source.model, settings, side, settings.quality !== 'draft' && side <= LARGEST_ANTIALIASED)
    return outline ? trimmed(shape, outline) : shape
  }
  const kind = sourceKind(source, settings)
  const size = withLongSide(source.picture, side)
  // A normal map is enlarged as a shape, since its background's colour would bleed into it as a picture.
  const read = kind === 'normals' && side > longSide(source.picture) ? scaled(source.picture, 1) : size
  const picture = await resizePicture(source.picture, read)
  const given = outline && resizeOutline(outline, read)
  if (kind === 'height') return shapeOfHeights(picture, given)
  if (kind === 'photo') return modellingOf(picture, settings, given)
  const greenDown = settings.green === 'auto' ? isGreenDown(source.picture) : settings.green === 'down'
  return resizeShape(shapeOfNormals(picture, greenDown, given), size)
}

export const shapeOfStudy = (studied: Shape | Modelling, settings: ShapeSettings): Shape =>
  'carving' in studied ? shapeOfModelling(studied, settings) : studied

export const shapeOf = async (source: Source, settings: ShapeSettings, outline?: Image): Promise<Shape> =>
  shapeOfStudy(await study(source, settings, outline), settings)
