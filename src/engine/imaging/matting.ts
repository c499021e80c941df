/** Turns roughly painted regions into soft mattes that follow a photo's edges. */
import { boxBlur, fitLocalAffine, type LocalAffine } from './guided-filter'
import { clamp, createImage, longSide, mixInto, type Image } from './image'
import type { LabelMap } from './labels'

/** How far a painted edge may be from the real one, as a share of the long side. */
const REACH = 0.025
/** Colours closer than this are alike. */
const LIKENESS = 0.02
const VOTERS = 40

export function oneHot(map: LabelMap, count: number): Image {
  const weights = createImage(map, count)
  for (let pixel = 0; pixel < map.labels.length; pixel++) weights.data[pixel * count + map.labels[pixel]] = 1
  return weights
}

/**
 * Near a border, each pixel joins the region of the neighbours that look like it. Across a real edge that moves the
 * border onto the edge; where the photo has none, it makes a long, smooth blend.
 */
function vote(weights: Image, guide: Image, surroundings: Image, radius: number): Image {
  const { width, height, channels, data } = weights
  const [colours, likeness] = [guide.data, LIKENESS ** 2]
  const result = data.slice()
  const votes = new Float64Array(channels)
  // A sunflower spiral, denser at its centre.
  const spiral = (wave: (angle: number) => number): Int32Array =>
    Int32Array.from({ length: VOTERS }, (_, index) =>
      Math.round(radius * ((index + 1) / VOTERS) ** 0.6 * wave(2.39996 * index)),
    )
  const [across, down] = [spiral(Math.cos), spiral(Math.sin)]

  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      let settled = false
      for (let c = 0; c < channels; c++) if (surroundings.data[pixel * channels + c] > 0.98) settled = true
      if (settled) continue
      for (let c = 0; c < channels; c++) votes[c] = 0.001 * data[pixel * channels + c]
      const red = colours[3 * pixel]
      const green = colours[3 * pixel + 1]
      const blue = colours[3 * pixel + 2]
      for (let voter = 0; voter < VOTERS; voter++) {
        const u = x + across[voter]
        const v = y + down[voter]
        if (u < 0 || v < 0 || u >= width || v >= height) continue
        const other = v * width + u
        const r = colours[3 * other] - red
        const g = colours[3 * other + 1] - green
        const b = colours[3 * other + 2] - blue
        const like = likeness / (likeness + r * r + g * g + b * b)
        for (let c = 0; c < channels; c++) votes[c] += like * like * data[other * channels + c]
      }
      let total = 1e-30
      for (let c = 0; c < channels; c++) total += votes[c] = votes[c] * votes[c]
      for (let c = 0; c < channels; c++) result[pixel * channels + c] = votes[c] / total
    }
  }
  return { ...weights, data: result }
}

/** `vote`, within `radius` of every border. */
export function voteNearBorders(weights: Image, guide: Image, radius: number, passes: number): Image {
  const surroundings = boxBlur(weights, radius)
  return Array.from({ length: passes }).reduce((last: Image) => vote(last, guide, surroundings, radius), weights)
}

/** From 0 to 1, where regions were painted to blend over a wide band: that is meant, and is no rough edge to tidy. */
function softness({ data, channels, ...size }: Image, radius: number): Image {
  const mixed = createImage(size, 1)
  for (let at = 0; at < data.length; at++) if (data[at] > 0.02 && data[at] < 0.98) mixed.data[(at / channels) | 0] = 1
  return { ...mixed, data: boxBlur(mixed, radius).data.map((share) => clamp((share - 0.25) / 0.25, 0, 1)) }
}

/** Carries weights whose borders are already on the photo's edges to any larger size of it. */
export const fitMattes = (weights: Image, photo: Image): LocalAffine => fitLocalAffine(weights, photo, 2, 3e-4)

/** One channel per label below `count`, as `painted` also has. Values near 0 and 1 may overshoot. */
export function mattes(map: LabelMap, count: number, photo: Image, painted?: Image): LocalAffine {
  const radius = Math.max(1, Math.round(REACH * longSide(photo)))
  const weights = voteNearBorders(oneHot(map, count), photo, radius, 2)
  if (painted) mixInto(weights, painted, softness(painted, radius))
  return fitMattes(weights, photo)
}
