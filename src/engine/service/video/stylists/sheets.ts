/** Looks and grades. Their colours are fitted once for a shot, to a sheet of frames from all through it. */
import { join } from 'node:path'
import { withinArea } from '../../../imaging/image'
import { applyLook } from '../../../looks/apply'
import { washFor } from '../../../looks/wash'
import { readLook } from '../../../media/look-files'
import { type Picture } from '../../../media/picture'
import { readPicture } from '../../../media/read-picture'
import { writePicture } from '../../../media/write-picture'
import { recolourPicture } from '../../../recolour/apply'
import { analysedPixels, gradeRegions } from '../../../recolour/recolour'
import { IN_FULL } from '../../../recolour/transform'
import { matchRegions } from '../../../style/regions'
import { readReference, subjectOf } from '../../subjects'
import { pansOf } from './pans'
import { framesOf, prepared, type Styler, type StylingOf, type Take } from './stylist'

const SHEET = { name: 'sheet.png', frames: 12, pixels: 25_000 }

export async function prepareSheet(take: Take, folder: string): Promise<void> {
  const { render, shot } = take
  const [size, step] = [withinArea(render.size, SHEET.pixels), Math.ceil((shot.end - shot.start) / SHEET.frames)]
  const frames: Picture['samples'][] = []
  for await (const frame of framesOf({ ...take, render: { ...render, size } }, { ...shot, step }))
    frames.push(frame.samples)
  const sheet = { width: size.width, height: size.height * frames.length, channels: 3 } as const
  await writePicture(join(folder, SHEET.name), { ...sheet, samples: Buffer.concat(frames as Uint8Array[]) })
}

const sheetOf = (take: Take): Promise<Picture> => readPicture(prepared(take, 'sheet', take.shot.start, SHEET.name))

export async function lookStyler(take: Take, { path, settings }: StylingOf<'look'>): Promise<Styler> {
  const look = await readLook(path)
  const [wash, panAt] = [await washFor(await sheetOf(take), look), await pansOf(take)]
  return (frame, index) => applyLook(frame, look, { ...settings, wash, pan: panAt(index) }, take.runtime, take.observer)
}

/** A grade depends on a pixel's colour alone, so it cannot flicker. */
export async function gradeStyler(take: Take, { path, settings }: StylingOf<'grade'>): Promise<Styler> {
  const [sheet, reference] = await Promise.all([
    sheetOf(take),
    readReference(path, analysedPixels(false), undefined, {}),
  ])
  const subject = await subjectOf(sheet, sheet)
  const transform = gradeRegions(subject, reference, matchRegions(subject, reference), settings.seed)
  return (frame) => recolourPicture(frame, transform, { ...IN_FULL, strength: Math.min(1, settings.strength) })
}
