/** Optical flow by dense inverse search (Kroeger et al. 2016), from coarse to fine. A flow is an image of motions in pixels. */
import { createImage, type Image, type Size } from '../imaging/image'
import { resize } from '../imaging/resample'
import { alignPatches } from './patches'
import type { Pyramid } from './pyramid'
import { refineFlow } from './variational'

/** The same motion, for frames of another size. */
export function resizeFlow(flow: Image, size: Size): Image {
  const resized = resize(flow, size, 'linear')
  if (resized === flow) return flow
  const [{ data }, across, down] = [resized, size.width / flow.width, size.height / flow.height]
  for (let at = 0; at < data.length; at += 2) {
    data[at] *= across
    data[at + 1] *= down
  }
  return resized
}

/** Where each pixel of `from` is in `to`, at each of their levels. */
export function flowsBetween(from: Pyramid, to: Pyramid): Image[] {
  let flow = createImage(from[0], 2)
  return from.map((level, index) => {
    const aligned = alignPatches(level, to[index], resizeFlow(flow, level))
    // A level costs four times the one before, so the last gets fewer rounds.
    return (flow = refineFlow(level, to[index], aligned, index < from.length - 1 ? 3 : 2))
  })
}
