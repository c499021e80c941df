/** Detail for a picture, patch by patch, from the places that look most like it in another (Freeman, Jones and Pasztor 2002). */
import { luma } from '../imaging/colour'
import { clamp, createImage, type Image } from '../imaging/image'
import { dot } from '../imaging/vectors'
import { ANY, input, integers, node, type Tensor } from '../nn/graph'
import { matmul, transpose } from '../nn/ops'
import { cast } from '../nn/plumbing'
import type { Program } from '../nn/runtime'
import type { Values } from '../nn/session'
import type { Engine } from '../style/objective'

/** A patch is described by its brightness at this many places each way, its mean colour, and a last entry for its norm. */
const ACROSS = 4
const SAMPLES = ACROSS ** 2
const LENGTH = SAMPLES + 4
const MOST_CANDIDATES = 4000
const QUERIES_AT_ONCE = 512

/** Candidates are searched in this many equal groups. */
const GROUPS = 32

const bestInRows = (x: Tensor): Tensor => node('ArgMax', [x], { type: 'int64', shape: [ANY, 1] }, { axis: 1 })

/**
 * The nearest candidate is the one with the greatest `q . c - |c|^2 / 2`. Its group is found first, since the runtime
 * finds a maximum several times as quickly as its place.
 */
const NEAREST: Program<'group' | 'member'> = {
  key: 'nearest patch',
  build() {
    const scores = matmul(input('queries', [ANY, LENGTH]), transpose(input('candidates', [ANY, LENGTH])))
    const grouped = node('Reshape', [scores, integers([0, GROUPS, ANY])], { shape: [ANY, GROUPS, ANY] })
    const group = bestInRows(node('ReduceMax', [grouped, integers([2])], { shape: [ANY, GROUPS] }, { keepdims: 0 }))
    const member = bestInRows(node('GatherND', [grouped, group], { shape: [ANY, ANY] }, { batch_dims: 1 }))
    return Promise.resolve({ group: cast(group, 'float32'), member: cast(member, 'float32') })
  },
}

type Corner = readonly [x: number, y: number]

function describe(
  { width, height, data }: Image,
  corners: readonly Corner[],
  side: number,
  asCandidates: boolean,
): Values {
  const descriptions = new Float32Array(corners.length * LENGTH)
  corners.forEach(([left, top], index) => {
    const own = descriptions.subarray(index * LENGTH, (index + 1) * LENGTH)
    let [red, green, blue, sample] = [0, 0, 0, 0]
    for (let y = top; y < top + side; y += side / ACROSS) {
      for (let x = left; x < left + side; x += side / ACROSS) {
        const at = 3 * (clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1))
        own[sample++] = luma(data[at], data[at + 1], data[at + 2])
        red += data[at] / SAMPLES
        green += data[at + 1] / SAMPLES
        blue += data[at + 2] / SAMPLES
      }
    }
    for (let at = 0; at < SAMPLES; at++) own[at] -= luma(red, green, blue)
    own.set([red, green, blue], SAMPLES)
    own[LENGTH - 1] = asCandidates ? -dot(own, own) / 2 : 1
  })
  return { data: descriptions, shape: [corners.length, LENGTH] }
}

export interface Swatches {
  detail: Image
  /** Of a patch, in pixels: a multiple of 4. Patches overlap by half. */
  side: number
  corners: Corner[]
  candidates: Values
}

/** Patches of `detail`, known by how they look in `guide`. `usable` tells the pixels that are paint, not seams or holes. */
export function swatchesOf(
  detail: Image,
  guide: Image,
  side: number,
  random: () => number,
  usable: (x: number, y: number) => boolean = () => true,
): Swatches {
  const count = Math.min(MOST_CANDIDATES, Math.ceil(guide.data.length / 6))
  const place = (length: number): number => Math.floor(random() * Math.max(1, length - side + 1))
  const all = Array.from({ length: count }, (): Corner => [place(guide.width), place(guide.height)])
  const good = all.filter(([x, y]) => usable(x, y) && usable(x + side - 1, y + side - 1))
  const corners = good.length > 0 ? good : all
  while (corners.length % GROUPS > 0) corners.push(corners[0])
  return { detail, side, corners, candidates: describe(guide, corners, side, true) }
}

/** Between a power of 1, which keeps the strength of unrelated marks where they overlap, and 2, which suits like ones. */
const windowOf = (side: number): Float32Array =>
  Float32Array.from({ length: side }, (_, at) => Math.sin((Math.PI * (at + 0.5)) / side) ** 1.5)

function addPatch(target: Image, [left, top]: Corner, source: Image, [u, v]: Corner, window: Float32Array): void {
  const { width, height, data } = target
  const right = Math.min(window.length, width - left, source.width - u)
  const bottom = Math.min(window.length, height - top, source.height - v)
  const first = Math.max(0, -left)
  const detail = source.data
  for (let y = Math.max(0, -top); y < bottom; y++) {
    let to = 3 * ((top + y) * width + left + first)
    let from = 3 * ((v + y) * source.width + u + first)
    for (let x = first; x < right; x++) {
      const weight = window[x] * window[y]
      data[to++] += weight * detail[from++]
      data[to++] += weight * detail[from++]
      data[to++] += weight * detail[from++]
    }
  }
}

/** Detail for `image`, whose top left corner is at (`left`, `top`) of the picture: tiles then agree where they overlap. */
export async function patchwork(
  image: Image,
  swatches: Swatches,
  { runtime, observer }: Engine,
  [left, top]: Corner = [0, 0],
): Promise<Image> {
  const { side, detail, candidates } = swatches
  const stride = side / 2
  const window = windowOf(side)
  const corners: Corner[] = []
  for (let y = -stride - (top % stride); y < image.height; y += stride) {
    for (let x = -stride - (left % stride); x < image.width; x += stride) corners.push([x, y])
  }
  const result = createImage(image)
  for (let first = 0; first < corners.length; first += QUERIES_AT_ONCE) {
    const batch = corners.slice(first, first + QUERIES_AT_ONCE)
    const queries = describe(image, batch, side, false)
    const { group, member } = await runtime.run(NEAREST, { queries, candidates }, observer)
    batch.forEach((corner, index) => {
      const nearest = group.data[index] * (swatches.corners.length / GROUPS) + member.data[index]
      addPatch(result, corner, detail, swatches.corners[nearest], window)
    })
  }
  return result
}
