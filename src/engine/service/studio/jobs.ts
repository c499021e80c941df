/** What a lane does for each kind of job. */
import { existsSync } from 'node:fs'
import type { Destination, Drawing, Jobs } from '../../../shared/api'
import { InputError, messageOf } from '../../../shared/errors'
import { EXPORT, settingsFrom } from '../../../shared/parameters'
import type { Scene } from '../../../shared/project'
import { wholeOf } from '../../imaging/image'
import { sheetOf } from '../../media/sheets'
import { checkResults, linksOf } from '../project/archive'
import { sketchOf } from '../project/effects/effect'
import { evaluate } from '../project/evaluate'
import { exportScene } from '../project/export'
import { portionKey, type Rendering, type Workshop } from '../project/rendering'
import { fetchModels } from '../status'
import { clipJobsIn } from './clip-jobs'
import { clipViewJobsIn } from './clip-view-jobs'
import { chosenFarm } from './farm-setting'
import { freePath } from './free-path'
import { learnJobIn } from './learn-job'
import { reliefJobsIn } from './relief-jobs'
import { selectJobsIn } from './select-jobs'

function pathFor({ photo, sources }: Scene, destination: Destination, taken = new Set<string>()): string {
  if ('path' in destination) return destination.path
  const isTaken = (path: string): boolean => taken.has(path) || existsSync(path) || linksOf(sources).includes(path)
  return freePath(destination.folder, sources[photo.source].name, `.${destination.extension}`, isTaken)
}

export function jobsIn(workshop: Workshop): Jobs {
  const unwatched = { ...workshop, observerOf: undefined }
  const jobs: Jobs = {
    ...clipViewJobsIn(workshop),
    ...clipJobsIn(unwatched),
    ...reliefJobsIn(workshop),
    ...selectJobsIn(workshop),
    ...learnJobIn(workshop),

    prepare: (model) => fetchModels(workshop.observer, [model]).then(() => workshop.results.prune()),

    async draw(scene, view, have) {
      const { stage, photo, steps, picture } = await evaluate(scene, 'draft', workshop)
      const sheets: Drawing['sheets'] = {}
      const send = async (rendering: Rendering): Promise<string> => {
        const key = portionKey(rendering.key, view)
        if (!have.includes(key)) sheets[key] ??= sheetOf(await rendering.at(view))
        return key
      }
      const drawing: Drawing = { stage, photo: await send(photo), layers: [], sheets }
      for (const { layer, effect, composite, shapes } of steps)
        drawing.layers.push({ id: layer.id, effect: await send(effect), composite: await send(composite), shapes })
      // Ready for the next layer, which a bare photo is about to be given.
      if (steps.length === 0) await sketchOf(picture)
      return drawing
    },

    async thumbnail(scene, size) {
      const [{ picture }, view] = [await evaluate(scene, 'draft', unwatched), wholeOf(size)]
      return workshop.results.keep(`sheet ${portionKey(picture.key, view)}`, async () =>
        sheetOf(await picture.at(view)),
      )
    },

    async refine(scene, stage) {
      await evaluate(scene, stage, stage === 'preview' ? workshop : unwatched)
      await workshop.results.prune()
    },

    async export(scene, destination, settings) {
      const path = pathFor(scene, destination)
      await checkResults([path], scene.sources, 'path' in destination)
      await exportScene(scene, path, settings, unwatched)
      await workshop.results.prune()
      return path
    },

    async exportOnFarm(scenes, destination, settings) {
      const [{ sendScenes }, outputs] = [await import('../farm/send-scenes'), new Set<string>()]
      for (const scene of scenes) outputs.add(pathFor(scene, destination, outputs))
      const [title, force] = 'path' in destination ? [destination.path, true] : [destination.folder, false]
      const sources = Object.fromEntries(scenes.flatMap((scene) => Object.entries(scene.sources)))
      const request = {
        ...settings,
        title,
        force,
        sources,
        photos: scenes.map(({ photo }) => photo),
        outputs: [...outputs],
      }
      const outcomes = await sendScenes(await chosenFarm(), { ...request, assets: workshop.assets }, workshop.observer)
      const faults = outcomes.flatMap((outcome) => ('error' in outcome ? messageOf(outcome.error) : []))
      if (faults.length > 0)
        throw new InputError(`${faults.length} of ${scenes.length} could not be exported. ${faults[0]}`)
      return title
    },

    sendFrame: (scene, path) => jobs.export(scene, { path }, settingsFrom(EXPORT)),
  }
  return jobs
}
