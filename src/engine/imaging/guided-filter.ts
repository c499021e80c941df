/** He, Sun and Tang's guided filter (2010), and its use to carry a small image's values to a large picture's edges. */
import { createImage, frameOf, rowOf, type Image, type Size } from './image'
import { placements, rowSampler } from './resample'

/** The mean of a square window, which shrinks at the borders. */
export function boxBlur(image: Image, radius: number): Image {
  const { width, height, channels, data } = image
  const result = createImage(image, channels)
  const length = width * channels
  const span = (centre: number, count: number): number =>
    Math.min(centre + radius, count - 1) - Math.max(centre - radius - 1, -1)
  const across = Float64Array.from({ length: width }, (_, x) => 1 / span(x, width))
  // Column sums, with zeros on both sides so that the window needs no test.
  const margin = (radius + 1) * channels
  const columns = new Float64Array(length + 2 * margin)
  const none = new Float32Array(length)
  const row = (y: number): Float32Array => (y >= 0 && y < height ? data.subarray(y * length, (y + 1) * length) : none)

  for (let y = -radius; y < height; y++) {
    const entering = row(y + radius)
    const leaving = row(y - radius - 1)
    for (let at = 0; at < length; at++) columns[margin + at] += entering[at] - leaving[at]
    if (y < 0) continue
    const target = rowOf(result, y)
    const down = 1 / span(y, height)
    for (let c = 0; c < channels; c++) {
      let sum = 0
      for (let x = 0; x < radius; x++) sum += columns[margin + x * channels + c]
      for (let x = 0, at = c, ahead = 2 * margin - channels; x < width; x++, at += channels) {
        sum += columns[at + ahead] - columns[at]
        target[at] = sum * across[x] * down
      }
    }
  }
  return result
}

/** For each pixel and channel of a signal, four numbers that give it from the guide: three slopes and an offset. */
export type LocalAffine = Image

/** Per pixel: the guide (3), its products (6), and per channel the signal and its products with the guide (4). */
function products(signal: Image, guide: Image): Image {
  const result = createImage(guide, 9 + 4 * signal.channels)
  const { data } = result
  const { channels } = signal
  for (let pixel = 0, at = 0; at < data.length; pixel++) {
    const r = (data[at++] = guide.data[3 * pixel])
    const g = (data[at++] = guide.data[3 * pixel + 1])
    const b = (data[at++] = guide.data[3 * pixel + 2])
    data[at++] = r * r
    data[at++] = r * g
    data[at++] = r * b
    data[at++] = g * g
    data[at++] = g * b
    data[at++] = b * b
    for (let c = 0; c < channels; c++) {
      const value = (data[at++] = signal.data[pixel * channels + c])
      data[at++] = value * r
      data[at++] = value * g
      data[at++] = value * b
    }
  }
  return result
}

/** Ridge regression of `signal` on the colours of `guide`, in every window (eqs. 14-16). */
export function fitLocalAffine(signal: Image, guide: Image, radius: number, epsilon: number): LocalAffine {
  const { data: m } = boxBlur(products(signal, guide), radius)
  const fit = createImage(guide, 4 * signal.channels)
  const { data } = fit
  for (let at = 0, to = 0; at < m.length;) {
    const r = m[at++]
    const g = m[at++]
    const b = m[at++]
    const rr = m[at++] - r * r + epsilon
    const rg = m[at++] - r * g
    const rb = m[at++] - r * b
    const gg = m[at++] - g * g + epsilon
    const gb = m[at++] - g * b
    const bb = m[at++] - b * b + epsilon
    const cofactorR = gg * bb - gb * gb
    const cofactorG = gb * rb - rg * bb
    const cofactorB = rg * gb - gg * rb
    const cofactorGB = rg * rb - rr * gb
    const scale = 1 / (rr * cofactorR + rg * cofactorG + rb * cofactorB)
    for (let c = 0; c < signal.channels; c++, to += 4) {
      const value = m[at++]
      const withR = m[at++] - value * r
      const withG = m[at++] - value * g
      const withB = m[at++] - value * b
      data[to] = scale * (cofactorR * withR + cofactorG * withG + cofactorB * withB)
      data[to + 1] = scale * (cofactorG * withR + (rr * bb - rb * rb) * withG + cofactorGB * withB)
      data[to + 2] = scale * (cofactorB * withR + cofactorGB * withG + (rr * gg - rg * rg) * withB)
      data[to + 3] = value - data[to] * r - data[to + 1] * g - data[to + 2] * b
    }
  }
  return boxBlur(fit, radius)
}

/** A fit that gives back `signal` exactly at its own size, and at larger sizes adds the guide's finer edges. */
export function guidedUpsampling(signal: Image, guide: Image): LocalAffine {
  const fit = fitLocalAffine(signal, guide, 1, 1e-3)
  const { data } = fit
  for (let index = 0, at = 0; at < data.length; index++, at += 4) {
    const from = 3 * Math.floor(index / signal.channels)
    data[at + 3] =
      signal.data[index] -
      data[at] * guide.data[from] -
      data[at + 1] * guide.data[from + 1] -
      data[at + 2] * guide.data[from + 2]
  }
  return fit
}

/** Evaluates a fit on row `y` of a guide of any `size`, or on some columns of it. The returned row is reused. */
export function localAffineRows(
  fit: LocalAffine,
  size: Size,
  { left, width } = frameOf(size),
): (guide: Float32Array, y: number) => Float32Array {
  const fitRow = rowSampler(fit, size.height)
  const { cell, fraction } = placements(fit.width, size.width, left, width)
  const stride = fit.channels
  const values = new Float32Array((width * stride) / 4)
  return (guide, y) => {
    const k = fitRow(y)
    for (let x = 0, to = 0; x < width; x++) {
      const r = guide[3 * x]
      const g = guide[3 * x + 1]
      const b = guide[3 * x + 2]
      for (let at = cell[x] * stride, next = at + stride, end = next; at < end; at += 4, next += 4) {
        const left = k[at] * r + k[at + 1] * g + k[at + 2] * b + k[at + 3]
        values[to++] = left + fraction[x] * (k[next] * r + k[next + 1] * g + k[next + 2] * b + k[next + 3] - left)
      }
    }
    return values
  }
}
