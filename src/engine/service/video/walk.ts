/** Goes through a clip from one frame to another, forward or back. */
import type { Observer } from '../../../shared/job'
import type { Image, Size } from '../../imaging/image'
import type { Clip } from '../../media/clip'
import { overGround, type Picture } from '../../media/picture'
import { readFrames } from '../../media/read-frames'
import { flowBetween } from '../../video/flow'
import { glanceAt, type Glance, type Motion } from '../../video/motion'
import { chained, trailAlong } from '../../video/trail'

/** A clip can only be decoded forward, so a walk back holds this many frames at a time. */
const HELD = 48

async function* inTurn(clip: Clip, from: number, to: number, size: Size, observer: Observer): AsyncGenerator<Picture> {
  if (from <= to) return yield* readFrames(clip, { start: from, end: to + 1 }, size, observer)
  for (let end = from + 1; end > to; end -= HELD) {
    const held: Picture[] = []
    for await (const frame of readFrames(clip, { start: Math.max(to, end - HELD), end }, size, observer))
      held.push(frame)
    yield* held.reverse()
  }
}

/** Each frame with its number, at `size`. */
export async function* glances(
  clip: Clip,
  from: number,
  to: number,
  size: Size,
  observer: Observer,
): AsyncGenerator<[number, Glance]> {
  let index = from
  for await (const frame of inTurn(clip, from, to, size, observer)) {
    observer.signal?.throwIfAborted()
    yield [index, glanceAt(overGround(frame), size)]
    observer.progress?.({
      stage: 'Following the motion',
      done: (Math.abs(index - from) + 1) / (Math.abs(to - from) + 1),
    })
    index += Math.sign(to - from)
  }
}

export interface Step {
  index: number
  colours: Image
  /** To the frame that the walk came from. Absent at its first. */
  flow?: Image
}

export async function* walk(...course: Parameters<typeof glances>): AsyncGenerator<Step> {
  let last: Glance | undefined
  for await (const [index, now] of glances(...course)) {
    yield { index, colours: now.colours, flow: last && flowBetween(now.pyramid, last.pyramid) }
    last = now
  }
}

/**
 * At each of the `stops`, the way back to the walk's first frame, or with `fromLast` to the stop before. It is absent at
 * the first frame.
 */
export async function* trailsAlong(
  steps: AsyncIterable<Step>,
  stops: readonly number[],
  { fromLast = false } = {},
): AsyncGenerator<[number, Motion | undefined]> {
  let origin: Image | undefined
  let way: Image | undefined
  for await (const { index, colours, flow } of steps) {
    origin ??= colours
    way = flow && way ? chained(flow, way) : flow
    if (!stops.includes(index)) continue
    yield [index, way && trailAlong(way, colours, origin)]
    if (fromLast) [origin, way] = [colours, undefined]
  }
}
