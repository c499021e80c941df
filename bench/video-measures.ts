/** How much a stylised clip flickers, how sharp it is, and how near its exemplar. */
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { boxBlur } from '../src/engine/imaging/guided-filter'
import { add, createImage, mapValues, subtract, type Image } from '../src/engine/imaging/image'
import { dot } from '../src/engine/imaging/vectors'
import type { Clip } from '../src/engine/media/clip'
import { overGround } from '../src/engine/media/picture'
import { readFrames } from '../src/engine/media/read-frames'
import { mul } from '../src/engine/nn/ops'
import type { Program } from '../src/engine/nn/runtime'
import { canvasOf } from '../src/engine/paint/canvas'
import { weightOf } from '../src/engine/paint/level-loss'
import { exemplarAt } from '../src/engine/paint/palette'
import { spanOf, TEXTURE_LAYERS } from '../src/engine/paint/recipes'
import { textureTargets } from '../src/engine/paint/texture'
import { readMaskImage, readReference } from '../src/engine/service/subjects'
import { total } from '../src/engine/style/losses'
import type { Engine } from '../src/engine/style/objective'
import { imageInput, imageValues, momentsAt, tapsOf, textureTerm } from '../src/engine/style/statistics'
import { vgg16 } from '../src/engine/style/vgg'
import { carry } from '../src/engine/video/carry'
import { flowBetween, follow, staysInFrame } from '../src/engine/video/flow'
import { brightnessOf, pyramidOf } from '../src/engine/video/pyramid'

/** Where each pixel of frame `from` is in frame `to`, and 1 where that is known. */
export interface Link {
  from: number
  to: number
  flow: Image
  trust: Image
}

export const meanOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value) / values.length
const rms = ({ data }: Image): number => Math.sqrt(dot(data, data) / data.length)

export async function imagesOf(clip: Clip): Promise<Image[]> {
  const images: Image[] = []
  for await (const frame of readFrames(clip, { start: 0, end: clip.times.length }, clip, {}))
    images.push(overGround(frame))
  return images
}

/** By flows at full size, where the two ways agree (Sundaram et al. 2010). */
export function foundLinks(frames: readonly Image[]): Link[] {
  const pyramids = frames.map((frame) => pyramidOf(brightnessOf(frame)))
  return pyramids.slice(1).map((now, to) => {
    const flow = flowBetween(now, pyramids[to])
    const { data } = add(flow, follow(flowBetween(pyramids[to], now), flow))
    const squared = (of: Float32Array, pixel: number): number => of[2 * pixel] ** 2 + of[2 * pixel + 1] ** 2
    const traced = (_: number, pixel: number): number =>
      Number(
        staysInFrame(flow, pixel % flow.width, Math.floor(pixel / flow.width)) &&
          squared(data, pixel) < 0.02 * squared(flow.data, pixel) + 0.5,
      )
    return { from: to + 1, to, flow, trust: mapValues(createImage(flow, 1), traced) }
  })
}

/** From a folder's `truth/flow-A-to-B.flo` and `truth/occlusion-A.png`, where A is the number in a frame's name. */
export async function trueLinks(clip: Clip): Promise<Link[]> {
  if (!('files' in clip)) return []
  const [links, folder] = [[] as Link[], join(clip.path, 'truth')]
  for (const name of await readdir(folder).catch(() => [])) {
    const numbers = /^flow-(\d+)-to-(\d+)\.flo$/.exec(name)?.slice(1)
    if (!numbers) continue
    const [from, to] = numbers.map((number) => clip.files.findIndex((file) => file.includes(`${number}.`)))
    const data = new Float32Array(new Uint8Array(await readFile(join(folder, name))).buffer, 12)
    const [flow, hidden] = [
      { width: clip.width, height: clip.height, channels: 2, data },
      await readMaskImage(join(folder, `occlusion-${numbers[0]}.png`)),
    ]
    links.push({ from, to, flow, trust: mapValues(createImage(flow, 1), (_, pixel) => 1 - hidden.data[3 * pixel]) })
  }
  return links
}

/** Eq. 5.12 of the thesis, for each link. */
export const flickersOf = (frames: readonly Image[], links: readonly Link[]): number[] =>
  links.map((link) =>
    rms(subtract(carry(frames[link.to], link, structuredClone(frames[link.from])), frames[link.from])),
  )

/** The root mean square of the finest detail. */
export const sharpnessOf = (frame: Image): number => rms(subtract(frame, boxBlur(frame, 1)))

const TAPS = tapsOf(TEXTURE_LAYERS)

const DISTANCE: Program<'distance'> = {
  key: 'style distance',
  async build(backbone) {
    const features = await vgg16(imageInput(), TEXTURE_LAYERS, backbone)
    const terms = TAPS.map((tap) => mul(textureTerm(tap, momentsAt(features, tap)), weightOf(tap)))
    return { distance: total(terms) }
  },
}

/** For each frame, the root of the painting loss's texture term. */
export async function styleDistances(frames: readonly Image[], art: string, engine: Engine): Promise<number[]> {
  const exemplar = await exemplarAt(
    { ...(await readReference(art, 10_000, undefined, {})), weight: 1 },
    spanOf(frames[0]),
  )
  const [targets, distances] = [await textureTargets([exemplar], [1], TAPS, engine), [] as number[]]
  for (const frame of frames) {
    const image = imageValues(canvasOf({ size: frame, image: () => frame }).image)
    distances.push(Math.sqrt((await engine.runtime.run(DISTANCE, { ...targets, image })).distance.data[0]))
  }
  return distances
}
