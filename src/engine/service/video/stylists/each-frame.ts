/** A shot's frames, stylised one by one and then steadied. */
import type { Span } from '../../../../shared/clips'
import { toImage, type Picture } from '../../../media/picture'
import { glanceSize } from '../../../video/motion'
import { firstNeededFor, stabiliser } from '../../../video/stabiliser'
import { framesOf, glanceOf, type Made, type Styler, type StylingOf, type Take } from './stylist'

/** Loads only the method that the render uses. */
export async function stylerOf(take: Take, styling: StylingOf<'look' | 'grade' | 'paint' | 'layers'>): Promise<Styler> {
  if (styling.kind === 'paint') return (await import('./exemplar')).exemplarPainter(take, styling)
  if (styling.kind === 'layers') return (await import('./layers')).layerPainter(take, styling)
  const { lookStyler, gradeStyler } = await import('./sheets')
  return styling.kind === 'look' ? lookStyler(take, styling) : gradeStyler(take, styling)
}

export async function* asStylised(take: Take, run: Span): AsyncGenerator<Picture, void> {
  const styling = take.render.styling as StylingOf<string>
  if (styling.kind === 'stylized') return yield* framesOf(take, run, styling.clip)
  const style = await stylerOf(take, styling)
  let index = run.start
  for await (const frame of framesOf(take, run)) yield style(frame, index++)
}

export async function* steadied(take: Take, { start, end }: Span): AsyncGenerator<Made, void> {
  const [run, steady] = [{ start: Math.max(take.shot.start, firstNeededFor(start)), end }, stabiliser()]
  await using frames = framesOf({ ...take, render: { ...take.render, size: glanceSize(take.render.size) } }, run)
  let index = run.start
  for await (const picture of asStylised(take, run)) {
    const [frame, stylised] = [(await frames.next()).value as Picture, toImage(picture)]
    const result = steady(index, await glanceOf(take, frame), stylised)
    if (index >= start) yield { index, frame, result, stylised }
    index++
  }
}
