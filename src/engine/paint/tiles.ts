/**
 * Paints a level too large for one pass. The descent is rehearsed on a sample of the whole picture, and every tile then
 * repeats its steps under its pulls. All tiles so undergo one and the same local operation, and cannot drift apart.
 */
import { between, grown, relativeTo, within } from '../imaging/areas'
import { areaOf, createImage, crop, frameOf, paste, type Image, type Rectangle } from '../imaging/image'
import { recorder, type Objective } from '../nn/lbfgs'
import type { Feeds } from '../nn/session'
import { imageValues, regionRows, SIDE_MULTIPLE } from '../style/statistics'
import { canvasOf, sampleOf } from './canvas'
import { descend } from './descend'
import { lossOf, tapsFor } from './level-loss'
import type { Marker } from './marks'
import { tileProgram } from './objective'
import type { Work } from './work'

const TILE = 640
/** How far into a tile its own edge is felt. */
const MARGIN = 24

/** Cuts a length into equal parts of about `most` at most, which start on the network's grid. */
export function spans(length: number, most = TILE - 2 * MARGIN): { start: number; end: number }[] {
  const step = SIDE_MULTIPLE * Math.ceil(length / Math.ceil(length / most) / SIDE_MULTIPLE)
  return Array.from({ length: Math.ceil(length / step) }, (_, index) => ({
    start: index * step,
    end: Math.min(length, (index + 1) * step),
  }))
}

/** Returns the painter of a tile. `onStep` is called after each of its passes. */
async function rehearse(work: Work, mark: Marker): Promise<(area: Rectangle, onStep: () => void) => Promise<Image>> {
  const { level, start, runtime, observer } = work
  const { size, steps } = level
  const pulls: Feeds[] = []
  const { record, playback } = recorder()
  if (steps > 0) {
    const sample = await mark(sampleOf(start), 0, 0)
    const loss = await lossOf(work, sample, size, (each) => pulls.push(each))
    await descend(loss, sample.image, { steps, paces: [], tape: record }, () => work.onPass(areaOf(sample.image)))
    await runtime.release()
  }

  const taps = tapsFor(work, start.labels)
  return async (area, onStep) => {
    const { image, labels } = await mark(canvasOf(start, area), area.left, area.top)
    const rows = labels && regionRows(labels, taps).feeds
    const remaining = [...pulls]
    const follow: Objective = async (data) => {
      const feeds = { ...rows, ...remaining.shift(), image: imageValues({ ...image, data }) }
      return { loss: NaN, gradient: (await runtime.run(tileProgram(taps), feeds, observer)).gradient.data }
    }
    return descend(follow, image, { steps, paces: [], tape: playback() }, onStep)
  }
}

/** Yields strips of the full width, from the top. */
export async function* paintInTiles(work: Work, mark: Marker): AsyncGenerator<Image, void, void> {
  const { size } = work.level
  const paintTile = await rehearse(work, mark)
  for (const rows of spans(size.height)) {
    const strip = createImage({ width: size.width, height: rows.end - rows.start })
    for (const columns of spans(size.width)) {
      const core = between(columns.start, rows.start, columns.end, rows.end)
      const context = within(grown(core, MARGIN), frameOf(size))
      const tile = await paintTile(context, () => work.onPass(areaOf(core)))
      paste(strip, crop(tile, relativeTo(core, context)), columns.start, 0)
      work.onPass(areaOf(core))
    }
    yield strip
  }
}
