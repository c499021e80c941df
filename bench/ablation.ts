/** What each part of recolouring adds, judged in float32 at a size and on layers of its own. */
import { luma } from '../src/engine/imaging/colour'
import { boxBlur } from '../src/engine/imaging/guided-filter'
import { createImage, type Image } from '../src/engine/imaging/image'
import { resize } from '../src/engine/imaging/resample'
import { div } from '../src/engine/nn/ops'
import { Runtime, type Program } from '../src/engine/nn/runtime'
import { workingSize } from '../src/engine/recolour/objective'
import { fitRecolouring, RECIPES, type Recipe } from '../src/engine/recolour/recolour'
import { recolourImage } from '../src/engine/recolour/transform'
import { readReference } from '../src/engine/service/subjects'
import { gramDistance, total } from '../src/engine/style/losses'
import { imageInput, imageValues, momentsAt } from '../src/engine/style/statistics'
import { vgg16, type Layer } from '../src/engine/style/vgg'
import type { Inputs } from './inputs'

const LAYERS: Layer[] = ['relu1_2', 'relu2_2', 'relu3_3', 'relu4_3']

const STYLE_DISTANCE: Program<'distance'> = {
  key: 'style distance',
  async build(layers) {
    const [ours, theirs] = await Promise.all(
      ['result', 'reference'].map((name) => vgg16(imageInput(name), LAYERS, layers)),
    )
    return {
      distance: div(
        total(LAYERS.map((layer) => gramDistance(momentsAt(ours, { layer }), momentsAt(theirs, { layer })))),
        LAYERS.length,
      ),
    }
  },
}

/** One less the mean correlation of brightness in 7x7 windows. */
function structureLost(result: Image, photo: Image): number {
  const sums = createImage(photo, 5)
  for (let pixel = 0; 3 * pixel < photo.data.length; pixel++) {
    const [u, v] = [result, photo].map(({ data }) => luma(data[3 * pixel], data[3 * pixel + 1], data[3 * pixel + 2]))
    sums.data.set([u, v, u * u, v * v, u * v], 5 * pixel)
  }
  const { data } = boxBlur(sums, 3)
  let kept = 0
  for (let at = 0; at < data.length; at += 5) {
    const [u, v, uu, vv, uv] = data.subarray(at, at + 5)
    kept += (uv - u * v + 1e-4) / (Math.sqrt(Math.abs((uu - u * u) * (vv - v * v))) + 1e-4)
  }
  return 1 - (5 * kept) / data.length
}

const { draft, standard, fine } = RECIPES
const unfused: Recipe = { ...fine, free: fine.free && { ...fine.free, fusion: false } }
const withoutL1 = (recipe: Recipe): Recipe => ({ ...recipe, weights: { ...recipe.weights, similarity: 0 } })
const VARIANTS = {
  draft,
  standard,
  fine,
  'fine without L1': withoutL1(fine),
  'fine without fusion': unfused,
  'fine without either': withoutL1(unfused),
}

/** Prints a table. Returns whether `fine` came closer in style than `standard`. */
export async function ablateRecolour(inputs: Inputs): Promise<boolean> {
  const [runtime, judge] = [new Runtime(), new Runtime('cpu-float32')]
  const [photo, reference] = await Promise.all(
    [await inputs.photo(700), inputs.reference].map((path) => readReference(path, 400_000, undefined, {})),
  )
  const judged = (image: Image): ReturnType<typeof imageValues> =>
    imageValues(resize(image, workingSize(image, 100_000)))

  console.log('\n| Recolour | Style distance | Structure lost |\n| --- | --- | --- |')
  const distances: Record<string, number> = {}
  for (const [name, recipe] of Object.entries(VARIANTS)) {
    const result = recolourImage(photo.image, await fitRecolouring(photo, reference, recipe, 0, runtime))
    distances[name] = (
      await judge.run(STYLE_DISTANCE, { result: judged(result), reference: judged(reference.image) })
    ).distance.data[0]
    console.log(`| ${name} | ${distances[name].toFixed(3)} | ${structureLost(result, photo.image).toFixed(4)} |`)
  }
  return distances.fine < distances.standard
}
