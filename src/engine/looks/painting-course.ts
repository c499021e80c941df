/** How a painting look is learnt: each stage under `paint`'s loss at its own size, on what the stages below have painted. */
import { crop, frameOf, scaled } from '../imaging/image'
import { oneOf } from '../imaging/random'
import { toImage } from '../media/picture'
import type { Feeds } from '../nn/session'
import type { Canvas } from '../paint/canvas'
import { exemplarAt } from '../paint/palette'
import { contentOf, textureTargets } from '../paint/texture'
import { SIDE_MULTIPLE } from '../style/statistics'
import type { Course, Material, Round } from './course'
import { climb, FIRST_SPAN } from './ladder'
import { CELL, tapsFor, tutor, type Sheet, type Syllabus } from './painting-lesson'
import type { Pupil } from './step'
import { vary, viewOf } from './views'
import { washFor } from './wash'

const WIDE = [32, 64, 96]
/** The large shapes, the subject, the marks, and the grain of the paint. */
const SYLLABUS: Syllabus[] = [
  { widths: WIDE, detail: 1, count: 2, side: 96, depth: 4, content: 0.003, anchor: 0, block: 8, memory: 0.65 },
  { widths: WIDE, detail: 0.5, count: 2, side: 112, depth: 4, content: 0.003, anchor: 2.5, block: 8, memory: 0.75 },
  { widths: WIDE, detail: 0.4, count: 2, side: 88, depth: 3, content: 0, anchor: 7, block: 4, memory: 0.8 },
  { widths: [16, 32], detail: 0.25, count: 2, side: 64, depth: 2, content: 0, anchor: 7, block: 4, memory: 0.8 },
]
const HELD_STAGES = SYLLABUS.filter(({ content }) => content > 0).length

/** A view's side, against the span that it stands for. */
const VIEW_SHARE = 0.75
const VIEWS = 10
/** Only so many go on to the stages without a content loss, where a view holds many crops. */
const LARGE_VIEWS = 5

async function sheetsOf(material: Material, pupils: Pupil[], stages: number, random: () => number): Promise<Sheet[]> {
  const rungs = pupils.slice(0, stages).map((pupil, index) => {
    const side = VIEW_SHARE * FIRST_SPAN * 2 ** index
    return { size: { width: side, height: side }, stage: pupil, gain: 1, seed: Math.floor(random() * 2 ** 31) }
  })
  const { size } = rungs[stages - 1]
  const view = await viewOf(oneOf(material.photos, random), size.width, random)
  vary(view, random)
  const grounds = await climb(view, await washFor(view, material), rungs, frameOf(size), material)
  const sheets: Sheet[] = grounds.map((ground) => ({ ground }))
  for (const sheet of sheets.slice(0, HELD_STAGES)) {
    const { data, shape } = await contentOf(toImage(sheet.ground.photo), material)
    sheet.cells = { ...scaled(sheet.ground.size, 1 / CELL), channels: shape[1], data: data as Float32Array }
  }
  return sheets
}

/**
 * VGG's padding colours the statistics of a small crop, so the exemplar is measured in crops of about that size. One with
 * holes or seams is measured whole.
 */
function inPieces(canvas: Canvas, side: number): Canvas[] {
  const { image, labels } = canvas
  if (labels) return [canvas]
  // They do not overlap, or the middle would count twice.
  const [across, down] = [image.width, image.height].map((length) => Math.max(1, Math.round(length / side)))
  const part = (length: number, count: number): number => SIDE_MULTIPLE * Math.floor(length / count / SIDE_MULTIPLE)
  const size = { width: part(image.width, across), height: part(image.height, down) }
  return Array.from({ length: across * down }, (_, piece) => {
    const left = Math.floor(((piece % across) * image.width) / across)
    const top = Math.floor((Math.floor(piece / across) * image.height) / down)
    return { image: crop(image, { left, top, ...size }) }
  })
}

async function prepare(material: Material): Promise<Round> {
  const targets: Feeds[] = []
  for (const [index, syllabus] of SYLLABUS.entries()) {
    const canvas = await exemplarAt(material.exemplar, FIRST_SPAN * 2 ** index)
    const pieces = inPieces(canvas, syllabus.side)
    const weights = pieces.map(() => 1 / pieces.length)
    targets.push(await textureTargets(pieces, weights, tapsFor(syllabus), material))
  }
  await material.runtime.release()

  return async (pupils, random) => {
    const views: Sheet[][] = []
    for (let view = 0; view < VIEWS; view++)
      views.push(await sheetsOf(material, pupils, view < LARGE_VIEWS ? SYLLABUS.length : HELD_STAGES, random))
    const tutors = SYLLABUS.map((syllabus, index) => {
      const sheets = views.flatMap((each) => each[index] ?? [])
      return tutor(pupils[index], { syllabus, targets: targets[index], sheets, random }, material)
    })
    return async (rate) => {
      for (const step of tutors) await step(rate)
    }
  }
}

export const PAINTING: Course = {
  stages: SYLLABUS.map(({ widths, detail }) => ({ widths, detail })),
  rounds: { draft: 5, standard: 28, fine: 120 },
  steps: 40,
  rate: 0.012,
  prepare,
}
