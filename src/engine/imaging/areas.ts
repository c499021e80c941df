/** Rectangles that may reach past a picture's edge, and what they show there. */
import {
  clamp,
  createImage,
  crop,
  frameOf,
  paste,
  reflect,
  rowOf,
  type Image,
  type Rectangle,
  type Size,
} from './image'

export function between(left: number, top: number, right: number, bottom: number): Rectangle {
  return { left, top, width: right - left, height: bottom - top }
}

/** `area` with a margin all round, and further out to the nearest lines of a grid. */
export function grown({ left, top, width, height }: Rectangle, margin: number, grid = 1): Rectangle {
  const before = (at: number): number => Math.floor((at - margin) / grid)
  const after = (at: number): number => Math.ceil((at + margin) / grid)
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

/** `area` of an image, with zeros where it passes the frame. */
export function windowOf(image: Image, area: Rectangle): Image {
  const shown = within(area, frameOf(image))
  const { left, top } = relativeTo(shown, area)
  const result = createImage(area, image.channels)
  paste(result, crop(image, shown), left, top)
  return result
}

/** Fills all of `image` that is outside `known` with its reflections. In place. */
export function reflectOutward(image: Image, known: Rectangle): void {
  const { width, height, channels } = image
  const { left, top } = known
  const outside = (length: number, first: number, count: number): [to: number, from: number][] =>
    Array.from({ length: length - count }, (_, index) => {
      const at = index < first ? index : index + count
      return [at, first + reflect(at - first, count)]
    })
  const columns = outside(width, left, known.width)
  for (let y = top; y < top + known.height; y++) {
    const row = rowOf(image, y)
    for (const [to, from] of columns)
      for (let c = 0; c < channels; c++) row[to * channels + c] = row[from * channels + c]
  }
  for (const [to, from] of outside(height, top, known.height)) rowOf(image, to).set(rowOf(image, from))
}
