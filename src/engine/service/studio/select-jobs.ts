/** What a lane does for the tools that select. Each picture is studied once. */
import type { Jobs, Selectable } from '../../../shared/api'
import type { ReliefScene, Scene } from '../../../shared/project'
import { coveragesOf, maskOfImage, REGION_SIDE } from '../../imaging/coverage'
import { scalable } from '../../media/pipeline'
import { sourceKind } from '../../relief/source'
import { clickable, territoryOf, type Clickable } from '../../select/click'
import { divisible, matchedRegions, type Divisible } from '../../select/regions'
import { survey, type Survey } from '../../select/survey'
import { automaticMask, surveyShape } from '../automatic'
import { evaluate } from '../project/evaluate'
import { reliefStages, type ReliefStages } from '../project/relief'
import { scalableOf, type Workshop } from '../project/rendering'

export function selectJobsIn(workshop: Workshop): Pick<Jobs, 'study' | 'select' | 'findRegions' | 'findParts'> {
  const { results, runtime, observer } = workshop

  const stagesOf = (scene: ReliefScene): Promise<ReliefStages> =>
    reliefStages(scene, { most: REGION_SIDE, quality: 'draft' }, workshop)

  async function surveyOf(subject: Selectable): Promise<{ key: string; make: () => Promise<Survey> }> {
    if ('relief' in subject) {
      const { shape, contents } = await stagesOf(subject)
      // A photo says more of itself than its relief does, and has a background to select too.
      if ('picture' in contents && sourceKind(contents, subject.relief.reading) === 'photo')
        return {
          key: subject.sources[subject.relief.source].hash,
          make: () => survey(scalable(contents.picture), runtime, observer),
        }
      return { key: shape.key, make: async () => surveyShape(await shape.get(), runtime, observer) }
    }
    const { picture } = await evaluate(subject, 'draft', workshop)
    return { key: picture.key, make: () => survey(scalableOf(picture), runtime, observer) }
  }

  async function studied<Result extends object>(
    subject: Selectable,
    purpose: (surveyed: Survey, ...tools: [typeof runtime, typeof observer]) => Promise<Result>,
    name: string,
  ): Promise<Result> {
    const { key, make } = await surveyOf(subject)
    return results.remember(`${name} ${key}`, async () =>
      purpose(await results.remember(`survey ${key}`, make), runtime, observer),
    )
  }
  const forClicks = (subject: Selectable): Promise<Clickable> => studied(subject, clickable, 'clickable')
  const forRegions = (scene: Scene): Promise<Divisible> => studied(scene, divisible, 'divisible')

  return {
    // A click is tried too, so that the user's first is as quick as the rest.
    study: async (subject) => void territoryOf(await forClicks(subject), { x: 0.5, y: 0.5, adds: true }, []),
    select: async (subject, click, earlier) => territoryOf(await forClicks(subject), click, earlier),
    async findRegions(photo, reference) {
      const maps = matchedRegions([await forRegions(photo), await forRegions(reference)])
      const [ours, theirs] = maps.map(coveragesOf)
      return [...ours].flatMap(([label, onPhoto]) => {
        const onReference = theirs.get(label)
        return onReference ? [{ onPhoto, onReference }] : []
      })
    },
    findParts: async (scene, wanted) =>
      maskOfImage(await automaticMask(await (await stagesOf(scene)).shape.get(), wanted, runtime, observer)),
  }
}
