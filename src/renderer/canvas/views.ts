/** Between a mask's pixels and those of a view. */
import { clamp, type Rectangle, type Size } from '../../engine/imaging/image'
import type { View } from '../../shared/api'

/** The pixels of `view` that a change to one area of a mask may alter. */
export function areaWithin(changed: Rectangle, mask: Size, { size, area }: View): Rectangle {
  const extent = (start: 'left' | 'top', length: keyof Size): number[] =>
    [changed[start] - 1, changed[start] + changed[length] + 1].map((edge, side) =>
      clamp(Math.floor((edge * size[length]) / mask[length]) + side - area[start], 0, area[length]),
    )
  const [[left, right], [top, bottom]] = [extent('left', 'width'), extent('top', 'height')]
  return { left, top, width: right - left, height: bottom - top }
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
