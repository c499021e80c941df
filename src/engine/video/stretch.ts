/** Paints a short stretch of frames from the keys at its ends. Each is carried all the way, and they are blended. */
import type { Image } from '../imaging/image'
import { toImage, type Picture } from '../media/picture'
import type { Engine } from '../style/objective'
import { borrowedMarks, keyBetween, paintingOf, type Key, type Reached } from './keys'
import { flowsBothWays, glanceAt, type Motion } from './motion'
import { chained, stillness, trailAlong } from './trail'

export interface Stretch {
  first: number
  last: number
  frameAt: (index: number) => Picture
  /** At the first frame, the last, or both. */
  keys: readonly Key[]
}

/** The way from each frame of a stretch in turn to any other. The ways from those before it are forgotten. */
function trailFinder({ first, last, frameAt }: Stretch): (from: number, to: number) => Motion {
  const [colours, back, forth] = [[], [], []] as Image[][]
  for (let index = first, before; index <= last; index++) {
    const now = glanceAt(toImage(frameAt(index)))
    colours[index] = now.colours
    if (before) [back[index], forth[index - 1]] = flowsBothWays(now, before)
    before = now
  }
  const known = new Map<number, (Image | undefined)[]>()
  const flowOf = (from: number, to: number): Image => {
    if (from === to) return stillness(colours[to]).flow
    const [step, next] = from < to ? [forth[from], from + 1] : [back[from], from - 1]
    return (known.getOrInsert(to, [])[from] ??= chained(step, flowOf(next, to)))
  }
  return (from, to) => {
    const flow = flowOf(from, to)
    known.get(to)?.fill(undefined, 0, from)
    return trailAlong(flow, colours[from], colours[to])
  }
}

async function painterBetweenKeys(stretch: Stretch, engine: Engine): Promise<(index: number) => Key> {
  const { first, last, frameAt, keys } = stretch
  // What no key shows is most likely to be seen as far from them as can be.
  const far = keys.length > 1 ? (first + last) >> 1 : first + last - keys[0].index
  const spare = await borrowedMarks(frameAt(far), keys[0], far, engine)
  const trail = trailFinder(stretch)
  return (index) => {
    const reached = keys.map((key): Reached<Key> => [key, trail(index, key.index)])
    return keyBetween(index, frameAt(index), reached, [spare, trail(index, far)])
  }
}

/** Returns the painter of its frames, in order. No motion is found until one between the keys is asked for. */
export function stretchPainter(stretch: Stretch, engine: Engine): (index: number) => Promise<Image> {
  let between: ReturnType<typeof painterBetweenKeys> | undefined
  return async (index) => {
    const key = stretch.keys.find((each) => each.index === index)
    return paintingOf(key ?? (await (between ??= painterBetweenKeys(stretch, engine)))(index), engine)
  }
}
