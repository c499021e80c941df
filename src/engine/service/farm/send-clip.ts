/** A farm as a clip's crew. Segments are fetched as they are finished, so the join reads only the output's own disk. */
import { cp } from 'node:fs/promises'
import type { Farm } from '../../../shared/farm'
import type { Observer } from '../../../shared/job'
import type { Reached } from '../../style/pace'
import type { Crew } from '../video/crew'
import type { Plan } from '../video/plan'
import { unitPath, type Render, type Unit } from '../video/render'
import { runErrands, type Errand } from './follow'
import { shelfOf } from './jobs'
import { withLink } from './link'
import { countHands, identify, placeOrder, withJob, type Sending } from './sending'
import { makeWhole, pathIn } from './store'

function errandOf(unit: Unit): Errand {
  const name = unitPath({ folder: '' }, unit)
  return { name, title: `The unit ${name}`, weight: 1, task: () => Promise.resolve(unit) }
}

function crewOf(sending: Sending): Crew {
  const { store, job } = sending
  const shelf = shelfOf(job.id, 'results')
  let placed: Promise<void> | undefined
  const run = async (render: Render, errands: Errand[], reached: Reached): Promise<void> => {
    await (placed ??= placeOrder(sending, { kind: 'clip', render: { ...render, folder: pathIn(store, shelf) } }))
    await runErrands(sending, errands, reached)
  }
  return {
    hands: job.hands,
    prepare: (render, units, reached) => run(render, units.map(errandOf), reached),
    render(render, units, reached) {
      const fetched = (unit: Unit): Errand => {
        const errand = errandOf(unit)
        const fetch = (to: string): Promise<void> =>
          cp(pathIn(store, `${shelf}/${errand.name}`), to, { recursive: true })
        return { ...errand, weight: unit.end - unit.start, collect: () => makeWhole(unitPath(render, unit), fetch) }
      }
      return run(render, units.map(fetched), reached)
    },
  }
}

export function sendClip<Result>(
  farm: Farm,
  output: string,
  planning: () => Promise<Plan>,
  rendering: (plan: Plan, crew: Crew) => Promise<Result>,
  observer: Observer,
): Promise<Result> {
  return withLink(farm, async (link) => {
    // Planning decodes the whole clip, so a farm that cannot serve is refused first.
    await countHands(link)
    const plan = await planning()
    const work = { title: output, inputs: plan.inputs, outputs: [output], settings: [plan.render, plan.stages(1)] }
    return withJob(link, await identify(link, work), observer, (sending) => rendering(plan, crewOf(sending)))
  })
}
