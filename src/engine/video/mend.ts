/**
 * Mends a flow with the scene's planes. In fast motion patches lose their way on blank walls, and follow a shadow rather
 * than the ground under it, but a plane that is fitted where they did find it reaches across.
 */
import { lumaOf } from '../imaging/colour'
import { boxBlur } from '../imaging/guided-filter'
import { areaOf, createImage, longSide, mapValues, scaled, subtract, type Image, type Size } from '../imaging/image'
import { resize } from '../imaging/resample'
import { follow, resizeFlow, staysInFrame } from './flow'
import type { Motion } from './motion'
import { flowOf, planesAmong, type Match, type Plane } from './planes'

/** Planes are fitted to about this many matches. */
const MATCHES = 500
/** Textures are compared at this share of the flow's size, over this radius. */
const COMPARED = { scale: 1 / 2, radius: 6 }
/** The flow was fitted to each place, so it is taken to match this much worse than it does, and worse still if it cannot be traced. */
const DOUBT = { always: 0.03, untraced: 0.2 }
/** A plane is favoured by up to this much where many matches within this share of the frame are its own, and is no choice where few are. */
const SUPPORT = { favour: 0.3, reach: 0.15, many: 0.6, few: 0.05 }
const OUT_OF_THE_QUESTION = 9
/** A traceable flow within this many pixels of a plane is the more exact of the two. */
const NEAR = 0.7
/** In pixels, between neighbours. */
const JUMP = 4

/** The fine variation of brightness, at one contrast in sun and shade. */
function textureOf(colours: Image): Image {
  const tones = mapValues(lumaOf(resize(colours, scaled(colours, COMPARED.scale), 'linear'), 255), (tone) =>
    Math.log(Math.max(0, tone) + 8),
  )
  const fine = subtract(tones, boxBlur(tones, 1))
  const { data: energy } = boxBlur(
    mapValues(fine, (value) => value * value),
    2,
  )
  return mapValues(fine, (value, pixel) => value / Math.sqrt(Math.max(0, energy[pixel]) + 0.02 ** 2))
}

function matchesIn({ flow: { data, width, height }, trust }: Motion, step: number): Match[] {
  const matches: Match[] = []
  for (let y = step >> 1; y < height; y += step) {
    for (let x = step >> 1; x < width; x += step) {
      const pixel = y * width + x
      if (trust.data[pixel] > 0.99) matches.push({ x, y, u: data[2 * pixel], v: data[2 * pixel + 1] })
    }
  }
  return matches
}

/** For a plane, its share of the matches around each place. */
function supportFinder(matches: readonly Match[], frame: Size, step: number): (plane: Plane) => Image {
  const size = { width: Math.ceil(frame.width / step), height: Math.ceil(frame.height / step) }
  const radius = Math.ceil(SUPPORT.reach * longSide(size))
  const densityOf = (some: readonly Match[]): Image => {
    const grid = createImage(size, 1)
    for (const { x, y } of some) grid.data[Math.floor(y / step) * size.width + Math.floor(x / step)] = 1
    return boxBlur(boxBlur(grid, radius), radius >> 1)
  }
  const { data: all } = densityOf(matches)
  return ({ members }) => mapValues(densityOf(members), (own, cell) => own / (all[cell] + 1e-3))
}

/** Gives `mended` the `offered` flow wherever that costs less than the `least` so far. */
function adopt(offered: Image, costs: Image, least: Image, found: Motion, mended: Motion): void {
  for (let y = 0, pixel = 0, at = 0; y < offered.height; y++) {
    for (let x = 0; x < offered.width; x++, pixel++, at += 2) {
      if (costs.data[pixel] >= least.data[pixel] || !staysInFrame(offered, x, y)) continue
      const gap =
        Math.abs(offered.data[at] - found.flow.data[at]) + Math.abs(offered.data[at + 1] - found.flow.data[at + 1])
      const { data } = gap < NEAR && found.trust.data[pixel] > 0.5 ? found.flow : offered
      least.data[pixel] = costs.data[pixel]
      mended.flow.data[at] = data[at]
      mended.flow.data[at + 1] = data[at + 1]
      mended.trust.data[pixel] = 1
    }
  }
}

/** Falls to 0 where a flow jumps, since between two motions a picture would be scrambled. */
function unbroken(flow: Image): Image {
  const { data, width } = flow
  const apart = (at: number, other: number): number =>
    other < data.length ? Math.abs(data[at] - data[other]) + Math.abs(data[at + 1] - data[other + 1]) : 0
  const jumps = mapValues(createImage(flow, 1), (_, pixel) => {
    const across = (pixel + 1) % width ? apart(2 * pixel, 2 * pixel + 2) : 0
    return Math.max(across, apart(2 * pixel, 2 * (pixel + width))) > JUMP ? 1 : 0
  })
  return mapValues(boxBlur(jumps, 1), (share) => Math.max(0, 1 - 3 * share))
}

/** The trust of `found` is how far it can be traced. It becomes 1 wherever a plane takes over. */
export function mendByPlanes(found: Motion, now: Image, before: Image): Motion {
  const { flow, trust } = found
  const step = Math.ceil(Math.sqrt(areaOf(flow) / MATCHES))
  const matches = matchesIn(found, step)
  const supportOf = supportFinder(matches, flow, step)
  const [ours, theirs] = [now, before].map(textureOf)
  /** How unlike the textures are along a flow, and a `penalty` for each of some `values`. */
  const costsOf = (along: Image, values: Image, penalty: (value: number) => number): Image => {
    const differences = mapValues(follow(theirs, along), (value, pixel) => Math.abs(value - ours.data[pixel]))
    const { data } = resize(values, ours, 'linear')
    const costs = mapValues(boxBlur(differences, COMPARED.radius), (cost, pixel) => cost + penalty(data[pixel]))
    return resize(costs, flow, 'linear')
  }
  const least = costsOf(resizeFlow(flow, ours), trust, (traced) => DOUBT.always + DOUBT.untraced * (1 - traced))
  const mended = structuredClone(found)
  for (const plane of planesAmong(matches, longSide(flow))) {
    const costs = costsOf(flowOf(plane, ours, ours.width / flow.width), supportOf(plane), (share) =>
      share < SUPPORT.few ? OUT_OF_THE_QUESTION : SUPPORT.favour * (SUPPORT.many / 2 - Math.min(SUPPORT.many, share)),
    )
    adopt(flowOf(plane, flow), costs, least, found, mended)
  }
  const { data: whole } = unbroken(mended.flow)
  return { ...mended, trust: mapValues(mended.trust, (value, pixel) => value * whole[pixel]) }
}
