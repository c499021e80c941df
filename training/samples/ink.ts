/** Draws a photograph in pen and ink. Each darker tone gets one more layer of hatching, at a new angle. */
import { sample } from '../../src/engine/imaging/bilinear'
import { createImage, scaled, type Image } from '../../src/engine/imaging/image'
import { resize } from '../../src/engine/imaging/resample'
import { ease, fill, fractal, mix, noise, times } from './maths'

/** The tone at which a layer starts, and its angle. */
const LAYERS = [
  [0.8, -0.06],
  [0.46, -0.95],
  [0.25, 0.9],
]

/** From 0 in the middle of a stroke, to 1 and more between strokes. */
function hatching(x: number, y: number, angle: number): number {
  const along = x * Math.cos(angle) + y * Math.sin(angle)
  const across = (y * Math.cos(angle) - x * Math.sin(angle) + 9 * noise(x / 70, y / 70)) / 6.5
  const line = Math.round(across)
  const wobble = noise(along / 30, 7.3 * line)
  const pressure = Math.sin(along / 11 + 20 * noise(along / 200, 3.7 * line))
  return 2 * Math.abs(across - line + 0.25 * wobble) + 0.4 * pressure ** 8
}

export function ink(subject: Image): Image {
  const [fine, broad] = [0.45, 0.14].map((scale) => resize(resize(subject, scaled(subject, scale)), subject))
  const drawing = fill(createImage(scaled(subject, 2)), (u, v) => {
    const [x, y] = [u / 2 + noise(u / 9, v / 9), v / 2 + noise(v / 9, u / 9)]
    const [tone, around] = [sample(fine, x, y, 1), sample(broad, x, y, 1)]
    let clear = ease(0.055, 0.035, (around - tone) / (0.45 + around))
    for (const [start, angle] of LAYERS)
      clear *= ease(
        -0.07,
        0.07,
        hatching(x, y, angle) + 0.08 - 0.85 * Math.cbrt(start - tone) * Math.abs(start - tone) ** 0.2,
      )
    const grain = fractal(u / 160, v / 160, 7, 0.9)
    return mix(times([0.11, 0.1, 0.12], 1 + 0.4 * grain), times([0.95, 0.91, 0.81], 1 + 0.025 * grain), clear)
  })
  return resize(drawing, subject)
}
