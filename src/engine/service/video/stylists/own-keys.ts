/** Keys that are painted here, each started from the last one carried forward. */
import { join } from 'node:path'
import type { Image } from '../../../imaging/image'
import { toImage, type Picture } from '../../../media/picture'
import { readPicture } from '../../../media/read-picture'
import { writePicture } from '../../../media/write-picture'
import type { Underpainting } from '../../../paint/underpainting'
import { carry } from '../../../video/carry'
import { keyFrom } from '../../../video/keys'
import { glanceSize, type Motion } from '../../../video/motion'
import { chained, stillness, trailAlong } from '../../../video/trail'
import type { Unit } from '../render'
import { stopsOf } from '../shots'
import type { KeyMaker } from './stretches'
import { frameOf, prepared, walkOf, type Take } from './stylist'

/** Paints a key. `bring` carries a painting of the key before to this one. */
export type Painter = (frame: Picture, index: number, bring?: (last: Picture) => Underpainting) => Promise<Picture>

function brought(last: Picture, trail: Motion): Underpainting {
  return {
    image: carry(toImage(last), { ...trail, trust: stillness(trail.trust).trust }, toImage(last)),
    trust: trail.trust,
  }
}

export async function prepareKeys(take: Take, { start, end }: Unit, folder: string, painter: Painter): Promise<void> {
  const { render, shot } = take
  const [stops, size] = [new Set(stopsOf(render, shot)), glanceSize(render.size)]
  let [last, way] = [undefined as Image | undefined, stillness(size).flow]
  for await (const { index, colours, flow } of walkOf(take, start, end - 1, size)) {
    if (flow) way = chained(flow, way)
    if (!stops.has(index)) continue
    const trail = last && trailAlong(way, colours, last)
    const key = await painter(await frameOf(take, index), index, trail && ((painting) => brought(painting, trail)))
    await writePicture(join(folder, `${index}.png`), key)
    ;[last, way] = [colours, stillness(size).flow]
  }
}

export const ownKeys =
  (take: Take): KeyMaker =>
  async (index, frame) =>
    keyFrom(index, frame, toImage(await readPicture(prepared(take, 'keys', index, `${index}.png`))), take)
