/** From scores on cells to masks whose borders lie on the picture's real edges. */
import type { Coverage } from '../../shared/api'
import { createCoverage } from '../imaging/coverage'
import { smoothAlong } from '../imaging/global-smoother'
import { localAffineRows } from '../imaging/guided-filter'
import { rowOf, type Image } from '../imaging/image'
import { upsample } from '../imaging/joint-bilateral'
import { uniformLabels, type LabelMap } from '../imaging/labels'
import { mattes, oneHot, voteNearBorders } from '../imaging/matting'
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

/** On the survey's guide, the channel of `scores` that wins at each pixel, after `passes` votes by colour. */
export function roughLabels({ guide, upsampling, conduction }: Survey, scores: Image, passes = 1): LabelMap {
  const rough = uniformLabels(guide)
  label(upsample(scores, upsampling).data, rough.labels)
  const votes = voteNearBorders(oneHot(rough, scores.channels), guide, VOTING.likeColours, passes)
  label(smoothAlong(votes, conduction, VOTING.flatAreas).data, rough.labels)
  return rough
}

/** For any row of the sharp picture, each label's share of its pixels. */
function sharesOf({ sharp, guide }: Survey, rough: LabelMap, count: number): (y: number) => Float32Array {
  const rowFrom = localAffineRows(mattes(rough, count, guide), sharp)
  return (y) => rowFrom(rowOf(sharp, y), y)
}

export function sharpLabels(survey: Survey, rough: LabelMap, count: number): LabelMap {
  const [map, shares] = [uniformLabels(survey.sharp), sharesOf(survey, rough, count)]
  for (let y = 0; y < map.height; y++) label(shares(y), map.labels.subarray(y * map.width, (y + 1) * map.width))
  return map
}

/** Selects where `margin` is positive. */
export function selectionFrom(survey: Survey, margin: Image, passes?: number): Coverage {
  const scores = { ...margin, channels: 2, data: new Float32Array(2 * margin.data.length) }
  margin.data.forEach((value, cell) => (scores.data[2 * cell + 1] = value))
  const [selection, shares] = [createCoverage(survey.sharp), sharesOf(survey, roughLabels(survey, scores, passes), 2)]
  const [{ width, height }, samples] = [selection, new Uint8ClampedArray(selection.samples.buffer)]
  for (let y = 0, at = 0; y < height; y++) {
    const row = shares(y)
    for (let x = 0; x < width; x++) samples[at++] = (255 * (row[2 * x + 1] - DEAD_ZONE)) / (1 - 2 * DEAD_ZONE)
  }
  return selection
}
