/** A clip's shots. */
import type { Observer } from '../../../shared/job'
import { withinSide, type Image } from '../../imaging/image'
import type { Clip } from '../../media/clip'
import { overGround } from '../../media/picture'
import { readFrames } from '../../media/read-frames'
import { changeBetween, CUT_SIDE, cutsAmong } from '../../video/cuts'

/** The first frame of every shot but the first. */
export async function findCuts(clip: Clip, observer: Observer = {}): Promise<number[]> {
  const [changes, end] = [[] as number[], clip.times.length]
  let before: Image | undefined
  for await (const picture of readFrames(clip, { start: 0, end }, withinSide(clip, CUT_SIDE), observer)) {
    const now = overGround(picture)
    changes.push(before ? changeBetween(now, before) : 0)
    before = now
    observer.signal?.throwIfAborted()
    observer.progress?.({ stage: 'Finding the cuts', done: changes.length / end })
  }
  return cutsAmong(changes)
}
