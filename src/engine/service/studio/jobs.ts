/** What a lane does for each kind of job. */
import { existsSync } from 'node:fs'
import { join, parse } from 'node:path'
import type { Destination, Drawing, Jobs } from '../../../shared/api'
import type { Scene } from '../../../shared/project'
import { fileNameOf } from '../../../shared/titles'
import { wholeOf } from '../../imaging/image'
import { checkOutputs } from '../../media/files'
import { sheetOf } from '../../media/sheets'
import { linksOf } from '../project/archive'
import { sketchOf } from '../project/effects/effect'
import { evaluate } from '../project/evaluate'
import { exportScene } from '../project/export'
import { portionKey, type Rendering, type Workshop } from '../project/rendering'
import { fetchModels } from '../status'
import { learnJobIn } from './learn-job'
import { reliefJobsIn } from './relief-jobs'
import { selectJobsIn } from './select-jobs'

/** In a folder, nothing is replaced: the name takes a number instead. */
function pathFor({ photo, sources }: Scene, destination: Destination): string {
  if ('path' in destination) return destination.path
  const { name } = parse(fileNameOf(sources[photo.source].name))
  for (let count = 1; ; count++) {
    const path = join(destination.folder, `${name}${count > 1 ? ` ${count}` : ''}.${destination.extension}`)
    if (!existsSync(path) && !linksOf(sources).includes(path)) return path
  }
}

export function jobsIn(workshop: Workshop): Jobs {
  const unwatched = { ...workshop, observerOf: undefined }
  return {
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
      await checkOutputs([path], linksOf(scene.sources), 'path' in destination)
      await exportScene(scene, path, settings, unwatched)
      await workshop.results.prune()
      return path
    },
  }
}
