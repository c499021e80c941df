/** A painted frame is its manner, which any frame can take on, and its marks, which must be carried there. */
import { boxBlur } from '../imaging/guided-filter'
import { add, clamp, createImage, mapValues, mixInto, subtract, type Image } from '../imaging/image'
import { uniform } from '../imaging/random'
import { resize } from '../imaging/resample'
import { combine } from '../imaging/vectors'
import { toImage, type Picture } from '../media/picture'
import { patchwork, swatchesOf } from '../paint/patchwork'
import { spanOf } from '../paint/recipes'
import type { Engine } from '../style/objective'
import { carry } from './carry'
import { energiesOf, restoreDetail, type Energies } from './detail'
import { follow, resizeFlow } from './flow'
import { fitManner, inManner, type Manner } from './manner'
import type { Motion } from './motion'

export interface Marks {
  /** What the painting has beyond its manner. */
  image: Image
  energies: Energies
}

export interface Key {
  /** Its frame's number. */
  index: number
  /** Not as floats, which take four times the memory. */
  frame: Picture
  manner: Manner
  marks: Marks
}

/** Something, and the way to it from the frame in hand. */
export type Reached<Thing> = readonly [Thing, Motion]

const marksOf = (image: Image): Marks => ({ image, energies: energiesOf(image) })

export async function keyFrom(index: number, frame: Picture, painting: Image, engine: Engine): Promise<Key> {
  const colours = toImage(frame)
  const manner = await fitManner(colours, painting, engine)
  return { index, frame, manner, marks: marksOf(subtract(painting, await inManner(colours, manner, engine))) }
}

/** Patches are this share of the frame's span, which holds a few strokes of a usual brush. */
const PATCH = 1 / 18
/** Without some chance in the match, a flat area would take one patch over and over. */
const CHANCE = 0.06

/** Unrelated patches lose this much contrast where they overlap. */
const OVERLAP_GAIN = 1.15

/** Marks with this many times the usual energy are things that the artist drew, and are not to be strewn about. */
const UNUSUAL = 6

function usualPlaces({ image, energies }: Marks, side: number): (x: number, y: number) => boolean {
  const energy = energies.reduce((sum, band) => add(sum, band))
  const [scale, most] = [energy.width / image.width, UNUSUAL * energy.data.toSorted()[energy.data.length >> 1]]
  const { data, width, height } = boxBlur(energy, Math.ceil((scale * side) / 2))
  return (x, y) =>
    data[Math.min(Math.floor(y * scale), height - 1) * width + Math.min(Math.floor(x * scale), width - 1)] <= most
}

/** New marks for all of `frame`, from the places in `key` that look like it. */
export async function borrowedMarks(frame: Picture, key: Key, seed: number, engine: Engine): Promise<Marks> {
  const [side, random] = [4 * Math.max(2, Math.round((PATCH * spanOf(frame)) / 4)), uniform(seed)]
  // Broad differences belong to their own place.
  const strokes = subtract(key.marks.image, boxBlur(key.marks.image, side / 2))
  const [guide, wanted] = [key.frame, frame].map((picture) => boxBlur(toImage(picture), side / 4))
  const shaken = mapValues(wanted, (value) => value + CHANCE * (random() - 0.5))
  const laid = await patchwork(shaken, swatchesOf(strokes, guide, side, random, usualPlaces(key.marks, side)), engine)
  return marksOf(mapValues(laid, (value) => OVERLAP_GAIN * value))
}

/** A mark shows in full from this much trust. */
const ENOUGH = 0.4

const shown = (trust: number): number => Math.min(1, trust / ENOUGH)

/** A key counts by the inverse of its distance. */
const nearness = (index: number, key: Key): number => 1 / (Math.abs(index - key.index) + 1e-6)

/** How far each of one or two keys is laid over what is beneath it, for the nearer and more trusted to count for more. */
function opacities(index: number, keys: readonly Reached<Key>[]): Image[] {
  const [[one, { trust: first }], [other, { trust: second }] = keys[0]] = keys
  if (keys.length === 1) return [mapValues(first, shown)]
  const [lower, upper, ratio] = [
    createImage(first, 1),
    createImage(first, 1),
    nearness(index, one) / nearness(index, other),
  ]
  for (let pixel = 0; pixel < first.data.length; pixel++) {
    const a = first.data[pixel]
    const b = second.data[pixel]
    const cover = shown(Math.max(a, b))
    const share = (upper.data[pixel] = (cover * b * b) / (b * b + ratio * a * a + 1e-12))
    lower.data[pixel] = clamp((cover - share) / (1 - share + 1e-6), 0, 1)
  }
  return [lower, upper]
}

/**
 * The key that frame `index` would be, from one or two `keys`. Where they do not reach, it has the `spare` marks: carried
 * if they reach, and otherwise as they lie.
 */
export function keyBetween(index: number, frame: Picture, keys: readonly Reached<Key>[], spare: Reached<Marks>): Key {
  const over = opacities(index, keys)
  const hidden = (pixel: number): boolean => over.some(({ data }) => data[pixel] > 0.998)
  const layers: Reached<Marks>[] = [
    [spare[0], { ...spare[1], trust: mapValues(spare[1].trust, (trust, pixel) => (hidden(pixel) ? 0 : shown(trust))) }],
    ...keys.map(([{ marks }, { flow }], place) => [marks, { flow, trust: over[place] }] as const),
  ]
  const { image, energies } = structuredClone(spare[0])
  for (const [marks, trail] of layers) {
    carry(marks.image, trail, image)
    const [flow, trust] = [resizeFlow(trail.flow, energies[0]), resize(trail.trust, energies[0], 'linear')]
    energies.forEach((energy, band) => mixInto(energy, follow(marks.energies[band], flow), trust))
  }
  const [total, manner] = [
    keys.reduce((sum, [key]) => sum + nearness(index, key), 0),
    new Float32Array(keys[0][0].manner.length),
  ]
  for (const [key] of keys) combine(manner, manner, nearness(index, key) / total, key.manner)
  return { index, frame, manner, marks: { image: restoreDetail(image, energies), energies } }
}

export async function paintingOf({ frame, manner, marks }: Key, engine: Engine): Promise<Image> {
  return add(await inManner(toImage(frame), manner, engine), marks.image)
}
