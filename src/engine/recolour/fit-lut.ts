/** The 3D lookup table that best explains a result from its photo's colours alone. */
import { clamp, pixelsAt } from '../imaging/image'
import { ONE_REGION, pixelsOf } from '../imaging/labels'
import { addLaplacian, type Axis } from '../imaging/laplacian'
import { stratified, uniform } from '../imaging/random'
import { combine, dot } from '../imaging/vectors'
import { alphaOf, asStored, toImage, type Picture } from '../media/picture'
import { visibleLabels } from '../style/regions'
import { applyGrade, fitGrade } from './grade'

const LUT_SIDE = 33
const AXES: Axis[] = [3, 3 * LUT_SIDE, 3 * LUT_SIDE ** 2].map((stride) => ({ length: LUT_SIDE, stride }))
const CORNERS = Array.from({ length: 8 }, (_, corner) =>
  AXES.reduce((offset, { stride }, axis) => offset + ((corner >> axis) & 1) * stride, 0),
)

/** Against one sample's weight of 1. They decide the colours that the photo has little or none of. */
const SMOOTHNESS = 0.3
const RETURN_TO_GRADE = 0.01
const ITERATIONS = 40

/** Trilinear interpolation at `colours` as a linear map, and its transpose. */
function interpolation(colours: Float32Array): Record<'read' | 'spread', (values: Float32Array) => Float32Array> {
  const count = colours.length / 3
  const cells = new Int32Array(count)
  const weights = new Float32Array(8 * count).fill(1)
  colours.forEach((value, at) => {
    const [sample, axis] = [Math.floor(at / 3), at % 3]
    const place = clamp(value * (LUT_SIDE - 1), 0, LUT_SIDE - 1.0001)
    cells[sample] += Math.floor(place) * AXES[axis].stride
    for (let corner = 0; corner < 8; corner++)
      weights[8 * sample + corner] *= (corner >> axis) & 1 ? place % 1 : 1 - (place % 1)
  })
  const apply = (from: Float32Array, to: Float32Array, reading: boolean): Float32Array => {
    for (let index = 0; index < weights.length; index++) {
      const node = cells[index >> 3] + CORNERS[index & 7]
      const sample = 3 * (index >> 3)
      for (let c = 0; c < 3; c++)
        to[(reading ? sample : node) + c] += weights[index] * from[(reading ? node : sample) + c]
    }
    return to
  }
  return {
    read: (table) => apply(table, new Float32Array(colours.length), true),
    spread: (samples) => apply(samples, new Float32Array(3 * LUT_SIDE ** 3), false),
  }
}

/** Solves `times(x) = wanted` for a positive definite map, by conjugate gradients with a diagonal preconditioner. */
function solve(times: (x: Float32Array) => Float32Array, diagonal: Float32Array, wanted: Float32Array): Float32Array {
  const x = new Float32Array(wanted.length)
  const residual = wanted.slice()
  const direction = new Float32Array(wanted.length)
  for (let iteration = 0, previous = Infinity; iteration < ITERATIONS; iteration++) {
    const eased = residual.map((value, at) => value / diagonal[at])
    const energy = dot(residual, eased)
    if (energy < 1e-12) break
    const image = times(combine(direction, eased, energy / previous, direction))
    const step = energy / dot(direction, image)
    combine(x, x, step, direction)
    combine(residual, residual, -step, image)
    previous = energy
  }
  return x
}

/** `from` and `to` are the same pixels before and after. The table is RGB triples, with red changing fastest. */
function fitLut(from: Float32Array, to: Float32Array): Float32Array {
  const table = new Float32Array(3 * LUT_SIDE ** 3).map(
    (_, at) => (Math.floor(at / AXES[at % 3].stride) % LUT_SIDE) / (LUT_SIDE - 1),
  )
  applyGrade(table, fitGrade(from, to))
  const clamped = (values: Float32Array): Float32Array => values.map((value) => clamp(value, 0, 1))
  const grade = clamped(table)

  const { read, spread } = interpolation(from)
  const normal = (change: Float32Array): Float32Array => {
    const sum = spread(read(change))
    return AXES.reduce(
      (partial, axis) => addLaplacian(partial, change, axis, SMOOTHNESS),
      combine(sum, sum, RETURN_TO_GRADE, change),
    )
  }
  const diagonal = spread(new Float32Array(from.length).fill(0.5)).map((weight) => weight + 6 * SMOOTHNESS)
  const correction = solve(normal, diagonal, spread(combine(to.slice(), to, -1, read(grade))))
  return clamped(combine(table, grade, 1, correction))
}

const SAMPLES = 60_000

/** The table maps the photo's own numbers, which is what an editor applies it to. */
export function lutBetween(photo: Picture, result: Picture): Float32Array {
  const [before, after] = [photo, result].map((picture) => toImage(asStored(picture)))
  const visible = pixelsOf(visibleLabels(ONE_REGION, { image: before, alpha: alphaOf(photo) }, photo))
  const sample = stratified(visible, SAMPLES, uniform(0))
  return fitLut(pixelsAt(before, sample).data, pixelsAt(after, sample).data)
}
