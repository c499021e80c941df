/** Chooses the patches that continue a picture beyond its frame, as image quilting does (Efros and Freeman 2001). */
import { boxBlur } from './guided-filter'
import { clamp, createImage, longSide, type Image, type Size } from './image'
import { uniform } from './random'
import { resize } from './resample'
import { layPatches, PATCHES, RINGS, type Surround } from './surround'

/** Pixels between patches, in the copy that is searched. A patch reaches as far as its neighbours' centres. */
const STEP = 8
/** How far from the nearest whole patch a source is sought, in pixels. */
const SEARCH = 28

/** Costs beside the mean squared difference of colour. A patch that slid along the edge would break a horizon. */
const COSTS = { sliding: 4e-4, depth: 2e-5, avoided: 0.02, chance: 5e-4 }
/** The weight of a pixel whose colour is only expected. */
const EXPECTED = 0.5

/** `avoid` is one channel, 1 on what should not be seen twice. */
export function outpaint(picture: Image, avoid: Image, seed = 0): Surround {
  const [columns, rows] = [picture.width, picture.height].map((side) =>
    Math.max(4, Math.round((PATCHES * side) / longSide(picture))),
  )
  const size: Size = { width: columns * STEP, height: rows * STEP }
  const source = resize(picture, size)
  const avoided = boxBlur(resize(avoid, size, 'linear'), STEP).data
  const margin = (RINGS + 1) * STEP
  const canvas = createImage({ width: size.width + 2 * margin, height: size.height + 2 * margin })
  const known = createImage(canvas, 1)
  // What is still unknown is expected to be like the nearest edge, so a patch brings in no new thing.
  for (let pixel = 0; pixel < known.data.length; pixel++) {
    const x = (pixel % canvas.width) - margin
    const y = Math.floor(pixel / canvas.width) - margin
    const nearest = clamp(y, 0, size.height - 1) * size.width + clamp(x, 0, size.width - 1)
    for (let c = 0; c < 3; c++) canvas.data[3 * pixel + c] = source.data[3 * nearest + c]
    known.data[pixel] = Number(x >= 0 && y >= 0 && x < size.width && y < size.height)
  }
  const random = uniform(seed)

  /** Visits a patch's pixels: their places on the canvas, and their offsets from its centre in the source. */
  const overPatch = (x: number, y: number, visit: (pixel: number, offset: number, sampled: boolean) => void): void => {
    for (let down = -STEP; down < STEP; down++) {
      for (let across = -STEP; across < STEP; across++) {
        const pixel = (margin + y + down) * canvas.width + margin + x + across
        visit(pixel, down * size.width + across, (across + 2 * down) % 3 === 0)
      }
    }
  }

  /** Only a patch's part outside the frame is ever seen. Matched to what lies deeper in, it would bring that out with it. */
  const isDeepInside = (pixel: number): boolean => {
    const x = (pixel % canvas.width) - margin
    const y = Math.floor(pixel / canvas.width) - margin
    return Math.min(x, y, size.width - 1 - x, size.height - 1 - y) > 0
  }

  const bestSource = (x: number, y: number): number => {
    const [offsets, colours, weights]: number[][] = [[], [], []]
    overPatch(x, y, (pixel, offset, sampled) => {
      if (!sampled || isDeepInside(pixel)) return
      weights.push(known.data[pixel] || EXPECTED)
      offsets.push(3 * offset)
      colours.push(canvas.data[3 * pixel], canvas.data[3 * pixel + 1], canvas.data[3 * pixel + 2])
    })
    const [nearX, nearY] = [clamp(x, STEP, size.width - STEP), clamp(y, STEP, size.height - STEP)]
    const [costX, costY] = [nearX === x, nearY === y].map((along) => (along ? COSTS.sliding : COSTS.depth))
    const { data } = source
    let [best, least] = [0, Infinity]
    const [left, top] = [Math.max(STEP, nearX - SEARCH), Math.max(STEP, nearY - SEARCH)]
    const right = Math.min(size.width - STEP, nearX + SEARCH)
    const bottom = Math.min(size.height - STEP, nearY + SEARCH)
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const centre = row * size.width + column
        const moving = costX * Math.abs(column - nearX) + costY * Math.abs(row - nearY)
        let cost = 2 * offsets.length * (moving + COSTS.avoided * avoided[centre] + COSTS.chance * random())
        for (let index = 0; index < offsets.length && cost < least; index++) {
          const at = 3 * centre + offsets[index]
          const red = data[at] - colours[3 * index]
          const green = data[at + 1] - colours[3 * index + 1]
          const blue = data[at + 2] - colours[3 * index + 2]
          cost += weights[index] * (red * red + green * green + blue * blue)
        }
        if (cost < least) [best, least] = [centre, cost]
      }
    }
    return best
  }

  return layPatches(columns, rows, (column, row) => {
    const centre = bestSource(column * STEP, row * STEP)
    overPatch(column * STEP, row * STEP, (pixel, offset) => {
      if (known.data[pixel]) return
      known.data[pixel] = 1
      for (let c = 0; c < 3; c++) canvas.data[3 * pixel + c] = source.data[3 * (centre + offset) + c]
    })
    return [(centre % size.width) / STEP, Math.floor(centre / size.width) / STEP]
  })
}
