/** From scores on cells to masks whose borders lie on the picture's real edges. */
import type { Coverage } from '../../shared/api'
import { createCoverage } from '../imaging/coverage'
import { smoothAlong } from '../imaging/global-smoother'
import { localAffineRows } from '../imaging/guided-filter'
import { createImage, rowOf, type Image } from '../imaging/image'
import { upsample } from '../imaging/joint-bilateral'
import { uniformLabels, type LabelMap } from '../imaging/labels'
import { fitMattes, mattes, oneHot, voteNearBorders } from '../imaging/matting'
import type { Survey } from './survey'

/**
 * A thing's features spill a cell or two onto the sky around it. So labels are put to the vote among pixels of like
 * colour, and then within each flat area, which drives a border back to the nearest edge. In pixels of the guide.
 */
const VOTING = { likeColours: 32, flatAreas: 50 }
/** Shares this near to none or all are taken as such, which leaves a border about as soft as the picture's own. */
const DEAD_ZONE = 0.25

/** Gives each pixel the channel in which `values` is highest. */
function label(values: Float32Array, labels: Uint8Array): void {
  const channels = values.length / labels.length
  for (let at = 0, pixel = 0; at < values.length; at += channels, pixel++) {
    let best = 0
    for (let c = 1; c < channels; c++) if (values[at + c] > values[at + best]) best = c
    labels[pixel] = best
  }
}

/** On the survey's guide, the channel of `scores` that wins at each pixel. */
export function roughLabels({ guide, upsampling, conduction }: Survey, scores: Image): LabelMap {
  const rough = uniformLabels(guide)
  label(upsample(scores, upsampling).data, rough.labels)
  const votes = voteNearBorders(oneHot(rough, scores.channels), guide, VOTING.likeColours, 2)
  label(smoothAlong(votes, conduction, VOTING.flatAreas).data, rough.labels)
  return rough
}

export function sharpLabels({ sharp, guide }: Survey, rough: LabelMap, count: number): LabelMap {
  const map = uniformLabels(sharp)
  const sharesOf = localAffineRows(mattes(rough, count, guide), sharp)
  for (let y = 0; y < map.height; y++)
    label(sharesOf(rowOf(sharp, y), y), map.labels.subarray(y * map.width, (y + 1) * map.width))
  return map
}

function storeRow(shares: Float32Array, row: Uint8ClampedArray): void {
  for (let x = 0; x < row.length; x++) row[x] = (255 / (1 - 2 * DEAD_ZONE)) * (shares[x] - DEAD_ZONE)
}

/** Selects where `margin` is positive. It is one channel all the way, to be quick enough for a click. */
export function selectionFrom({ sharp, guide, upsampling, conduction }: Survey, margin: Image, passes = 1): Coverage {
  const rough = uniformLabels(guide)
  const { data } = upsample(margin, upsampling)
  for (let pixel = 0; pixel < data.length; pixel++) rough.labels[pixel] = data[pixel] > 0 ? 1 : 0
  const votes = voteNearBorders(oneHot(rough, 2), guide, VOTING.likeColours, passes).data
  const inside = createImage(guide, 1)
  for (let pixel = 0; pixel < data.length; pixel++) inside.data[pixel] = votes[2 * pixel + 1]
  smoothAlong(inside, conduction, VOTING.flatAreas)
  for (let pixel = 0; pixel < data.length; pixel++) inside.data[pixel] = Math.round(inside.data[pixel])

  const selection = createCoverage(sharp)
  const sharesOf = localAffineRows(fitMattes(inside, guide), sharp)
  for (let y = 0; y < sharp.height; y++)
    storeRow(
      sharesOf(rowOf(sharp, y), y),
      new Uint8ClampedArray(selection.samples.buffer, y * sharp.width, sharp.width),
    )
  return selection
}
