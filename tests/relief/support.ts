import { expect } from 'vitest'
import { boxOf, facesOf, MeshCollector } from '../../src/engine/media/mesh'
import { compose, decompose } from '../../src/engine/relief/layers'
import { normalsOf, shapeFrom, wholeFrame } from '../../src/engine/relief/shape'
import { surfaceOf } from '../../src/engine/relief/surface'
import { normalMapOf } from '../../src/engine/relief/tilts'
import { settingsFrom } from '../../src/shared/parameters'
import * as declared from '../../src/shared/relief'
import { drawn, pictureOf } from '../support/images'

export const settings = (given = {}) => settingsFrom(Object.assign({}, ...Object.values(declared)), given)

export const field = (width, height, value) => drawn(width, height, (x, y) => [Number(value(x, y))])
export const at = (image, x, y, c = 0) => image.data[(y * image.width + x) * image.channels + c]

export function shapeOfField(heights, outline = wholeFrame(heights)) {
  return shapeFrom(normalsOf(heights, outline), outline)
}

/** A lumpy dome, 96 x 80 times `zoom`. */
export function dome(zoom = 1) {
  const body = (x, y) => 1 - ((x / zoom - 48) / 42) ** 2 - ((y / zoom - 40) / 34) ** 2
  const lumps = (x, y) => Math.sin(x / zoom / 5) * Math.sin(y / zoom / 4)
  const heights = field(96 * zoom, 80 * zoom, (x, y) => zoom * (10 * body(x, y) + 0.6 * lumps(x, y)))
  const outline = field(96 * zoom, 80 * zoom, (x, y) => body(x, y) > 0)
  return { heights, outline, shape: shapeOfField(heights, outline) }
}

export const mapOf = (shape, Samples = Uint16Array) => pictureOf(normalMapOf(shape.normals), Samples)

export function reliefOf(shape, given = {}) {
  return surfaceOf(shape, compose(shape, decompose(shape, settings(given)), settings(given)), settings(given))
}

export function correlation(a, b, within) {
  const [xs, ys] = [a, b].map(({ data }) => {
    const values = data.filter((_, index) => !within || within.data[index] > 0.99)
    const mean = values.reduce((sum, value) => sum + value) / values.length
    return values.map((value) => value - mean)
  })
  const dot = (p, q) => p.reduce((sum, value, index) => sum + value * q[index], 0)
  return dot(xs, ys) / Math.sqrt(dot(xs, xs) * dot(ys, ys))
}

export function box([x, y, z], [width, height, depth], mesh = new MeshCollector()) {
  const first = mesh.vertices
  for (let n = 0; n < 8; n++) mesh.vertex(x + width * (n & 1), y + height * ((n >> 1) & 1), z + depth * (n >> 2))
  for (const face of ['0231', '4576', '0154', '2673', '0462', '1375']) mesh.fan([...face].map((n) => first + Number(n)))
  return mesh
}

/** Checks a mesh as a slicer would, joining vertices by their float32 positions alone. Returns its measures. */
export function expectWatertight(mesh) {
  const { positions, triangles } = mesh
  const point = (corner) => positions.subarray(3 * triangles[corner], 3 * triangles[corner] + 3)
  const names = Array.from(triangles, (_, corner) => point(corner).join())
  const [edges, around] = [new Set(), new Map()]
  let volume = 0
  names.forEach((name, corner) => {
    const [next, last] = [1, 2].map((step) => names[corner - (corner % 3) + ((corner + step) % 3)])
    edges.add(`${name} ${next}`)
    around.set(name, (around.get(name) ?? new Map()).set(next, last))
  })
  expect(edges.size, 'an edge is used twice in one direction').toBe(triangles.length)
  expect([...edges].filter((edge) => !edges.has(edge.split(' ').reverse().join(' ')))).toEqual([])
  const pinched = [...around.values()].filter((fan) => {
    const [start] = fan.keys()
    let steps = 1
    for (let next = fan.get(start); next !== start; next = fan.get(next)) steps++
    return steps !== fan.size
  })
  expect(pinched, 'the triangles at a vertex form more than one fan').toEqual([])
  const { faceNormals, areas } = facesOf(mesh)
  expect(areas.filter((area) => !(area > 0))).toHaveLength(0)
  const overhangs = areas.filter((area, face) => {
    const height = (point(3 * face)[2] + point(3 * face + 1)[2] + point(3 * face + 2)[2]) / 3
    volume += area * faceNormals[3 * face + 2] * height
    return height > 0 ? faceNormals[3 * face + 2] < -1e-6 : faceNormals[3 * face + 2] > -0.999
  })
  expect(overhangs, 'a triangle is folded over').toHaveLength(0)
  return { volume, ...boxOf(mesh) }
}
