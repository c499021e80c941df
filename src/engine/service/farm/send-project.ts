/** A saved project on a farm. */
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { extname, join, parse } from 'node:path'
import { InputError } from '../../../shared/errors'
import type { Farm } from '../../../shared/farm'
import type { Photo, Project } from '../../../shared/project'
import { fileNameOf } from '../../../shared/titles'
import { isSolidName } from '../../media/mesh-files'
import { CLIP_FORMATS } from '../../media/write-clip'
import type { Runtime } from '../../nn/runtime'
import { outputsFor, type BatchObserver, type Outcome } from '../batch'
import { openProject } from '../project/archive'
import { Assets } from '../project/assets'
import { renderProject, type RenderRequest } from '../render-job'
import { sendScenes } from './send-scenes'

function chosenPhotos({ photos, sources }: Project, request: RenderRequest): Photo[] {
  const wanted = request.photo
  const chosen = photos.filter(
    ({ source }, index) => wanted === undefined || wanted === sources[source].name || wanted === String(index + 1),
  )
  if (chosen.length > 0) return chosen
  throw new InputError(
    `${request.project} has no photo ${wanted === undefined ? 'in it' : `named or numbered ${wanted}`}.`,
  )
}

/** A photo may be in a project twice, and its source's name is no more than a label. */
function fileNames(names: string[]): string[] {
  return names
    .map((name) => parse(fileNameOf(name)))
    .map(({ base, name, ext }, index, all) =>
      all.slice(0, index).some((earlier) => earlier.name === name) ? `${name} ${index + 1}${ext}` : base,
    )
}

export async function sendProject(
  request: RenderRequest & { farm: Farm },
  runtime: Runtime,
  observer: BatchObserver = {},
): Promise<Outcome[]> {
  const { output, farm } = request
  if (CLIP_FORMATS.some((format) => extname(output).toLowerCase() === `.${format}`))
    return renderProject(request, runtime, observer)
  const assets = new Assets(mkdtempSync(join(tmpdir(), 'impasto-')))
  try {
    const { project } = await openProject(request.project, assets)
    if (request.relief || isSolidName(output) || (project.relief && project.photos.length === 0)) {
      observer.note?.('A relief is one short piece of work, so it is made on this computer')
      return await renderProject(request, runtime, observer)
    }
    const [{ sources }, photos] = [project, chosenPhotos(project, request)]
    const outputs = outputsFor({ photos: fileNames(photos.map(({ source }) => sources[source].name)), output })
    return await sendScenes(farm, { ...request, title: output, photos, outputs, sources, assets }, observer)
  } finally {
    rmSync(assets.folder, { recursive: true })
  }
}
