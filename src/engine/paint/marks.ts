/**
 * Borrows the exemplar's finest detail for a painting that is being enlarged: each patch takes the detail of the
 * exemplar's patch that looks most like it one size down (Freeman, Jones and Pasztor 2002).
 */
import { luma } from '../imaging/colour'
import { add, clamp, createImage, longSide, scaled, subtract, type Image, type Size } from '../imaging/image'
import { UNLABELLED } from '../imaging/labels'
import { uniform } from '../imaging/random'
import { resize } from '../imaging/resample'
import { dot } from '../imaging/vectors'
import { ANY, input, node } from '../nn/graph'
import { matmul, transpose } from '../nn/ops'
import { cast } from '../nn/plumbing'
import type { Program } from '../nn/runtime'
import type { Values } from '../nn/session'
import type { Canvas } from './canvas'
import { exemplarAt } from './palette'
import { spanOf } from './recipes'
import type { Engine, Work } from './work'

/** Patches are this wide at the finer size, and overlap by half. */
const PATCH = 8
const STRIDE = PATCH / 2
/** A patch is described by its brightness at every other pixel, its mean colour, and a last entry for its norm. */
const SAMPLES = (PATCH / 2) ** 2
const LENGTH = SAMPLES + 4
const COLOUR_WEIGHT = 1
const MOST_CANDIDATES = 4000
const QUERIES_AT_ONCE = 512

/** The nearest candidate is the one with the greatest `q . c - |c|^2 / 2`. */
const NEAREST: Program<'nearest'> = {
  key: 'nearest patch',
  build() {
    const scores = matmul(input('queries', [ANY, LENGTH]), transpose(input('candidates', [ANY, LENGTH])))
    return Promise.resolve({
      nearest: cast(node('ArgMax', [scores], { type: 'int64', shape: [ANY] }, { axis: 1, keepdims: 0 }), 'float32'),
    })
  },
}

type Corner = readonly [x: number, y: number]

function describe({ width, height, data }: Image, corners: readonly Corner[], asCandidates: boolean): Values {
  const descriptions = new Float32Array(corners.length * LENGTH)
  corners.forEach(([left, top], index) => {
    const own = descriptions.subarray(index * LENGTH, (index + 1) * LENGTH)
    let [red, green, blue, sample] = [0, 0, 0, 0]
    for (let y = top; y < top + PATCH; y += 2) {
      for (let x = left; x < left + PATCH; x += 2) {
        const at = 3 * (clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1))
        own[sample++] = luma(data[at], data[at + 1], data[at + 2])
        red += data[at] / SAMPLES
        green += data[at + 1] / SAMPLES
        blue += data[at + 2] / SAMPLES
      }
    }
    for (let at = 0; at < SAMPLES; at++) own[at] -= luma(red, green, blue)
    own.set([COLOUR_WEIGHT * red, COLOUR_WEIGHT * green, COLOUR_WEIGHT * blue], SAMPLES)
    own[LENGTH - 1] = asCandidates ? -dot(own, own) / 2 : 1
  })
  return { data: descriptions, shape: [corners.length, LENGTH] }
}

interface Marks {
  /** What the exemplar has at this size that it lacks one size down. */
  detail: Image
  corners: Corner[]
  candidates: Values
}

/** `coarser` is the exemplar's size one level down. `usable` tells the pixels that are paint, not seams or holes. */
function marksOf(
  exemplar: Image,
  coarser: Size,
  random: () => number,
  usable: (x: number, y: number) => boolean,
): Marks {
  const blurred = resize(resize(exemplar, coarser), exemplar)
  const count = Math.min(MOST_CANDIDATES, exemplar.data.length / 6)
  const place = (length: number): number => Math.floor(random() * Math.max(1, length - PATCH + 1))
  const corners = Array.from({ length: count }, (): Corner => [place(exemplar.width), place(exemplar.height)]).filter(
    ([x, y], index) => index === 0 || (usable(x, y) && usable(x + PATCH - 1, y + PATCH - 1)),
  )
  return { detail: subtract(exemplar, blurred), corners, candidates: describe(blurred, corners, true) }
}

/** Between a power of 1, which keeps the strength of unrelated marks where they overlap, and 2, which suits like ones. */
const WINDOW = Float32Array.from({ length: PATCH }, (_, at) => Math.sin((Math.PI * (at + 0.5)) / PATCH) ** 1.5)

/** Detail for `image`, whose top left corner is at (`left`, `top`) of the picture: tiles then agree where they overlap. */
async function borrowMarks(
  image: Image,
  left: number,
  top: number,
  marks: Marks,
  { runtime, observer }: Engine,
): Promise<Image> {
  const corners: Corner[] = []
  for (let y = -STRIDE - (top % STRIDE); y < image.height; y += STRIDE) {
    for (let x = -STRIDE - (left % STRIDE); x < image.width; x += STRIDE) corners.push([x, y])
  }
  const result = createImage(image)
  for (let first = 0; first < corners.length; first += QUERIES_AT_ONCE) {
    const batch = corners.slice(first, first + QUERIES_AT_ONCE)
    const { nearest } = await runtime.run(
      NEAREST,
      { queries: describe(image, batch, false), candidates: marks.candidates },
      observer,
    )
    batch.forEach((corner, index) => addPatch(result, corner, marks.detail, marks.corners[nearest.data[index]]))
  }
  return result
}

function addPatch({ width, height, data }: Image, [left, top]: Corner, source: Image, [u, v]: Corner): void {
  for (let y = Math.max(0, -top); y < Math.min(PATCH, height - top); y++) {
    for (let x = Math.max(0, -left); x < Math.min(PATCH, width - left); x++) {
      const to = 3 * ((top + y) * width + left + x)
      const from = 3 * ((v + y) * source.width + u + x)
      for (let c = 0; c < 3; c++) data[to + c] += WINDOW[x] * WINDOW[y] * source.data[from + c]
    }
  }
}

/** Adds marks to a canvas whose corner is at (`left`, `top`) of the picture. */
export type Marker = (canvas: Canvas, left: number, top: number) => Promise<Canvas>

export async function markerFor(work: Work): Promise<Marker> {
  const { level, coarser, palette } = work
  if (!coarser) return (canvas) => Promise.resolve(canvas)
  // Marks are a start, which the descent corrects. The weightiest exemplar's are enough.
  const exemplar = palette.exemplars.reduce((a, b) => (b.weight > a.weight ? b : a))
  const { image, labels } = await exemplarAt(exemplar, spanOf(level.size) * work.brushSize)
  const usable = (x: number, y: number): boolean => labels?.labels[y * image.width + x] !== UNLABELLED
  const marks = marksOf(image, scaled(image, longSide(coarser) / longSide(level.size)), uniform(work.seed), usable)
  return async (canvas, left, top) => {
    const detail = await borrowMarks(canvas.image, left, top, marks, work)
    return { ...canvas, image: add(canvas.image, detail, level.marks) }
  }
}
