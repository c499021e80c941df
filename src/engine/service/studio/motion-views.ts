/** A frame's motion, and the mask of where it is trusted, as washes of colour over the frame in grey. */
import { areaOf, createImage, longSide, type Image } from '../../imaging/image'
import type { Glance, Motion } from '../../video/motion'

/** Of the long side, in a frame: the speed that is shown in full colour. One scale serves all frames, so they compare. */
const FASTEST = 0.015
const UNTRUSTED = [1, 0.28, 0.25]

function washed(
  { colours }: Glance,
  tone: number,
  washAt: (pixel: number) => [colour: number[], amount: number],
): Image {
  const [view, { data }] = [createImage(colours), colours]
  for (let pixel = 0, at = 0; pixel < areaOf(colours); pixel++, at += 3) {
    const [grey, [colour, amount]] = [(tone * (data[at] + 2 * data[at + 1] + data[at + 2])) / 4, washAt(pixel)]
    for (let c = 0; c < 3; c++) view.data[at + c] = grey + amount * (colour[c] - grey)
  }
  return view
}

/** Hue is the way that things move: red to the right, then green and blue clockwise. The faster, the stronger. */
export const flowView = ({ flow }: Motion, frame: Glance): Image =>
  washed(frame, 0.35, (pixel) => {
    // The flow leads back, to the frame before.
    const [u, v] = [-flow.data[2 * pixel], -flow.data[2 * pixel + 1]]
    const colour = [0, 1, 2].map((c) => 0.55 + 0.45 * Math.cos(Math.atan2(v, u) - (2 * Math.PI * c) / 3))
    return [colour, Math.min(1, Math.sqrt(Math.hypot(u, v) / (FASTEST * longSide(flow))))]
  })

/** Red where nothing is carried from the frame before. */
export const maskView = ({ trust }: Motion, frame: Glance): Image =>
  washed(frame, 0.7, (pixel) => [UNTRUSTED, 0.8 * (1 - trust.data[pixel])])
