/**
 * Variational refinement of a flow (Kroeger et al. 2016, 2.3): tone and gradient are kept along it, and it is smooth, each
 * under a robust penalty. The data are linearised once, and the system is relaxed by SOR.
 */
import { clamp, type Image } from '../imaging/image'
import { MARGIN, placeIn, type Level } from './pyramid'

const WEIGHTS = { smoothness: 20, tone: 5, gradient: 10 }
/** Where the robust penalties turn from squares to absolute values, squared. */
const KNEES = { motion: 1e-3, data: 1e-6 }
const [SWEEPS, OVER_RELAXATION] = [4, 1.85]
/** Keeps the normalisation of a data term finite where the picture is flat. */
const FLAT = 0.01

/** Per pixel, on planes with a border of one: the mean slopes, their slopes, and the changes of tone and of slopes. */
type Derivatives = Record<'x' | 'y' | 'z' | 'xz' | 'yz', Float32Array>

function derivativesAlong(
  from: Level,
  to: Level,
  { width, height, data }: Image,
  plane: () => Float32Array,
): Derivatives {
  const [mean, z, x, y, xz, yz] = [plane(), plane(), plane(), plane(), plane(), plane()]
  const [{ tones, stride }, row, seen] = [to, width + 2, new Uint8Array(mean.length)]
  for (let v = -1, at = 0; v <= height; v++) {
    for (let u = -1; u <= width; u++, at++) {
      const pixel = clamp(v, 0, height - 1) * width + clamp(u, 0, width - 1)
      const left = clamp(u + data[2 * pixel], -1, width) + MARGIN
      const top = clamp(v + data[2 * pixel + 1], -1, height) + MARGIN
      const there = (top | 0) * stride + (left | 0)
      const s = left - (left | 0)
      const upper = tones[there] + s * (tones[there + 1] - tones[there])
      const lower = tones[there + stride] + s * (tones[there + stride + 1] - tones[there + stride])
      const own = from.tones[placeIn(from, u, v)]
      z[at] = upper + (top - (top | 0)) * (lower - upper) - own
      mean[at] = own + z[at] / 2
      seen[at] = left > MARGIN - 1 && left < MARGIN + width && top > MARGIN - 1 && top < MARGIN + height ? 1 : 0
    }
  }
  // What leaves the frame has no data, and follows its neighbours.
  for (let at = row; at < mean.length - row; at++) {
    const half = seen[at] / 2
    x[at] = half * (mean[at + 1] - mean[at - 1])
    y[at] = half * (mean[at + row] - mean[at - row])
    xz[at] = half * (z[at + 1] - z[at - 1])
    yz[at] = half * (z[at + row] - z[at - row])
  }
  return { x, y, z, xz, yz }
}

/** In place. */
export function refineFlow(from: Level, to: Level, flow: Image, rounds: number): Image {
  const { width, height, data } = flow
  const row = width + 2
  const plane = (): Float32Array => new Float32Array(row * (height + 2))
  const { x, y, z, xz, yz } = derivativesAlong(from, to, flow, plane)
  const [u, v, right, down, a, b, c, p, q] = Array.from({ length: 9 }, plane)
  for (let line = 0, from = 0; line < height; line++) {
    for (let at = (line + 1) * row + 1, end = at + width; at < end; at++) {
      u[at] = data[from++]
      v[at] = data[from++]
    }
  }

  /** Each pixel's 2x2 system for its own motion, with the penalties' weights as they are now. */
  function weigh(line: number): void {
    for (
      let column = 0, at = (line + 1) * row + 1, from = 2 * line * width;
      column < width;
      column++, at++, from += 2
    ) {
      const east = column + 1 < width ? 1 : 0
      const south = line + 1 < height ? row : 0
      const ux = u[at + east] - u[at]
      const vx = v[at + east] - v[at]
      const uy = u[at + south] - u[at]
      const vy = v[at + south] - v[at]
      const smooth = WEIGHTS.smoothness / Math.sqrt(ux * ux + vx * vx + uy * uy + vy * vy + KNEES.motion)
      right[at] = east ? smooth : 0
      down[at] = south ? smooth : 0

      const du = u[at] - data[from]
      const dv = v[at] - data[from + 1]
      const xx = (x[at + east] - x[column > 0 ? at - 1 : at]) / 2
      const xy = (x[at + south] - x[line > 0 ? at - row : at]) / 2
      const yy = (y[at + south] - y[line > 0 ? at - row : at]) / 2
      const toneScale = 1 / (x[at] * x[at] + y[at] * y[at] + FLAT)
      const acrossScale = 1 / (xx * xx + xy * xy + FLAT)
      const downScale = 1 / (xy * xy + yy * yy + FLAT)
      const tone = z[at] + x[at] * du + y[at] * dv
      const across = xz[at] + xx * du + xy * dv
      const along = yz[at] + xy * du + yy * dv
      const t = (WEIGHTS.tone * toneScale) / Math.sqrt(toneScale * tone * tone + KNEES.data)
      const robust =
        WEIGHTS.gradient / Math.sqrt(acrossScale * across * across + downScale * along * along + KNEES.data)
      const g = robust * acrossScale
      const h = robust * downScale
      const uu = t * x[at] * x[at] + g * xx * xx + h * xy * xy
      const uv = t * x[at] * y[at] + g * xx * xy + h * xy * yy
      const vv = t * y[at] * y[at] + g * xy * xy + h * yy * yy
      const links = right[at] + right[at - 1] + down[at] + down[at - row]
      a[at] = OVER_RELAXATION / (uu + links)
      b[at] = uv
      c[at] = OVER_RELAXATION / (vv + links)
      p[at] = uu * data[from] + uv * data[from + 1] - (t * x[at] * z[at] + g * xx * xz[at] + h * xy * yz[at])
      q[at] = uv * data[from] + vv * data[from + 1] - (t * y[at] * z[at] + g * xy * xz[at] + h * yy * yz[at])
    }
  }

  function relax(line: number, parity: number): void {
    for (let at = (line + 1) * row + 1 + ((line + parity) & 1), end = (line + 2) * row - 1; at < end; at += 2) {
      const west = right[at - 1]
      const east = right[at]
      const north = down[at - row]
      const south = down[at]
      u[at] =
        (1 - OVER_RELAXATION) * u[at] +
        a[at] *
          (p[at] - b[at] * v[at] + west * u[at - 1] + east * u[at + 1] + north * u[at - row] + south * u[at + row])
      v[at] =
        (1 - OVER_RELAXATION) * v[at] +
        c[at] *
          (q[at] - b[at] * u[at] + west * v[at - 1] + east * v[at + 1] + north * v[at - row] + south * v[at + row])
    }
  }

  if (width * height < 2) return flow
  for (let round = 0; round < rounds; round++) {
    for (let line = 0; line < height; line++) weigh(line)
    for (let sweep = 0; sweep < 2 * SWEEPS; sweep++) for (let line = 0; line < height; line++) relax(line, sweep)
  }
  for (let line = 0, to = 0; line < height; line++) {
    for (let at = (line + 1) * row + 1, end = at + width; at < end; at++) {
      data[to++] = u[at]
      data[to++] = v[at]
    }
  }
  return flow
}
