/** Frames painted in an exemplar's texture. */
import { withinArea } from '../../../imaging/image'
import type { Picture } from '../../../media/picture'
import { scalable } from '../../../media/pipeline'
import { ANALYSED_PIXELS, paint } from '../../../paint/paint'
import { readReference, subjectOf } from '../../subjects'
import type { Painter } from './own-keys'
import type { StylingOf, Take } from './stylist'

export async function exemplarPainter(
  { render, runtime, observer }: Take,
  styling: StylingOf<'paint'>,
): Promise<Painter> {
  const exemplars = [{ ...(await readReference(styling.path, ANALYSED_PIXELS, undefined, {})), weight: 1 }]
  const common = { ...styling.settings, quality: render.quality, size: render.size, exemplars }
  let last: Picture | undefined
  return async (frame, _, bring) => {
    const subject = await subjectOf(frame, withinArea(frame, ANALYSED_PIXELS))
    const underpainting = last && bring?.(last)
    return (last = await paint({ ...common, photo: scalable(frame), subject, underpainting }, runtime, observer))
  }
}
