/** The correlation volume (Liu et al. 2021, eq. 2), and the likeliest partners of each of the exemplar's cells. */
import type { Observer } from '../../shared/job'
import type { Place } from '../../shared/warp'
import { areaOf, type Size } from '../imaging/image'
import { ANY, input, node, type Shape, type Tensor } from '../nn/graph'
import { add, div, matmul, mul, square, sub, sum, transpose, unitRows } from '../nn/ops'
import { cast, placesOfLargest } from '../nn/plumbing'
import type { Program, Runtime } from '../nn/runtime'
import type { Feeds, Values } from '../nn/session'
import type { Features } from './features'

export const CANDIDATES = 8
const LAYER_SHARES = [0.29, 0.33, 0.38]
const TEMPERATURE = 0.058

export interface Volume {
  photo: Size
  exemplar: Size
  /** Exemplar cells x photo cells. */
  cosines: Float32Array
  /** The same, as the mean of the log-softmax along both axes: near 0 only where each cell is the other's one partner. */
  scores: Float32Array
  /** For each exemplar cell, the `CANDIDATES` photo cells that score highest. */
  candidates: Int32Array
}

/** DINOv2's layers lose what the whole subject has in common, which leaves what tells its parts apart. */
function layer(name: string, index: number): Tensor {
  const rows = input(`${name}${index}`, [ANY, ANY])
  if (index === LAYER_SHARES.length - 1) return rows
  const weights = add(input(`${name}Saliency`, [1, ANY]), 1e-3)
  return unitRows(sub(rows, div(matmul(weights, rows), sum(weights))))
}

const CORRELATE: Program<'cosines' | 'scores' | 'best'> = {
  key: 'warp correlation',
  build() {
    const cosines = LAYER_SHARES.map((share, index) =>
      mul(matmul(layer('exemplar', index), transpose(layer('photo', index))), share),
    ).reduce((total, part) => add(total, part))
    const [apartX, apartY] = ['X', 'Y'].map((axis) =>
      square(sub(input(`exemplar${axis}`, [ANY, 1]), input(`photo${axis}`, [1, ANY]))),
    )
    const logits = sub(mul(cosines, 1 / TEMPERATURE), add(apartX, apartY))
    const [down, across] = [0, 1].map((axis) => node('LogSoftmax', [logits], {}, { axis }))
    const scores = mul(add(down, across), 0.5)
    return Promise.resolve({ cosines, scores, best: cast(placesOfLargest(scores, CANDIDATES), 'float32') })
  },
}

const feedsOf = (name: string, features: Features): Feeds =>
  Object.fromEntries(
    features.layers.map(({ data, channels }, index) => [
      `${name}${index}`,
      { data, shape: [areaOf(features), channels] },
    ]),
  )

function placesOf(name: string, grid: Size, reach: number, shape: Shape): Feeds {
  const along = (axis: keyof Place): Values => ({
    data: new Float32Array(areaOf(grid)).map((_, cell) => centreOf(grid, cell)[axis] / reach),
    shape,
  })
  return { [`${name}X`]: along('x'), [`${name}Y`]: along('y') }
}

/** Cells that lie `reach` frames apart lose 1 from their logit: a soft form of the paper's search window (eq. 4). */
export async function correlate(
  photo: Features,
  exemplar: Features,
  reach: number,
  runtime: Runtime,
  observer?: Observer,
): Promise<Volume> {
  const feeds = {
    photoSaliency: { data: photo.saliency.data, shape: [1, areaOf(photo)] },
    exemplarSaliency: { data: exemplar.saliency.data, shape: [1, areaOf(exemplar)] },
    ...feedsOf('photo', photo),
    ...feedsOf('exemplar', exemplar),
    ...placesOf('photo', photo, reach, [1, areaOf(photo)]),
    ...placesOf('exemplar', exemplar, reach, [areaOf(exemplar), 1]),
  }
  const { cosines, scores, best } = await runtime.run(CORRELATE, feeds, observer)
  return { photo, exemplar, cosines: cosines.data, scores: scores.data, candidates: Int32Array.from(best.data) }
}

const RADIUS = 2
export const SLICE = (2 * RADIUS + 1) ** 2
/** How far each slice steps in the photo and in the exemplar. The last two move in both, as a true match's neighbours do. */
const STEPS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [2, 2],
]
export const SLICES = STEPS.length
/** What lies beyond a frame scores this, and nothing scores less. */
const FLOOR = -14

/** What the network sees of each candidate: four 5x5 slices of the volume through it, scaled to about -2..2. */
export function slicesOf({ photo, exemplar, scores, candidates }: Volume): Float32Array {
  const slices = new Float32Array(candidates.length * SLICES * SLICE)
  const cells = areaOf(photo)
  const within = (at: number, length: number): boolean => at >= 0 && at < length
  const cut = (own: number, partner: number, inPhoto: number, inExemplar: number, to: number): void => {
    for (let down = -RADIUS; down <= RADIUS; down++) {
      const row = Math.floor(own / exemplar.width) + inExemplar * down
      const y = Math.floor(partner / photo.width) + inPhoto * down
      for (let across = -RADIUS; across <= RADIUS; across++) {
        const column = (own % exemplar.width) + inExemplar * across
        const x = (partner % photo.width) + inPhoto * across
        const inside =
          within(row, exemplar.height) &&
          within(column, exemplar.width) &&
          within(y, photo.height) &&
          within(x, photo.width)
        const score = inside ? scores[(row * exemplar.width + column) * cells + y * photo.width + x] : FLOOR
        slices[to++] = (4 * Math.max(score, FLOOR)) / -FLOOR + 2
      }
    }
  }
  candidates.forEach((partner, index) => {
    for (let slice = 0; slice < SLICES; slice++)
      cut(Math.floor(index / CANDIDATES), partner, STEPS[slice][0], STEPS[slice][1], (index * SLICES + slice) * SLICE)
  })
  return slices
}

export const centreOf = ({ width, height }: Size, cell: number): Place => ({
  x: ((cell % width) + 0.5) / width,
  y: (Math.floor(cell / width) + 0.5) / height,
})
