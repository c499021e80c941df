/** Fits each region's bilateral grid to a loss on the pixels. */
import { createImage, rowOf, type Image } from '../imaging/image'
import { addLaplacian, type Axis } from '../imaging/laplacian'
import { dot } from '../imaging/vectors'
import { minimise, type Descent, type Objective } from '../nn/lbfgs'
import { applyGrade } from './grade'
import { applyGrid, BINS, gridLength, MATRIX_LENGTH, neutralGrid, splatGradient, type Grid } from './grid'
import { accumulate, runFinder, type ColourTransform } from './transform'

/** The weights of squared differences between neighbouring nodes: across the frame, and across brightness. */
const SMOOTH_IN_PLACE = 0.0023
const SMOOTH_IN_TONE = 0.15
/** With no regions to say what belongs with what, change across the frame is a guess, and must be gentler. */
const STIFFER_UNMASKED = 15

const axesOf = (side: number): Axis[] => [
  { length: side, stride: side * BINS * 3 },
  { length: side, stride: BINS * 3 },
  { length: BINS, stride: 3 },
]

/** Each grid's offsets, within the values of several grids. */
function offsetsIn(values: Float32Array, side: number): Float32Array[] {
  const length = gridLength(side)
  return Array.from({ length: values.length / length }, (_, index) =>
    values.subarray(index * length + MATRIX_LENGTH, (index + 1) * length),
  )
}

/** The matrix acts on every pixel and an offset on few, so it moves this much more slowly. */
const MATRIX_PACE = 0.05

/** Gives every node of a bin the bin's mean hue, so that only light varies across the frame. In place. */
function shareHues(offsets: Float32Array): void {
  const hues = new Float64Array(3 * BINS)
  for (let at = 0; at < offsets.length; at += 3) {
    const light = (offsets[at] + offsets[at + 1] + offsets[at + 2]) / 3
    for (let c = at; c < at + 3; c++) {
      hues[c % hues.length] += ((offsets[c] - light) * hues.length) / offsets.length
      offsets[c] = light
    }
  }
  for (let at = 0; at < offsets.length; at++) offsets[at] += hues[at % hues.length]
}

/**
 * The optimiser's variables are blurred across the frame to give the offsets. Broad changes then come first, and
 * blotches last. Without masks, hue may not vary with place at all: it would show as stains. The map is
 * symmetric, so it also carries the gradient back.
 */
function blurred(variables: Float32Array, side: number, masked: boolean): Float32Array {
  const passes = axesOf(side).flatMap((axis, index) => Array<Axis>(index < 2 ? Math.round(side / 4) : 1).fill(axis))
  const values = variables.map((value) => value * MATRIX_PACE)
  const sources = offsetsIn(variables, side)
  offsetsIn(values, side).forEach((offsets, index) => {
    offsets.set(passes.reduce((nodes, axis) => addLaplacian(nodes.slice(), nodes, axis, -0.25), sources[index]))
    if (!masked) shareHues(offsets)
  })
  return values
}

/** `photo` is at the size that `loss` takes. */
export async function fitGrids(
  transform: ColourTransform,
  photo: Image,
  loss: Objective,
  side: number,
  descent: Descent,
): Promise<ColourTransform> {
  const runsOf = runFinder(transform, photo)
  const runs = Array.from({ length: photo.height }, (_, y) =>
    runsOf(rowOf(photo, y), y).map((run) => {
      const graded = rowOf(photo, y).slice(3 * run.x, 3 * (run.x + run.weights.length))
      applyGrade(graded, transform.regions[run.region].grade)
      return { ...run, weights: run.weights.slice(), graded }
    }),
  ).flat()

  const neutral = transform.regions.map((_, region) => {
    const own: number[] = []
    for (const { graded, weights } of runs.filter((run) => run.region === region)) {
      for (let x = 0; x < weights.length; x += 2)
        if (weights[x] > 0.5) own.push(graded[3 * x], graded[3 * x + 1], graded[3 * x + 2])
    }
    return neutralGrid(side, Float32Array.from(own.length > 0 ? own : [0, 0, 0]))
  })
  const length = gridLength(side)
  const gridsOf = (values: Float32Array): Grid[] =>
    neutral.map((grid, region) => ({ ...grid, values: values.subarray(region * length, (region + 1) * length) }))
  const masked = Boolean(transform.mattes)
  const inPlace = SMOOTH_IN_PLACE * (masked ? 1 : STIFFER_UNMASKED)
  const scratch = new Float32Array(3 * photo.width)

  const objective: Objective = async (variables) => {
    const nodes = blurred(variables, side, masked)
    const grids = gridsOf(nodes)
    const image = createImage(photo)
    for (const run of runs) {
      scratch.set(run.graded)
      applyGrid(scratch.subarray(0, run.graded.length), grids[run.region], run)
      accumulate(rowOf(image, run.y), scratch, run)
    }
    const onPixels = await loss(image.data)

    const toNodes = new Float32Array(nodes.length)
    const offsets = offsetsIn(nodes, side)
    offsetsIn(toNodes, side).forEach((target, region) => {
      axesOf(side).forEach((axis, index) =>
        addLaplacian(target, offsets[region], axis, index < 2 ? inPlace : SMOOTH_IN_TONE / side ** 2),
      )
    })
    const roughness = dot(nodes, toNodes) / 2
    const sums = gridsOf(toNodes)
    for (const run of runs) {
      const from = 3 * (run.y * photo.width + run.x)
      for (let x = 0, at = 0; x < run.weights.length; x++) {
        for (let c = 0; c < 3; c++, at++) scratch[at] = onPixels.gradient[from + at] * run.weights[x]
      }
      splatGradient(sums[run.region], run.graded, scratch, run)
    }
    return { loss: onPixels.loss + roughness, gradient: blurred(toNodes, side, masked) }
  }

  const grids = gridsOf(
    blurred(await minimise(objective, new Float32Array(neutral.length * length), descent), side, masked),
  )
  return { ...transform, regions: transform.regions.map(({ grade }, region) => ({ grade, grid: grids[region] })) }
}
