/** Rectangles that may reach past a picture's edge, and what they show there. */
import { clamp, createImage, rowOf, type Image, type Rectangle, type Size } from '../imaging/image'

export function between(left: number, top: number, right: number, bottom: number): Rectangle {
  return { left, top, width: right - left, height: bottom - top }
}

/** `area` with a margin all round, and further out to the nearest lines of a grid. */
export function grown({ left, top, width, height }: Rectangle, margin: number, grid = 1): Rectangle {
  const [before, after] = [
    (at: number) => Math.floor((at - margin) / grid),
    (at: number) => Math.ceil((at + margin) / grid),
  ]
  return between(grid * before(left), grid * before(top), grid * after(left + width), grid * after(top + height))
}

export function within({ left, top, width, height }: Rectangle, bounds: Rectangle): Rectangle {
  const across = (x: number): number => clamp(x, bounds.left, bounds.left + bounds.width)
  const down = (y: number): number => clamp(y, bounds.top, bounds.top + bounds.height)
  return between(across(left), down(top), across(left + width), down(top + height))
}

/** `area` as seen from the corner of `origin`. */
export const relativeTo = (area: Rectangle, origin: Rectangle): Rectangle => ({
  ...area,
  left: area.left - origin.left,
  top: area.top - origin.top,
})

/** The pixels of a picture at `to` that cover `area` of it at `from`. */
export function rescaled({ left, top, width, height }: Rectangle, from: Size, to: Size): Rectangle {
  const [x, y] = [to.width / from.width, to.height / from.height]
  return grown({ left: left * x, top: top * y, width: width * x, height: height * y }, 0)
}

/** `wanted`, from an image of the area `shown`, which is reflected in its edges. */
export function reflected(image: Image, shown: Rectangle, wanted: Rectangle): Image {
  const { left, top, width, height } = relativeTo(wanted, shown)
  if (width === image.width && height === image.height) return image
  const [result, { channels }] = [createImage(wanted, image.channels), image]
  for (let y = 0; y < height; y++) {
    const [from, to] = [rowOf(image, reflect(top + y, image.height)), rowOf(result, y)]
    for (let x = 0; x < width;) {
      const source = reflect(left + x, image.width)
      const run = source === left + x ? Math.min(width - x, image.width - source) : 1
      if (run > 1) to.set(from.subarray(source * channels, (source + run) * channels), x * channels)
      else for (let c = 0; c < channels; c++) to[x * channels + c] = from[source * channels + c]
      x += run
    }
  }
  return result
}

function reflect(at: number, length: number): number {
  const phase = (at < 0 ? -1 - at : at) % (2 * length)
  return Math.min(phase, 2 * length - 1 - phase)
}
