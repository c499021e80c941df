/** Paints one level: in one piece if it is small, and otherwise in tiles. */
import { areaOf, crop, frameOf, type Image } from '../imaging/image'
import { canvasOf, MOST_PIXELS } from './canvas'
import { descend } from './descend'
import { pyramidLoss } from './level-loss'
import { markerFor } from './marks'
import { paintInTiles } from './tiles'
import type { Work } from './work'

/** Yields the painted level in strips of its full width, from the top. */
export async function* paintLevel(work: Work): AsyncGenerator<Image, void, void> {
  const { level, start, runtime } = work
  const pixels = areaOf(level.size)
  // Each session keeps the memory of its largest run, and large levels cannot afford their predecessors'.
  if (pixels > MOST_PIXELS / 2) await runtime.release()
  const mark = markerFor(work)
  if (pixels > MOST_PIXELS) return yield* paintInTiles(work, mark)

  const canvas = await mark(canvasOf(start), 0, 0)
  const whole = (image: Image): Image => crop(image, frameOf(level.size))
  work.onPass(pixels, () => whole(canvas.image))
  if (level.steps === 0) return yield whole(canvas.image)
  const loss = await pyramidLoss(work, canvas, level.size, level.pyramid)
  yield whole(await descend(loss, canvas.image, level, (image) => work.onPass(pixels, () => whole(image()))))
}
