/** Photographic style transfer (Wang 2020, chapter 3). Each quality level adds a stage to the one before. */
import type { Observer } from '../../shared/job'
import type { Quality } from '../../shared/parameters'
import type { LocalAffine } from '../imaging/guided-filter'
import { pixelsAt, type Image } from '../imaging/image'
import { pixelsOf, resizeLabels, type LabelMap } from '../imaging/labels'
import { mattes } from '../imaging/matting'
import { stratified, uniform } from '../imaging/random'
import { resize } from '../imaging/resample'
import { minimise, type Descent } from '../nn/lbfgs'
import type { Runtime } from '../nn/runtime'
import { matchRegions, paintedWeights, visibleLabels, type Regions, type Subject } from '../style/regions'
import type { Layer } from '../style/vgg'
import { fitCalm } from './calm'
import { fitGrids } from './fit-grids'
import { fuse } from './fusion'
import { fitGrade } from './grade'
import { photographicLoss, workingSize, type Problem, type Weights } from './objective'
import { lossProgram } from './programs'
import { recolourImage, type ColourTransform } from './transform'

interface GridStage {
  pixels: number
  side: number
  steps: number
}

export interface Recipe {
  weights: Weights
  layers: Layer[]
  /** How many of each region's colours its grade is fitted to, if not the usual number. */
  colours?: number
  /** Each region's bilateral grid. */
  grid?: GridStage
  /** In its place where there is only one region, which has far less to fit. */
  unmaskedGrid?: GridStage
  /** The thesis's optimisation of every pixel, then its style fusion. */
  free?: { pixels: number; steps: number; fusion: boolean }
}

const WEIGHTS: Weights = {
  content: 0.05,
  similarity: 0.017,
  style: 1,
  colour: 2.5,
  anchor: 0.15,
  range: 2,
  edges: 8,
  calm: 200,
}

export const RECIPES: Record<Quality, Recipe> = {
  draft: { weights: WEIGHTS, layers: [] },
  standard: {
    weights: WEIGHTS,
    layers: ['relu1_2', 'relu2_2', 'relu3_3'],
    grid: { pixels: 33_000, side: 8, steps: 15 },
    unmaskedGrid: { pixels: 24_000, side: 8, steps: 9 },
  },
  fine: {
    weights: WEIGHTS,
    layers: ['relu1_2', 'relu2_2', 'relu3_3', 'relu4_3'],
    grid: { pixels: 80_000, side: 12, steps: 60 },
    free: { pixels: 80_000, steps: 30, fusion: true },
  },
}

/** Transforms are fitted on copies of at most this many pixels. Half are enough where no border must be found. */
export const ANALYSED_PIXELS = 400_000
export const analysedPixels = (masked: boolean): number => (masked ? ANALYSED_PIXELS : ANALYSED_PIXELS / 2)

const SAMPLED_COLOURS = 12_000

/** The colours of a region, or of the whole picture if it has no such region. */
function coloursOf(image: Image, map: LabelMap, region: number | undefined, seed: number, count: number): Float32Array {
  const own = pixelsOf(map, region)
  return pixelsAt(image, stratified(own.length > 0 ? own : pixelsOf(map), count, uniform(seed))).data
}

export const mattesOf = (photo: Subject, regions: Regions): LocalAffine =>
  mattes(resizeLabels(regions.photo, photo.image), regions.count, photo.image, paintedWeights(photo, regions))

/** The first stage, which needs no network. */
export function gradeRegions(
  photo: Subject,
  reference: Subject,
  regions: Regions,
  seed: number,
  colours = SAMPLED_COLOURS,
): ColourTransform {
  const ours = visibleLabels(regions.photo, photo, photo.image)
  const theirs = visibleLabels(regions.reference, reference, reference.image)
  return {
    regions: Array.from({ length: regions.count }, (_, index) => {
      const region = index < regions.matched ? index : undefined
      return {
        grade: fitGrade(
          coloursOf(photo.image, ours, region, seed, colours),
          coloursOf(reference.image, theirs, region, seed, colours),
        ),
      }
    }),
    mattes: regions.count > 1 ? mattesOf(photo, regions) : undefined,
  }
}

/** Gets ready to fit photos that have no regions. With them, the graph depends on how many there are. */
export async function loadUnmasked({ grid, layers }: Recipe, runtime: Runtime, observer: Observer): Promise<void> {
  if (grid) await runtime.load(lossProgram(layers, 1), observer)
}

/** Finds the change of colour that gives `photo` the look of `reference`. */
export async function fitRecolouring(
  photo: Subject,
  reference: Subject,
  recipe: Recipe,
  seed: number,
  runtime: Runtime,
  observer: Observer = {},
): Promise<ColourTransform> {
  const regions = matchRegions(photo, reference, observer)
  const problem: Problem = { photo, reference, regions, seed, runtime, observer }
  const { weights, layers, free } = recipe
  const grid = (regions.count === 1 && recipe.unmaskedGrid) || recipe.grid
  const descent = (stage: string, steps: number, firstStep: number): Descent => ({
    steps,
    firstStep,
    onStep: (step) => observer.progress?.({ stage, done: step / steps }),
  })

  let transform = gradeRegions(photo, reference, regions, seed, recipe.colours)
  if (grid) {
    const small = resize(photo.image, workingSize(photo.image, grid.pixels))
    const loss = await photographicLoss(problem, small, recolourImage(small, transform), layers, weights)
    transform = await fitGrids(transform, small, loss, grid.side, descent('Matching the light', grid.steps, 0.01))
  }
  if (free) {
    const small = resize(photo.image, workingSize(photo.image, free.pixels))
    const start = recolourImage(small, transform)
    const loss = await photographicLoss(problem, small, start, layers, weights)
    const data = await minimise(loss, start.data, descent('Refining', free.steps, 0.003))
    transform = { ...transform, fusion: fuse(start, { ...start, data }, small, free.fusion ? undefined : 0) }
  }
  if (!grid) return transform
  return { ...transform, calm: fitCalm(photo.image, (image) => recolourImage(image, transform)) }
}

/** Finds the change that gives `photo` the colour and light of another tool's picture of it, but none of its marks. */
export function fitFusion(photo: Image, stylised: Image): ColourTransform {
  return { regions: [], fusion: fuse(photo, stylised) }
}
