/** Borrows the exemplar's finest detail for a painting that is being enlarged, from where it looks alike one size down. */
import { add, longSide, mixInto, scaled, subtract } from '../imaging/image'
import { UNLABELLED } from '../imaging/labels'
import { uniform } from '../imaging/random'
import { resize } from '../imaging/resample'
import { largestOf } from '../imaging/vectors'
import type { Canvas } from './canvas'
import { patchwork, swatchesOf } from './patchwork'
import { trustOver } from './underpainting'
import type { Work } from './work'

const PATCH = 8

/** Adds marks to a canvas whose corner is at (`left`, `top`) of the picture. */
export type Marker = (canvas: Canvas, left: number, top: number) => Promise<Canvas>

export function markerFor(work: Work): Marker {
  const { level, coarser, palette, underpainting } = work
  if (!coarser) return (canvas) => Promise.resolve(canvas)
  // Marks are a start, which the descent corrects. The weightiest exemplar's are enough.
  const { image, labels } = work.exemplars[largestOf(palette.exemplars.map(({ weight }) => weight))]
  const usable = (x: number, y: number): boolean => labels?.labels[y * image.width + x] !== UNLABELLED
  const blurred = resize(resize(image, scaled(image, longSide(coarser) / longSide(level.size))), image)
  const swatches = swatchesOf(subtract(image, blurred), blurred, PATCH, uniform(work.seed), usable)
  return async (canvas, left, top) => {
    const detail = await patchwork(canvas.image, swatches, work, [left, top])
    const image = add(canvas.image, detail, level.marks)
    if (underpainting) mixInto(image, canvas.image, trustOver(underpainting, level.size, image, left, top))
    return { ...canvas, image }
  }
}
