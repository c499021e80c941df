/** Keys at every stop of a shot, from those that the artist painted. */
import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { LRUCache } from 'lru-cache'
import { createImage, mixInto } from '../../../imaging/image'
import { alphaOf, toImage, type Picture } from '../../../media/picture'
import { resizePicture } from '../../../media/pipeline'
import { readPicture } from '../../../media/read-picture'
import { borrowedMarks, keyBetween, keyFrom, type Key, type Reached } from '../../../video/keys'
import { glanceSize, type Motion } from '../../../video/motion'
import { stillness } from '../../../video/trail'
import type { Render, Unit } from '../render'
import { keysAround, keysIn, stopsOf } from '../shots'
import { trailsAlong } from '../walk'
import type { KeyMaker } from './stretches'
import { frameOf, prepared, walkOf, type Take } from './stylist'

/** The way back to the key at the unit's start, from each stop up to its end. */
export async function prepareTrails(take: Take, { start, end }: Unit, folder: string): Promise<void> {
  const steps = walkOf(take, start, end, glanceSize(take.render.size))
  for await (const [index, trail] of trailsAlong(steps, stopsOf(take.render, take.shot)))
    if (trail) await writeFile(join(folder, String(index)), serialize(trail))
}

/** What the artist left transparent shows the frame. */
async function readKey(take: Take, { frame: index, path }: Render['keys'][number], frame?: Picture): Promise<Key> {
  const under = frame ?? (await frameOf(take, index))
  const picture = await resizePicture(await readPicture(path), under)
  const alpha = alphaOf(picture)
  return keyFrom(index, under, alpha ? mixInto(toImage(under), toImage(picture), alpha) : toImage(picture), take)
}

export function givenKeys(take: Take): KeyMaker {
  const [{ render, shot }, size] = [take, glanceSize(take.render.size)]
  const held = new LRUCache<number, Promise<Key>>({ max: 2 })
  const keyOf = (given: Render['keys'][number], frame?: Picture): Promise<Key> => {
    const key = held.get(given.frame) ?? readKey(take, given, frame)
    held.set(given.frame, key)
    return key
  }
  return async (index, frame) => {
    const own = keysIn(render, shot).find((key) => key.frame === index)
    if (own) return keyOf(own, frame)
    const reached: Reached<Key>[] = []
    for (const given of keysAround(render, shot, index)) {
      const trail = deserialize(await readFile(prepared(take, 'trails', index, String(index), given.frame))) as Motion
      reached.push([await keyOf(given), trail])
    }
    // A shot with no key takes the manner and the marks of the nearest, and none of its shapes.
    const distance = ({ frame: at }: Render['keys'][number]): number => Math.abs(2 * at - shot.start - shot.end)
    const nowhere = { ...stillness(size), trust: createImage(size, 1) }
    if (reached.length === 0)
      reached.push([await keyOf(render.keys.reduce((a, b) => (distance(b) < distance(a) ? b : a))), nowhere])
    return keyBetween(index, frame, reached, [await borrowedMarks(frame, reached[0][0], 0, take), nowhere])
  }
}
