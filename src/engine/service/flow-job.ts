/** Optical flow, from two pictures to a file. */
import { InputError } from '../../shared/errors'
import type { Quality } from '../../shared/parameters'
import { VIDEO } from '../../shared/video'
import { longSide, rowOf, type Size } from '../imaging/image'
import { checkOutputs } from '../media/files'
import { checkFloName, writeFlo } from '../media/flo'
import { toImage } from '../media/picture'
import { readPicture } from '../media/read-picture'
import { flowsBetween, resizeFlow } from '../video/flow'
import { brightnessOf, pyramidOf } from '../video/pyramid'

export interface FlowRequest {
  from: string
  to: string
  output: string
  quality: Quality
  force: boolean
}

const LEVELS_SKIPPED: Record<Quality, number> = { draft: 2, standard: 1, fine: 0 }

export async function flowFiles({ from, to, output, quality, force }: FlowRequest): Promise<Size> {
  checkFloName(output)
  await checkOutputs([output], [from, to], force)
  const [a, b] = await Promise.all([from, to].map((path) => readPicture(path)))
  if (a.width !== b.width || a.height !== b.height)
    throw new InputError(
      `${from} is ${a.width} x ${a.height} and ${to} is ${b.width} x ${b.height}. Flow needs two frames of one size.`,
    )
  if (longSide(a) > VIDEO.size.max)
    throw new InputError(`${from} is ${longSide(a)} px long, and frames are at most ${VIDEO.size.max} px.`)
  const [ours, theirs] = [a, b].map((picture) => pyramidOf(brightnessOf(toImage(picture))))
  const levels = Math.max(1, ours.length - LEVELS_SKIPPED[quality])
  const flow = resizeFlow(flowsBetween(ours.slice(0, levels), theirs)[levels - 1], a)
  await writeFlo(output, flow, (y) => rowOf(flow, y))
  return { width: a.width, height: a.height }
}
