/** A mesh, seen from one side, as a shape. */
import { InputError } from '../../shared/errors'
import type { ViewSettings } from '../../shared/relief'
import { clamp, createImage, scaled, type Image, type Size } from '../imaging/image'
import { product, transformColours, type Matrix } from '../imaging/matrix'
import { storeCornerNormal, type Model } from './model'
import { edgeArea, rasterise } from './rasterise'
import { shapeFrom, resizeShape, spanOf, type Shape } from './shape'
import { storeNormal } from './tilts'

/** Plate on each side of the figure, as a share of the frame's long side. */
const MARGIN = 0.04
/** An overlap of any depth becomes a step of at most `height`, and is three quarters of that at `depth`. */
const OVERLAP = { height: 0.02, depth: 0.05 }

const NOTHING_SEEN = 'The mesh shows no surface from this side. Turn it to another view.'

/** From the mesh's axes to the picture's, where y runs down. */
function turning({ yaw, pitch, roll }: ViewSettings): Matrix {
  const [[cy, sy], [cp, sp], [cr, sr]] = [yaw, pitch, roll].map((degrees) =>
    [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180)),
  )
  return product([cr, -sr, 0, -sr, -cr, 0, 0, 0, 1], [1, 0, 0, 0, cp, -sp, 0, sp, cp], [cy, 0, sy, 0, 1, 0, -sy, 0, cy])
}

/** The turned positions in pixels of a frame that fits them, and whose sides are `fineness` times those of `size`. */
function framed(model: Model, turn: Matrix, side: number, fineness: number): { positions: Float32Array; size: Size } {
  const positions = model.positions.slice()
  transformColours(positions, turn)
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity]
  for (let at = 0; at < positions.length; at += 3) {
    left = Math.min(left, positions[at])
    right = Math.max(right, positions[at])
    top = Math.min(top, positions[at + 1])
    bottom = Math.max(bottom, positions[at + 1])
  }
  const frame = Math.max(right - left, bottom - top) / (1 - 2 * MARGIN)
  if (!(frame > 1e-6)) throw new InputError(NOTHING_SEEN)
  const margins = 2 * MARGIN * frame
  const size = scaled({ width: right - left + margins, height: bottom - top + margins }, side / frame)
  const k = (fineness * side) / frame
  const centring = (pixels: number, low: number, high: number): number => (fineness * pixels - 1 - k * (low + high)) / 2
  const offset = [centring(size.width, left, right), centring(size.height, top, bottom), 0]
  transformColours(positions, [k, 0, 0, 0, k, 0, 0, 0, k], offset)
  return { positions, size }
}

/** Interpolates the corners' normals of the triangle seen at each pixel. Both sides of a triangle face the viewer. */
function shade(model: Model, turn: Matrix, positions: Float32Array, faces: Int32Array, size: Size): Shape {
  const [normals, outline, planes] = [createImage(size, 2), createImage(size, 1), createImage(size, 1)]
  const corners = new Float64Array(9)
  const { triangles } = model
  const [xx, xy, xz, yx, yy, yz, zx, zy, zz] = turn
  let [last, plane] = [-1, 0]
  const shadePixel = (pixel: number, face: number, column: number, row: number): void => {
    if (face !== last) {
      plane = 1
      for (let corner = 0; corner < 3; corner++) if (!storeCornerNormal(model, face, corner, corners)) plane = 0
      last = face
    }
    const a = 3 * triangles[3 * face]
    const b = 3 * triangles[3 * face + 1]
    const c = 3 * triangles[3 * face + 2]
    // These areas are positive for a triangle that faces away, so negating them turns every normal to the viewer.
    const u = -edgeArea(positions, b, c, column, row)
    const v = -edgeArea(positions, c, a, column, row)
    const w = -edgeArea(positions, a, b, column, row)
    const x = u * corners[0] + v * corners[3] + w * corners[6]
    const y = u * corners[1] + v * corners[4] + w * corners[7]
    const z = u * corners[2] + v * corners[5] + w * corners[8]
    storeNormal(normals.data, 2 * pixel, xx * x + xy * y + xz * z, yx * x + yy * y + yz * z, zx * x + zy * y + zz * z)
    outline.data[pixel] = 1
    planes.data[pixel] = plane
  }
  for (let row = 0, pixel = 0; row < size.height; row++) {
    for (let column = 0; column < size.width; column++, pixel++)
      if (faces[pixel] >= 0) shadePixel(pixel, faces[pixel], column, row)
  }
  if (last < 0) throw new InputError(NOTHING_SEEN)
  return { ...shapeFrom(normals, outline), planes }
}

/** Where depth jumps by more than the slope on either side explains, one part overlaps another and stays in front. */
function overlapsOf(shape: Shape, { data: depths, width }: Image): Image {
  const steps = createImage(shape, 2)
  const tilts = shape.normals.data
  const span = spanOf(shape)
  const slope = (pixel: number, axis: number): number =>
    (-2 * tilts[2 * pixel + axis]) / Math.max(0.2, 1 - tilts[2 * pixel] ** 2 - tilts[2 * pixel + 1] ** 2)
  for (const [axis, gap] of [1, width].entries()) {
    for (let at = 0; at + gap < depths.length; at++) {
      const jump = depths[at + gap] - depths[at]
      if (!(Math.abs(jump) > 1 && Math.abs(jump) < Infinity)) continue
      const here = slope(at, axis)
      const there = slope(at + gap, axis)
      const excess = jump - clamp(jump, Math.min(here, there, 0) - 1, Math.max(here, there, 0) + 1)
      if (excess) steps.data[2 * at + axis] = OVERLAP.height * span * Math.tanh(excess / (OVERLAP.depth * span))
    }
  }
  return steps
}

/** The frame's long side is `side`. With `antialias`, each pixel is the mean of four. */
export function shapeOfMesh(model: Model, view: ViewSettings, side: number, antialias: boolean): Shape {
  const turn = turning(view)
  const fineness = antialias ? 2 : 1
  const { positions, size } = framed(model, turn, side, fineness)
  const { faces, depths } = rasterise({ positions, triangles: model.triangles }, scaled(size, fineness))
  const shape = shade(model, turn, positions, faces, depths)
  return resizeShape({ ...shape, steps: overlapsOf(shape, depths) }, size)
}
