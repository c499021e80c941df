/** How well automatic regions and clicks agree with painted masks, and what the regions do for a recolouring. */
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { distanceInside } from '../src/engine/imaging/distance'
import { createImage, pixelsAt, type Image, type Size } from '../src/engine/imaging/image'
import { LABELS, pixelsOf, resizeLabels, type LabelMap } from '../src/engine/imaging/labels'
import { stratified, uniform } from '../src/engine/imaging/random'
import { largestOf } from '../src/engine/imaging/vectors'
import { toImage } from '../src/engine/media/picture'
import { scalable } from '../src/engine/media/pipeline'
import { readPicture } from '../src/engine/media/read-picture'
import { Runtime } from '../src/engine/nn/runtime'
import { clickable, territoryOf, type Clickable } from '../src/engine/select/click'
import { divisible, matchedRegions, type Divisible } from '../src/engine/select/regions'
import { survey } from '../src/engine/select/survey'
import { readLabels } from '../src/engine/service/subjects'
import type { Click } from '../src/shared/api'
import { timeCommand } from './command'
import type { Inputs } from './inputs'

/** The photo, then the reference. */
type Pair = { picture: string; mask: string }[]

const TARGETS = { agreement: 0.84, threeClicks: 0.79 }
/** Regions with less of their picture, or with all of it but this, are not clicked. */
const SMALLEST_SHARE = 0.02

const average = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length

/** The share of pixels that are right when each region takes its commonest painted label over both pictures. */
function agreement(found: readonly LabelMap[], painted: readonly LabelMap[]): number {
  const shares = LABELS.map(() => LABELS.map(() => 0))
  found.forEach(({ labels }, side) =>
    labels.forEach((label, pixel) => (shares[label][painted[side].labels[pixel]] += 0.5 / labels.length)),
  )
  return shares.reduce((sum, row) => sum + Math.max(...row), 0)
}

/** The point of an error that lies furthest from its edge and from the frame, and how far that is. */
function centreOf(
  { width, height }: Size,
  isWrong: (pixel: number) => boolean,
): { x: number; y: number; depth: number } {
  const framed = createImage({ width: width + 2, height: height + 2 }, 1)
  for (let pixel = 0; pixel < width * height; pixel++)
    if (isWrong(pixel)) framed.data[pixel + framed.width + 1 + 2 * Math.floor(pixel / width)] = 1
  const { data } = distanceInside(framed, width + height)
  const at = largestOf(data)
  return { x: ((at % framed.width) - 0.5) / width, y: (Math.floor(at / framed.width) - 0.5) / height, depth: data[at] }
}

/** Intersection over union after each of three clicks, each at the centre of the largest error. */
function clickOn(picture: Clickable, { labels, ...size }: LabelMap, label: number, milliseconds: number[]): number[] {
  const [selected, clicks] = [new Float32Array(labels.length), [] as Click[]]
  return [1, 2, 3].map(() => {
    const [missed, extra] = [true, false].map((wanted) =>
      centreOf(size, (pixel) => (labels[pixel] === label) === wanted && selected[pixel] >= 0.5 !== wanted),
    )
    const click = missed.depth >= extra.depth ? { ...missed, adds: true } : { ...extra, adds: false }
    const start = performance.now()
    const { samples } = territoryOf(picture, click, clicks)
    milliseconds.push(performance.now() - start)
    clicks.push(click)
    let [both, either] = [0, 0]
    for (let pixel = 0; pixel < labels.length; pixel++) {
      selected[pixel] += (samples[pixel] / 255) * (Number(click.adds) - selected[pixel])
      if (selected[pixel] >= 0.5 && labels[pixel] === label) both++
      if (selected[pixel] >= 0.5 || labels[pixel] === label) either++
    }
    return both / either
  })
}

/** Sliced Wasserstein distance in 255ths, averaged over the painted regions that both pictures have, by their area. */
function colourDistance(images: readonly Image[], painted: readonly LabelMap[]): number {
  const [random, count] = [uniform(7), 2000]
  const directions = Array.from({ length: 32 }, () => [0, 1, 2].map(() => random() - 0.5))
  const maps = painted.map((map, side) => resizeLabels(map, images[side]))
  let [sum, area] = [0, 0]
  for (const label of LABELS.keys()) {
    const pixels = maps.map((map) => pixelsOf(map, label))
    if (pixels.some(({ length }) => length < count)) continue
    const colours = pixels.map((own, side) => pixelsAt(images[side], stratified(own, count, random)).data)
    const distances = directions.map(([r, g, b]) => {
      const [ours, theirs] = colours.map((data) =>
        new Float32Array(count).map((_, at) => r * data[3 * at] + g * data[3 * at + 1] + b * data[3 * at + 2]).sort(),
      )
      return average(Array.from(ours, (value, at) => Math.abs(value - theirs[at]))) / Math.hypot(r, g, b)
    })
    sum += pixels[0].length * average(distances)
    area += pixels[0].length
  }
  return (255 * sum) / area
}

async function pairsIn(folder: string | undefined, inputs: Inputs): Promise<Pair[]> {
  if (folder === undefined) {
    const pictures = [await inputs.photo(700), inputs.reference]
    return inputs.masks ? [inputs.masks.map((mask, side) => ({ picture: pictures[side], mask }))] : []
  }
  return (await readdir(folder)).map((name) =>
    ['content', 'style'].map((side) => ({
      picture: join(folder, name, `${side}.png`),
      mask: join(folder, name, `${side}-mask.png`),
    })),
  )
}

/** `folder` has a folder for each pair, with content.png, style.png and a -mask.png for each. Returns whether all held. */
export async function benchSelection(folder: string | undefined, inputs: Inputs): Promise<boolean> {
  const [runtime, output] = [new Runtime(), join(inputs.folder, 'regions.png')]
  const [agreements, milliseconds, seconds, clicked, colours]: [number[], number[], number[], number[][], number[][]] =
    [[], [], [], [], []]
  for (const pair of await pairsIn(folder, inputs)) {
    const [studied, painted, images] = [[] as Divisible[], [] as LabelMap[], [] as Image[]]
    for (const { picture: path, mask } of pair) {
      const picture = await readPicture(path)
      const surveyed = await survey(scalable(picture), runtime)
      const [map, target] = [
        resizeLabels((await readLabels(mask)) as LabelMap, surveyed.sharp),
        await clickable(surveyed, runtime),
      ]
      for (const label of LABELS.keys()) {
        const share = pixelsOf(map, label).length / map.labels.length
        if (Math.min(share, 1 - share) >= SMALLEST_SHARE) clicked.push(clickOn(target, map, label, milliseconds))
      }
      studied.push(await divisible(surveyed, runtime))
      painted.push(map)
      images.push(toImage(picture))
    }
    agreements.push(agreement(matchedRegions(studied), painted))
    const distances: number[] = []
    for (const flags of [[], ['--auto-regions']]) {
      const cost = await timeCommand(['recolour', pair[0].picture, '--style', pair[1].picture, '-o', output, ...flags])
      if (flags.length > 0) seconds.push(cost.seconds)
      distances.push(colourDistance([toImage(await readPicture(output)), images[1]], painted))
    }
    colours.push(distances)
  }
  const column = (rows: number[][], index: number): number => average(rows.map((row) => row[index]))
  console.log(`\n| Selection, over ${agreements.length} pairs | Figure | Target |\n| --- | --- | --- |`)
  console.log(
    `| automatic regions agree with painted ones | ${average(agreements).toFixed(3)} | ${TARGETS.agreement} |`,
  )
  console.log(
    `| IoU after 1, 2 and 3 clicks, on ${clicked.length} regions | ${[0, 1, 2].map((index) => column(clicked, index).toFixed(3)).join(', ')} | ${TARGETS.threeClicks} |`,
  )
  console.log(
    `| colour distance with automatic regions | ${column(colours, 1).toFixed(1)} | ${column(colours, 0).toFixed(1)} with none |`,
  )
  console.log(`| a click, in the engine | ${average(milliseconds).toFixed(0)} ms | |`)
  console.log(`| recolour --auto-regions | ${average(seconds).toFixed(1)} s | |`)
  return (
    average(agreements) >= TARGETS.agreement &&
    column(clicked, 2) >= TARGETS.threeClicks &&
    column(colours, 1) < column(colours, 0)
  )
}
