/** One stage of a painting look under `paint`'s loss, on small crops. */
import { crop, type Image } from '../imaging/image'
import { oneOf } from '../imaging/random'
import { input, type Tensor } from '../nn/graph'
import type { Moments } from '../nn/moments'
import { add, matmul, mean, mul, reshape, square, sub, transpose } from '../nn/ops'
import { scalarValue, type Feeds, type Values } from '../nn/session'
import { GRID } from '../nn/unet'
import { weightOf } from '../paint/level-loss'
import { paintingLoss } from '../paint/objective'
import { CONTENT_LAYER, TEXTURE_LAYERS } from '../paint/recipes'
import { spreadDistance, total, weighted } from '../style/losses'
import type { Engine } from '../style/objective'
import { momentsAt, nameOf, targetMoments, tapsOf, type Tap } from '../style/statistics'
import { channelsOf, strideOf, vgg16 } from '../style/vgg'
import type { Step } from './course'
import type { Ground } from './ladder'
import { stacked, study, type Crop, type Lesson, type Pupil } from './step'

export interface Syllabus extends Pick<Lesson, 'count' | 'side'>, Pick<Pupil, 'widths' | 'detail'> {
  /** How many of VGG's blocks the texture is matched on. */
  depth: number
  /** The weight of the content loss, if there is one. */
  content: number
  /** The weight that keeps a stage from undoing the one below, and the side of the blocks whose colour it keeps. */
  anchor: number
  block: number
  /** How much of the earlier batches' statistics is kept. A batch that had to hold the whole exemplar would be a mush. */
  memory: number
}

/** A view at one stage, with its features at the content layer as an image of cells if the stage holds them. */
export interface Sheet {
  ground: Ground
  cells?: Image
}

export const CELL = strideOf(CONTENT_LAYER)
/** The weight against a pattern that repeats with the network's grid, which is the cheapest texture that it can make. */
const NO_GRID = 100

/**
 * A network cannot match covariances as closely as free pixels can, and would hedge with a faint picture. So they count
 * less than in `paint`, by this factor on their whitening, and each channel's spread is asked for besides.
 */
const LENIENCE = 0.6

export const tapsFor = ({ depth }: Syllabus): Tap[] => tapsOf(TEXTURE_LAYERS.slice(0, depth))

/** The moments of the earlier batches and this one together. */
function remembered(now: Moments, before: Moments, memory: Tensor): Moments {
  const [fresh, shift] = [sub(1, memory), sub(now.mean, before.mean)]
  const spread = add(now.covariance, matmul(transpose(mul(shift, memory)), shift))
  return {
    mean: add(before.mean, mul(shift, fresh)),
    covariance: add(mul(before.covariance, memory), mul(spread, fresh)),
  }
}

/** Cuts each crop into blocks, and averages over the pixels of each block, or over the blocks at each of their pixels. */
function averaged(x: Tensor, block: number, over: 'pixels' | 'blocks'): Tensor {
  const [count, side] = x.shape
  const [length, left] = over === 'pixels' ? [block, side / block] : [side / block, block]
  const along = (of: Tensor, lines: number, rest: number): Tensor =>
    mean(reshape(of, over === 'pixels' ? [lines * left, length, rest] : [lines, length, left * rest]), [1])
  return reshape(along(along(x, count, 3 * side), count * left, 3), [count, left ** 2, 3])
}

function gridPattern(change: Tensor): Tensor {
  const phases = averaged(change, GRID, 'blocks')
  return mean(square(sub(phases, mean(phases, [1]))))
}

function lessonOf(syllabus: Syllabus): Lesson {
  const { count, side, depth, content, block } = syllabus
  const taps = tapsFor(syllabus)
  return {
    key: `painting ${depth} ${content > 0} ${block}`,
    count,
    side,
    async loss({ start, result, change }, layers, observer) {
      const features = await vgg16(result, TEXTURE_LAYERS.slice(0, depth), layers, observer)
      const ours: Moments[] = []
      const outputs: Record<string, Tensor> = {}
      for (const tap of taps) {
        const moments = remembered(momentsAt(features, tap), targetMoments(tap, 'before '), input('memory', []))
        for (const part of ['mean', 'covariance'] as const) outputs[`now ${nameOf(tap, part)}`] = moments[part]
        ours.push(moments)
      }
      const loss = total([
        paintingLoss(result, taps, ours, content > 0 ? features[CONTENT_LAYER] : undefined),
        weighted('anchor', mean(square(averaged(sub(result, start), block, 'pixels')))),
        ...taps.map((tap, index) => weighted(nameOf(tap, 'weight'), spreadDistance(ours[index], targetMoments(tap)))),
        weighted('no grid', gridPattern(change)),
      ])
      return { ...outputs, loss }
    },
  }
}

function contentFeeds({ count, side, content }: Syllabus, crops: readonly (Crop & Sheet)[]): Feeds {
  const across = side / CELL
  const targets = crops.flatMap(({ cells, left, top }) =>
    cells ? crop(cells, { left: left / CELL, top: top / CELL, width: across, height: across }).data : [],
  )
  if (targets.length === 0) return {}
  // At the rim of a crop VGG sees its own padding, where the whole view's features saw the picture.
  const rim = side < crops[0].ground.size.width ? [0, across - 1] : []
  const weights = new Float32Array(count * across ** 2).map((_, cell) =>
    rim.includes(cell % across) || rim.includes(Math.floor(cell / across) % across) ? 0 : content * count * side ** 2,
  )
  return {
    content: { data: stacked(targets), shape: [weights.length, channelsOf(CONTENT_LAYER)] },
    'content weights': { data: weights, shape: [weights.length, 1] },
  }
}

export interface Tuition {
  syllabus: Syllabus
  /** The exemplar's statistics. */
  targets: Feeds
  sheets: readonly Sheet[]
  random: () => number
}

/** Steps one stage on random crops of the sheets. */
export function tutor(pupil: Pupil, { syllabus, targets, sheets, random }: Tuition, engine: Engine): Step {
  const lesson = lessonOf(syllabus)
  const taps = tapsFor(syllabus)
  const pixels = syllabus.count * syllabus.side ** 2
  const names = taps.flatMap((tap) => [nameOf(tap, 'mean'), nameOf(tap, 'covariance')])
  const whitenings = taps.map((tap) => {
    const { data, shape } = targets[nameOf(tap, 'whitening')]
    return [nameOf(tap, 'whitening'), { shape, data: (data as Float32Array).map((entry) => LENIENCE * entry) }] as const
  })
  let [last, steps] = [undefined as Feeds | undefined, 0]
  return async (rate) => {
    const crops = Array.from({ length: syllabus.count }, () => {
      const sheet = oneOf(sheets, random)
      const place = (): number => CELL * Math.floor(random() * (1 + (sheet.ground.size.width - syllabus.side) / CELL))
      return { ...sheet, left: place(), top: place() }
    })
    const memory = Math.min(syllabus.memory, 1 - 1 / ++steps)
    const feeds: Record<string, Values> = {
      ...targets,
      ...Object.fromEntries(whitenings),
      ...contentFeeds(syllabus, crops),
      memory: scalarValue(memory),
      anchor: scalarValue(syllabus.anchor * pixels),
      'no grid': scalarValue(NO_GRID * pixels),
    }
    // A batch has only its share of the statistics, and so of their gradient.
    for (const tap of taps) feeds[nameOf(tap, 'weight')] = scalarValue((weightOf(tap) * pixels) / (1 - memory))
    for (const name of names) feeds[`before ${name}`] = last?.[`now ${name}`] ?? targets[name]
    last = await study(pupil, lesson, { crops, feeds, rate, random }, engine)
  }
}
