/** A shot's frames, from keys at its stops. Only one stretch is held at a time. */
import type { Span } from '../../../../shared/clips'
import type { Picture } from '../../../media/picture'
import type { Key } from '../../../video/keys'
import { stretchPainter } from '../../../video/stretch'
import { stopsOf } from '../shots'
import { framesOf, type Made, type Take } from './stylist'

/** Stops come in order. */
export type KeyMaker = (index: number, frame: Picture) => Promise<Key>

export async function* fromKeys(take: Take, run: Span, makeKey: KeyMaker): AsyncGenerator<Made, void> {
  const [{ shot }, stops] = [take, stopsOf(take.render, take.shot, run)]
  // Before a shot's first stop and after its last, a stretch has a key at one end only.
  const before = (stops.at(0) ?? Infinity) > run.start ? [shot.start] : []
  const after = (stops.at(-1) ?? -1) < run.end - 1 ? [shot.end - 1] : []
  const ends = [...before, ...stops, ...after]
  await using frames = framesOf(take, { start: ends[0], end: ends[ends.length - 1] + 1 })
  let [held, keys, next] = [[] as Picture[], [] as Key[], run.start]
  for (const [place, last] of ends.length > 1 ? [...ends.entries()].slice(1) : [[1, ends[0]]]) {
    const first = ends[place - 1]
    ;[held, keys] = [held.slice(-1), keys.filter(({ index }) => index === first)]
    while (held.length <= last - first) held.push((await frames.next()).value as Picture)
    const frameAt = (index: number): Picture => held[index - first]
    for (const stop of [first, last])
      if (stops.includes(stop) && keys.at(-1)?.index !== stop) keys.push(await makeKey(stop, frameAt(stop)))
    const paint = stretchPainter({ first, last, frameAt, keys }, take)
    for (; next <= Math.min(last, run.end - 1); next++) {
      const result = await paint(next)
      yield { index: next, frame: held[next - first], result, stylised: result }
    }
  }
}
