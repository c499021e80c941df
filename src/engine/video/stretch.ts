/** Paints a short stretch of frames from the keys at its ends. Each is carried all the way, and they are blended. */
import type { Image } from '../imaging/image'
import type { Engine } from '../style/objective'
import { flowBetween } from './flow'
import { borrowedMarks, keyBetween, paintingOf, type Key, type Reached } from './keys'
import { glanceAt, type Motion } from './motion'
import { chained, stillness, trailAlong } from './trail'

export interface Stretch {
  first: number
  last: number
  frameAt: (index: number) => Image
  /** At the first frame, the last, or both. */
  keys: readonly Key[]
}

/** The way from any frame of a stretch to any other. */
function trailFinder({ first, last, frameAt }: Stretch): (from: number, to: number) => Motion {
  const [colours, back, forth] = [[], [], []] as Image[][]
  for (let index = first, before; index <= last; index++) {
    const now = glanceAt(frameAt(index))
    colours[index] = now.colours
    if (before) [back[index], forth[index - 1]] = [flowBetween(now.pyramid, before), flowBetween(before, now.pyramid)]
    before = now.pyramid
  }
  const known = new Map<string, Image>()
  const flowOf = (from: number, to: number): Image => {
    if (from === to) return stillness(colours[to]).flow
    const [step, next] = from < to ? [forth[from], from + 1] : [back[from], from - 1]
    const flow = known.get(`${from} ${to}`) ?? chained(step, flowOf(next, to))
    known.set(`${from} ${to}`, flow)
    return flow
  }
  return (from, to) => trailAlong(flowOf(from, to), colours[from], colours[to])
}

/** Returns the painter of any of its frames. */
export async function stretchPainter(stretch: Stretch, engine: Engine): Promise<(index: number) => Promise<Image>> {
  const { first, last, frameAt, keys } = stretch
  // What no key shows is most likely to be seen as far from them as can be.
  const far = keys.length > 1 ? (first + last) >> 1 : first + last - keys[0].index
  const [trail, spare] = [trailFinder(stretch), await borrowedMarks(frameAt(far), keys[0], far, engine)]
  return (index) => {
    const reached = keys.map((key): Reached<Key> => [key, trail(index, key.index)])
    const key = keys.find((each) => each.index === index)
    return paintingOf(key ?? keyBetween(index, frameAt(index), reached, [spare, trail(index, far)]), engine)
  }
}
