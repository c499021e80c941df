/** Shows a photo, and its masks, through a warp. */
import type { Observer } from '../../shared/job'
import { longSide, pixelsAt, scaled, wholeOf, type Cutout, type Image, type Size } from '../imaging/image'
import type { LabelMap } from '../imaging/labels'
import { remap, remapNearest } from '../imaging/remap'
import { checkpoint } from '../media/cancellation'
import type { Picture } from '../media/picture'
import { resizePicture } from '../media/pipeline'
import { shiftRows, type Warp } from './field'

/**
 * One cutout of the warped picture, in the photo's own depth and colour space. `photo` is the whole photo, at any size;
 * it is quickest at the cutout's `size`.
 */
export function warpPicture(photo: Picture, warp: Warp, cutout: Cutout = wholeOf(photo)): Picture {
  const { size, area } = cutout
  const rows = shiftRows(warp, { size, area: { ...area, width: area.width + 1 } })
  return { ...photo, width: area.width, height: area.height, samples: remap(photo, rows, cutout, warp.surround) }
}

const STRIP_PIXELS = 1_000_000
/** A small result is drawn from a copy this much larger, so that the parts that grow stay sharp. */
const SPARE_DETAIL = 2

/** The whole warped picture at `size`, a strip at a time so that it can be cancelled. */
export async function renderWarp(photo: Picture, warp: Warp, size: Size, observer: Observer = {}): Promise<Picture> {
  const scale = (SPARE_DETAIL * longSide(size)) / longSide(photo)
  const source = await resizePicture(photo, scaled(photo, Math.min(1, scale)))
  const length = size.width * photo.channels
  const samples = new (photo.samples instanceof Uint16Array ? Uint16Array : Uint8Array)(length * size.height)
  const rows = Math.ceil(STRIP_PIXELS / size.width)
  for (let top = 0; top < size.height; top += rows) {
    observer.progress?.({ stage: 'Warping', done: top / size.height })
    await checkpoint(observer)
    const area = { left: 0, top, width: size.width, height: Math.min(rows, size.height - top) }
    samples.set(warpPicture(source, warp, { size, area }).samples, top * length)
  }
  return { ...photo, width: size.width, height: size.height, samples }
}

const sourcesOf = (size: Size, warp: Warp): Int32Array =>
  remapNearest(size, shiftRows(warp, wholeOf(size)), warp.surround)

export const warpMask = (mask: Image, warp: Warp): Image => ({
  ...mask,
  data: pixelsAt(mask, sourcesOf(mask, warp)).data,
})

export function warpLabels(map: LabelMap, warp: Warp): LabelMap {
  const sources = sourcesOf(map, warp)
  return { ...map, labels: map.labels.map((_, pixel) => map.labels[sources[pixel]]) }
}
