/** Painted masks, from the frame on which they were painted to others. */
import type { Coverage } from '../../../shared/api'
import type { Observer } from '../../../shared/job'
import { imageOfMask, maskOfImage } from '../../imaging/coverage'
import type { Clip } from '../../media/clip'
import { maskFollower } from '../../video/masks'
import { glanceSize } from '../../video/motion'
import { glances } from './walk'

/** Yields the masks of each frame after `from`, up to and with `to`, at the size at which motion is found. */
export async function* followMasks(
  clip: Clip,
  masks: readonly Coverage[],
  from: number,
  to: number,
  observer: Observer,
): AsyncGenerator<{ index: number; masks: Coverage[] }> {
  const size = glanceSize(clip)
  const small = masks.map((mask) => imageOfMask(mask, size))
  let follower: ReturnType<typeof maskFollower> | undefined
  for await (const [index, glance] of glances(clip, from, to, size, observer)) {
    if (follower) yield { index, masks: follower(glance).map(maskOfImage) }
    follower ??= maskFollower(small, glance)
  }
}
