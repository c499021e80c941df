/** What a spline costs in distortion and in uncovered area. The cost rises without bound before the picture can fold. */
import { createImage } from '../imaging/image'
import type { Evaluation } from '../nn/lbfgs'
import { meshOf, nodesOf, pullBack, SPANS, type Spline } from './spline'

const QUADS = 3 * SPANS
const NODES = nodesOf(QUADS + 1)

/** No part of the result shows less than this share of its own area of the photo. */
const LEAST_AREA = 0.02

export interface Material {
  /** The photo's width over its height. */
  aspect: number
  distortion: number
  outside: number
}

/**
 * With J the Jacobian, `shear = |J|^2 / (2 det J) - 1` is zero for a turn or a zoom, and `area + 1 / area - 2` for no
 * change of area. The loss is the mean of `distortion (shear + shear^2 + (area + 1 / area - 2) / 4)`, plus `outside`
 * times the squared distance beyond the photo's frame. It is infinite for a spline that folds.
 */
export function strainOf(spline: Spline, { aspect, distortion, outside }: Material): Evaluation {
  const mesh = meshOf(spline, NODES)
  const slopes = createImage(mesh, 2)
  const shifts = mesh.data
  const gradient = slopes.data
  const stride = 2 * mesh.width
  const half = QUADS / 2
  const perQuad = distortion / QUADS ** 2
  const perNode = outside / NODES.count ** 2
  const wide = aspect ** 2
  let loss = 0

  for (let y = 0; y < QUADS; y++) {
    for (let x = 0, at = y * stride, below = at + stride; x < QUADS; x++, at += 2, below += 2) {
      const fallingX = half * (shifts[below + 2] - shifts[at])
      const risingX = half * (shifts[at + 2] - shifts[below])
      const fallingY = half * (shifts[below + 3] - shifts[at + 1])
      const risingY = half * (shifts[at + 3] - shifts[below + 1])
      const xx = 1 + fallingX + risingX
      const xy = fallingX - risingX
      const yx = fallingY + risingY
      const yy = 1 + fallingY - risingY
      const determinant = xx * yy - xy * yx
      if (!(determinant > LEAST_AREA)) return { loss: Infinity, gradient: spline }

      const inverse = 1 / determinant
      const shear = 0.5 * inverse * (xx * xx + wide * xy * xy + (yx * yx) / wide + yy * yy) - 1
      const area = (determinant - LEAST_AREA) / (1 - LEAST_AREA)
      const zoom = 1 / area
      loss += perQuad * (shear + shear * shear + (area + zoom - 2) / 4)

      const byNorm = half * perQuad * (1 + 2 * shear) * inverse
      const byDeterminant = (half * perQuad * (1 - zoom * zoom)) / (4 * (1 - LEAST_AREA)) - byNorm * (shear + 1)
      const byXX = byNorm * xx + byDeterminant * yy
      const byXY = byNorm * xy * wide - byDeterminant * yx
      const byYX = (byNorm * yx) / wide - byDeterminant * xy
      const byYY = byNorm * yy + byDeterminant * xx
      gradient[at] -= byXX + byXY
      gradient[at + 1] -= byYX + byYY
      gradient[at + 2] += byXX - byXY
      gradient[at + 3] += byYX - byYY
      gradient[below] -= byXX - byXY
      gradient[below + 1] -= byYX - byYY
      gradient[below + 2] += byXX + byXY
      gradient[below + 3] += byYX + byYY
    }
  }

  for (let y = 0, at = 0; y <= QUADS; y++) {
    for (let along = 0; along < stride; along++, at++) {
      const place = (along & 1 ? y : along >> 1) / QUADS + shifts[at]
      if (place >= 0 && place <= 1) continue
      const beyond = place < 0 ? place : place - 1
      loss += perNode * beyond * beyond
      gradient[at] += 2 * perNode * beyond
    }
  }
  return { loss, gradient: pullBack(slopes, NODES) }
}
