/** Keys that are painted here, each started from the last one carried forward. */
import { join } from 'node:path'
import { createImage } from '../../../imaging/image'
import { toImage, type Picture } from '../../../media/picture'
import { readPicture } from '../../../media/read-picture'
import { writePicture } from '../../../media/write-picture'
import type { Underpainting } from '../../../paint/underpainting'
import { carry } from '../../../video/carry'
import { keyFrom } from '../../../video/keys'
import { glanceSize, type Motion } from '../../../video/motion'
import { stillness } from '../../../video/trail'
import type { Unit } from '../render'
import { stopsOf } from '../shots'
import { trailsAlong } from '../walk'
import type { KeyMaker } from './stretches'
import { frameOf, prepared, walkOf, type Take } from './stylist'

/** Paints a key. `bring` carries a painting of the key before to this one. */
export type Painter = (frame: Picture, index: number, bring?: (last: Picture) => Underpainting) => Promise<Picture>

function brought(last: Picture, { flow, trust }: Motion): Underpainting {
  const image = toImage(last)
  return { image: carry(image, { flow, trust: stillness(trust).trust }, createImage(image)), trust }
}

export async function prepareKeys(take: Take, { start, end }: Unit, folder: string, painter: Painter): Promise<void> {
  const steps = walkOf(take, start, end - 1, glanceSize(take.render.size))
  for await (const [index, trail] of trailsAlong(steps, stopsOf(take.render, take.shot), { fromLast: true })) {
    const key = await painter(await frameOf(take, index), index, trail && ((painting) => brought(painting, trail)))
    await writePicture(join(folder, `${index}.png`), key)
  }
}

export const ownKeys =
  (take: Take): KeyMaker =>
  async (index, frame) =>
    keyFrom(index, frame, toImage(await readPicture(prepared(take, 'keys', index, `${index}.png`))), take)
