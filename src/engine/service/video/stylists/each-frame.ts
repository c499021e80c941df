/** A shot's frames, stylised one by one and then steadied. */
import type { Span } from '../../../../shared/clips'
import { copyOf, toImage, type Picture } from '../../../media/picture'
import { firstNeededFor, stabiliser } from '../../../video/stabiliser'
import { framesOf, type Made, type Styler, type StylingOf, type Take } from './stylist'

/** Loads only the method that the render uses. */
export async function stylerOf(take: Take, styling: StylingOf<'look' | 'grade' | 'paint' | 'layers'>): Promise<Styler> {
  if (styling.kind === 'paint') return (await import('./exemplar')).exemplarPainter(take, styling)
  if (styling.kind === 'layers') return (await import('./layers')).layerPainter(take, styling)
  const { lookStyler, gradeStyler } = await import('./sheets')
  return styling.kind === 'look' ? lookStyler(take, styling) : gradeStyler(take, styling)
}

/** `keep` is given each source frame before its picture is yielded. */
async function* stylised(take: Take, run: Span, keep?: (frame: Picture) => void): AsyncGenerator<Picture, void> {
  const styling = take.render.styling as StylingOf<string>
  const given = framesOf(take, run, styling.kind === 'stylized' ? styling.clip : undefined)
  if (styling.kind === 'stylized' && !keep) return yield* given
  const style =
    styling.kind === 'stylized' ? async () => (await given.next()).value as Picture : await stylerOf(take, styling)
  let index = run.start
  try {
    for await (const frame of framesOf(take, run)) {
      keep?.(copyOf(frame))
      yield style(frame, index++)
    }
  } finally {
    await given.return()
  }
}

export const asStylised = (take: Take, run: Span): AsyncGenerator<Picture, void> => stylised(take, run)

export async function* steadied(take: Take, run: Span): AsyncGenerator<Made, void> {
  const [start, steady] = [Math.max(take.shot.start, firstNeededFor(run.start)), stabiliser()]
  let [index, source] = [start, undefined as Picture | undefined]
  for await (const picture of stylised(take, { ...run, start }, (frame) => (source = frame))) {
    const [frame, own] = [source as Picture, picture].map((each) => toImage(each))
    const result = steady(index, frame, own)
    if (index >= run.start) yield { index, frame, result, stylised: own }
    index++
  }
}
