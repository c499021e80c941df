/** How large a painting is to be, from its size in pixels or on paper. */
import { InputError } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import { PAINT, USUAL_DPI, type PaintSettings } from '../../shared/parameters'
import { longSide, withLongSide, type Size } from '../imaging/image'
import type { Picture } from '../media/picture'

type Sizing = Pick<PaintSettings, 'size' | 'printSize' | 'dpi'>

const printPixels = ({ printSize, dpi = USUAL_DPI }: Sizing): number | undefined =>
  printSize && Math.round((printSize / 2.54) * dpi)

export function checkSize(request: Sizing): void {
  if (request.size && request.printSize) throw new InputError('Give either --size or --print-size, not both.')
  const [pixels = PAINT.size.min, { min, max }] = [printPixels(request), PAINT.size]
  if (pixels < min || pixels > max)
    throw new InputError(
      `That print would be ${pixels} px long, and paintings are ${min} to ${max} px. Change --print-size or --dpi.`,
    )
}

export const wantedSide = (request: Sizing, photo: Size): number =>
  request.size ?? printPixels(request) ?? longSide(photo)

export function sizeFor(request: Sizing, photo: Size, path: string, observer: Observer): Size {
  const wanted = wantedSide(request, photo)
  if (wanted > PAINT.size.max)
    observer.note?.(`${path} is larger than the largest painting, so its result is ${PAINT.size.max} px long`)
  return withLongSide(photo, Math.min(wanted, PAINT.size.max))
}

export const densityFor = ({ dpi, printSize }: Sizing, photo: Picture): number | undefined =>
  dpi ?? (printSize ? USUAL_DPI : photo.density)
