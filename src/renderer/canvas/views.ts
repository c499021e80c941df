/** Between a mask's pixels and those of a view. */
import { grown, relativeTo, rescaled, within } from '../../engine/imaging/areas'
import type { Rectangle, Size } from '../../engine/imaging/image'
import type { View } from '../../shared/api'

/** The pixels of `view` that a change to one area of a mask may alter. */
export function areaWithin(changed: Rectangle, mask: Size, { size, area }: View): Rectangle {
  return relativeTo(within(rescaled(grown(changed, 1), mask, size), area), area)
}

/** Where a view lies in its picture's box. */
export function placeOf({ size, area }: View): Record<string, string> {
  const [across, down] = [size.width, size.height].map((whole) => (part: number) => `${(100 * part) / whole}%`)
  return {
    position: 'absolute',
    left: across(area.left),
    top: down(area.top),
    width: across(area.width),
    height: down(area.height),
  }
}
