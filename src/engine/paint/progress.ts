/** Previews, progress and time left, from the work planned and the pace of the work done. */
import type { Observer } from '../../shared/job'
import { areaOf, withinArea, type Image } from '../imaging/image'
import { resize } from '../imaging/resample'
import { pacer } from '../style/pace'
import { MOST_PIXELS, SAMPLE_PIXELS } from './canvas'
import type { Level } from './recipes'

/** The relative cost of a pass per pixel, by depth. */
const COSTS = [0, 0.45, 0.75, 1, 1.45]
/** Every pass also costs as much as this many more pixels, mostly for its covariances. */
const OVERHEAD = 6000

/** The share of the work after which the time left is told. */
const SETTLING = 0.02

const PREVIEW = { pixels: 300_000, milliseconds: 250 }

/** Counts one pass of `level` over `pixels` pixels. `image` gives the whole picture so far, where that is cheap. */
export type Reporter = (level: Level, pixels: number, image?: () => Image) => void

export function reporter(levels: readonly Level[], observer: Observer): Reporter {
  const costOf = ({ depth, pyramid }: Level, pixels: number): number =>
    (pixels + OVERHEAD) * COSTS[depth] * (pyramid > 0 ? 1.35 : 1)
  // Making a level's start counts as one more pass.
  const planned = levels.reduce((sum, level) => {
    const pixels = areaOf(level.size)
    return (
      sum +
      (level.steps + 1) * costOf(level, pixels) +
      (pixels > MOST_PIXELS ? level.steps * costOf(level, SAMPLE_PIXELS) : 0)
    )
  }, 0)

  let done = 0
  // The pace is taken from the first pass on, so that a download or the loading of a network is no part of it.
  const reached = pacer('Painting', planned, SETTLING * planned, observer)
  let shown: { level: Level; time: number } | undefined
  return (level, pixels, image) => {
    reached((done = Math.min(planned, done + costOf(level, pixels))))

    const time = performance.now()
    if (!observer.preview || !image || (shown?.level === level && time - shown.time < PREVIEW.milliseconds)) return
    const whole = image()
    observer.preview(resize(whole, withinArea(whole, PREVIEW.pixels), 'linear'))
    shown = { level, time }
  }
}
