/** Optical flow by dense inverse search (Kroeger et al. 2016), from coarse to fine. A flow is an image of motions in pixels. */
import { clamp, createImage, type Image, type Size } from '../imaging/image'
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

export const flowBetween = (from: Pyramid, to: Pyramid): Image => flowsBetween(from, to)[from.length - 1]

/** `image` at the places that `flow` leads to, bilinearly. Past its edges it is its edges. */
export function follow({ data, width, height, channels }: Image, flow: Image): Image {
  const result = createImage(flow, channels)
  const [east, south] = [width > 1 ? channels : 0, height > 1 ? width * channels : 0]
  for (let y = 0, pixel = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const u = clamp(x + flow.data[2 * pixel], 0, width - 1)
      const v = clamp(y + flow.data[2 * pixel + 1], 0, height - 1)
      const left = Math.max(0, Math.min(u | 0, width - 2))
      const top = Math.max(0, Math.min(v | 0, height - 2))
      for (let c = 0, at = (top * width + left) * channels; c < channels; c++, at++) {
        const upper = data[at] + (u - left) * (data[at + east] - data[at])
        const lower = data[at + south] + (u - left) * (data[at + south + east] - data[at + south])
        result.data[to++] = upper + (v - top) * (lower - upper)
      }
    }
  }
  return result
}

export function staysInFrame({ data, width, height }: Image, x: number, y: number): boolean {
  const u = x + data[2 * (y * width + x)]
  const v = y + data[2 * (y * width + x) + 1]
  return u >= -0.5 && u <= width - 0.5 && v >= -0.5 && v <= height - 0.5
}
