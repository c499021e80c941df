/** A project's photos on a farm. Each is packed by itself, so a worker reads only what its picture shows. */
import { join } from 'node:path'
import { InputError } from '../../../shared/errors'
import type { Farm } from '../../../shared/farm'
import { masksOf, shownLayers, shownSources } from '../../../shared/layers'
import type { ExportSettings } from '../../../shared/parameters'
import type { Photo, Source, Sources } from '../../../shared/project'
import type { BatchObserver, Outcome } from '../batch'
import { checkResults, linksOf } from '../project/archive'
import { isSource, maskEntry, sourceEntry, type Assets } from '../project/assets'
import { checkExport } from '../project/export'
import { shelfOf } from './jobs'
import { packedSchema } from './orders'
import { sendPhotos, type Shot } from './send-photos'
import { writeJson } from './store'

export interface ScenesRequest extends ExportSettings {
  /** What the job is listed as. */
  title: string
  photos: readonly Photo[]
  /** One for each photo. */
  outputs: readonly string[]
  sources: Sources
  assets: Assets
  /** The project's own file, which no output may replace. */
  project?: string
  force: boolean
}

export async function sendScenes(farm: Farm, request: ScenesRequest, observer: BatchObserver = {}): Promise<Outcome[]> {
  const { title, photos, outputs, sources, assets, project, force } = request
  photos.forEach((photo, index) => checkExport({ photo, sources }, outputs[index], request))
  // Whether they exist is asked later, since an earlier run may have written some.
  await checkResults([...outputs], sources, true)

  const checked = new Set<Source>()
  const fileOf = async (source: Source): Promise<string> => {
    if (source.path === undefined) return join(assets.folder, sourceEntry(source))
    if (!checked.has(source) && !(await isSource(source, source.path)))
      throw new InputError(`${source.path} is missing or has changed. Relink it in the studio.`)
    checked.add(source)
    return source.path
  }

  const shotOf = (whole: Photo, index: number): Shot => ({
    photo: sources[whole.source].name,
    outputs: [outputs[index]],
    async bring({ store, job, inputs }, name) {
      const [photo, shelf] = [{ ...whole, layers: shownLayers(whole) }, shelfOf(job.id, 'inputs')]
      const [own, entries]: [Sources, Record<string, string>] = [{}, {}]
      for (const id of shownSources(photo)) {
        own[id] = { ...sources[id], path: undefined }
        entries[sourceEntry(sources[id])] = await fileOf(sources[id])
      }
      for (const id of masksOf({ photos: [photo], sources, references: [], withSources: false }))
        entries[maskEntry(id)] = join(assets.folder, maskEntry(id))
      const packed = await inputs.moved(packedSchema, { scene: { photo, sources: own }, entries })
      await writeJson(store, shelf, `${name}.json`, packed)
      return `${shelf}/${name}.json`
    },
  })

  const [order, inputs] = [{ kind: 'scenes', settings: request }, [...linksOf(sources), ...(project ? [project] : [])]]
  const shoot = { title, order, shots: photos.map(shotOf), inputs, settings: [photos, sources], force }
  return sendPhotos(farm, shoot, observer)
}
