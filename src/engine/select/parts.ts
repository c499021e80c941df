/**
 * Automatic masks for a relief (Wang 2020, 6.1). A figure is cut into parts, and those that draw the eye are its salient
 * detail: a source gives them, and a target keeps them as they are. DINOv2 stands in for both networks of the thesis.
 */
import type { Coverage, Parts } from '../../shared/api'
import type { Observer } from '../../shared/job'
import { INSIDE } from '../imaging/distance'
import { createImage, mapValues, type Image } from '../imaging/image'
import { resize } from '../imaging/resample'
import { dot } from '../imaging/vectors'
import type { Runtime } from '../nn/runtime'
import { selectionFrom } from './borders'
import { cellsOf, clustersOf, nearest } from './clusters'
import { diffuse } from './diffusion'
import type { Survey } from './survey'

const REACH = 0.95
const PARTS = 4
/** A part is salient if it draws this much of the attention, cell for cell, that the first does. */
const AS_SALIENT = 0.75
/** Salient parts are at least the first and at most the second of these shares of the figure. */
const SHARE = { least: 0.12, most: 0.6 }

/** `outline` covers the survey's frame.  */
export async function partsOf(
  survey: Survey,
  outline: Image,
  wanted: Parts,
  runtime: Runtime,
  observer?: Observer,
): Promise<Coverage> {
  const features = await diffuse(survey, REACH, runtime, observer)
  const cells = cellsOf(features)
  const covered = resize(outline, features, 'linear').data
  const least = INSIDE * covered.reduce((most, value) => Math.max(most, value))
  const figure = [...cells.keys()].filter((cell) => covered[cell] >= least)
  const centres = clustersOf(
    figure.map((cell) => cells[cell]),
    PARTS,
  )

  const parts = centres.map((centre) => ({ centre, share: 0, attention: 0 }))
  for (const cell of figure) {
    const part = parts[nearest(cells[cell], centres)]
    part.share += 1 / figure.length
    part.attention += survey.description.attention.data[cell]
  }
  const drawOf = ({ attention, share }: (typeof parts)[number]): number => attention / share || 0
  parts.sort((a, b) => drawOf(b) - drawOf(a))
  let [count, share] = [1, parts[0].share]
  for (const next of parts.slice(1, -1)) {
    const isWanted = share < SHARE.least || drawOf(next) >= AS_SALIENT * drawOf(parts[0])
    if (!isWanted || share + next.share > SHARE.most) break
    ;[count, share] = [count + 1, share + next.share]
  }

  const likeness = (cell: number, among: typeof parts): number =>
    Math.max(-1, ...among.map(({ centre }) => dot(cells[cell], centre)))
  const lead = (cell: number): number => likeness(cell, parts.slice(0, count)) - likeness(cell, parts.slice(count))
  const margin = mapValues(createImage(features, 1), (_, cell) => (wanted === 'salient' ? lead(cell) : -lead(cell)))
  // Clay has one colour, so no vote is taken by it.
  return selectionFrom(survey, margin, 0)
}
