/** How far the camera has moved since its shot began. A look's noise moves with it, or a pan would repeat the frame's edge. */
import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Place } from '../../../../shared/warp'
import { withinSide, type Image } from '../../../imaging/image'
import type { Unit } from '../render'
import { prepared, walkOf, type Take } from './stylist'

const [NAME, SIDE] = ['pans.json', 128]

const medianOf = ({ data }: Image, axis: number): number =>
  data.filter((_, at) => at % 2 === axis).sort()[data.length >> 2]

export async function preparePans(take: Take, { start, end }: Unit, folder: string): Promise<void> {
  const pans: Place[] = [{ x: 0, y: 0 }]
  for await (const { flow } of walkOf(take, start, end - 1, withinSide(take.render.size, SIDE))) {
    const { x, y } = pans[pans.length - 1]
    if (flow) pans.push({ x: x + medianOf(flow, 0) / flow.width, y: y + medianOf(flow, 1) / flow.height })
  }
  await writeFile(join(folder, NAME), JSON.stringify(pans))
}

/** By a frame's number, in fractions of the frame. */
export async function pansOf(take: Take): Promise<(index: number) => Place | undefined> {
  const pans = JSON.parse(await readFile(prepared(take, 'pans', take.shot.start, NAME), 'utf8')) as Place[]
  return (index) => pans.at(index - take.shot.start)
}
