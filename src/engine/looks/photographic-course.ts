/** How a photographic look is learnt: under `recolour`'s loss, on whole views (Wang 2020, eq. 4.5). */
import { frameOf } from '../imaging/image'
import { oneOf } from '../imaging/random'
import { toImage } from '../media/picture'
import type { Feeds } from '../nn/session'
import { photographicFeeds } from '../recolour/objective'
import { recolouringLoss } from '../recolour/programs'
import { RECIPES } from '../recolour/recolour'
import { matchRegions } from '../style/regions'
import type { Course, Material, Round } from './course'
import { climb } from './ladder'
import { PHOTOGRAPHIC_SIDE } from './photographic'
import { study, type Crop, type Lesson, type Pupil } from './step'
import { viewOf } from './views'
import { washed, washFor } from './wash'

const { layers: STYLE_LAYERS, weights: WEIGHTS } = RECIPES.standard
const SIZE = { width: PHOTOGRAPHIC_SIDE, height: PHOTOGRAPHIC_SIDE }
const VIEWS = 10
/** The loss compares a whole view's colours with the exemplar's, so a view shows most of its photo. */
const CLOSEST = 0.7

const LESSON: Lesson = {
  key: 'photographic',
  count: 1,
  side: PHOTOGRAPHIC_SIDE,
  loss: async ({ result }, layers, observer) => ({
    loss: await recolouringLoss(result, STYLE_LAYERS, 1, layers, observer),
  }),
}

async function drawView(
  material: Material,
  stage: Pupil,
  random: () => number,
): Promise<{ crops: Crop[]; feeds: Feeds }> {
  const view = await viewOf(oneOf(material.photos, random), SIZE.width, random, CLOSEST)
  const wash = await washFor(view, material)
  const [ground] = await climb(view, wash, [{ size: SIZE, stage, gain: 1, seed: 0 }], frameOf(SIZE), material)
  const photo = { image: toImage(view) }
  const reference = material.exemplar
  const problem = {
    ...material,
    photo,
    reference,
    regions: matchRegions(photo, reference),
    seed: Math.floor(random() * 2 ** 31),
  }
  const feeds = await photographicFeeds(problem, photo.image, washed(view, wash), STYLE_LAYERS, WEIGHTS)
  return { crops: [{ ground, left: 0, top: 0 }], feeds }
}

function prepare(material: Material): Promise<Round> {
  return Promise.resolve(async ([pupil], random) => {
    const views: Awaited<ReturnType<typeof drawView>>[] = []
    while (views.length < VIEWS) views.push(await drawView(material, pupil, random))
    return async (rate) => void (await study(pupil, LESSON, { ...oneOf(views, random), rate, random }, material))
  })
}

export const PHOTOGRAPHIC: Course = {
  stages: [{ widths: [16, 32, 48], detail: 1 }],
  rounds: { draft: 3, standard: 12, fine: 48 },
  steps: 40,
  rate: 0.01,
  prepare,
}
