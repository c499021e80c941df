/** A piece of a painting as the network takes it, and the samples that stand in for pieces too large. */
import { areaOf, createImage, extend, frameOf, paste, type Image, type Rectangle, type Size } from '../imaging/image'
import { ONE_REGION, resizeLabels, uniformLabels, UNLABELLED, type LabelMap } from '../imaging/labels'
import { SIDE_MULTIPLE } from '../style/statistics'

export interface Canvas {
  image: Image
  /** Which region's statistics each pixel counts toward. Absent if all count toward one. */
  labels?: LabelMap
}

/** A picture of `size`, of which any area can be had without the whole being held. */
export interface Source {
  size: Size
  image(area: Rectangle): Image
  /** Over the whole frame, at any resolution. */
  labels?: LabelMap
}

/** With more pixels than this, a picture is sampled and tiled. It bounds the memory of a network pass. */
export const MOST_PIXELS = 800_000

export function paddedSize({ width, height }: Size): Size {
  return {
    width: Math.ceil(width / SIDE_MULTIPLE) * SIDE_MULTIPLE,
    height: Math.ceil(height / SIDE_MULTIPLE) * SIDE_MULTIPLE,
  }
}

/** One area, extended to the right and down to suit the network. */
export function canvasOf(source: Source, area = frameOf(source.size)): Canvas {
  const image = extend(source.image(area), paddedSize(area))
  return { image, labels: source.labels && resizeLabels(resizeLabels(source.labels, source.size, area), image) }
}

const CROP = 96
const CROPS_ACROSS = 7
export const SAMPLE_PIXELS = (CROP * CROPS_ACROSS) ** 2
/** Cells this near a crop's edge see the next crop, and do not count. */
const SEAM = 8

/** The whole of a small picture, or a mosaic of crops spread evenly over a large one. */
export function sampleOf(source: Source): Canvas {
  const { size } = source
  if (areaOf(size) <= MOST_PIXELS) return canvasOf(source)
  const crop = { width: Math.min(CROP, size.width), height: Math.min(CROP, size.height) }
  const image = createImage(paddedSize({ width: CROPS_ACROSS * crop.width, height: CROPS_ACROSS * crop.height }))
  const labels = uniformLabels(image)
  labels.labels.fill(UNLABELLED)
  for (let index = 0; index < CROPS_ACROSS ** 2; index++) {
    // A golden lattice covers the frame evenly in both directions.
    const left = Math.floor(((index + 0.5) / CROPS_ACROSS ** 2) * (size.width - crop.width))
    const top = Math.floor((((index + 0.5) * 0.618034) % 1) * (size.height - crop.height))
    const area = { left, top, ...crop }
    const x = (index % CROPS_ACROSS) * crop.width
    const y = Math.floor(index / CROPS_ACROSS) * crop.height
    paste(image, source.image(area), x, y)
    const own = resizeLabels(source.labels ?? ONE_REGION, size, area).labels
    for (let row = SEAM; row < crop.height - SEAM; row++) {
      labels.labels.set(
        own.subarray(row * crop.width + SEAM, (row + 1) * crop.width - SEAM),
        (y + row) * image.width + x + SEAM,
      )
    }
  }
  return { image, labels }
}
