/** A saved project, from its file to its pictures. */
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, parse } from 'node:path'
import { InputError } from '../../shared/errors'
import { shownSources } from '../../shared/layers'
import type { ExportSettings } from '../../shared/parameters'
import type { Photo, Project } from '../../shared/project'
import { checkOutputs } from '../media/files'
import type { Runtime } from '../nn/runtime'
import { outputsFor, type BatchObserver, type Outcome } from './batch'
import { linksOf, openProject } from './project/archive'
import { Assets } from './project/assets'
import { checkExport, exportScene } from './project/export'
import { Results } from './project/results'

export interface RenderRequest extends ExportSettings {
  project: string
  output: string
  /** A photo's name or its place in the filmstrip, from 1. Without it, all are rendered. */
  photo?: string
  force: boolean
}

const MEMORY_BYTES = 400e6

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
    .map((name) => parse(name.replaceAll('\\', '/')))
    .map(({ base, name, ext }, index, all) =>
      all.slice(0, index).some((earlier) => earlier.name === name) ? `${name} ${index + 1}${ext}` : base,
    )
}

async function render(
  request: RenderRequest,
  assets: Assets,
  runtime: Runtime,
  observer: BatchObserver,
): Promise<Outcome[]> {
  const { project, missing } = await openProject(request.project, assets)
  const [{ sources }, photos] = [project, chosenPhotos(project, request)]
  const names = photos.map(({ source }) => sources[source].name)
  const outputs = outputsFor({ photos: fileNames(names), output: request.output })
  photos.forEach((photo, index) => checkExport({ photo, sources }, outputs[index], request))
  await checkOutputs(outputs, [request.project, ...linksOf(sources)], request.force)

  const workshop = { assets, runtime, observer, results: new Results(MEMORY_BYTES) }
  const outcomes: Outcome[] = []
  for (const [index, photo] of photos.entries()) {
    const [start, output] = [performance.now(), outputs[index]]
    try {
      const lost = shownSources(photo).find((id) => missing.includes(id))
      if (lost) throw new InputError(`${sources[lost].path} is missing or has changed. Relink it in the studio.`)
      const size = await exportScene({ photo, sources }, output, request, workshop)
      outcomes.push({ photo: names[index], output, ...size, seconds: (performance.now() - start) / 1000 })
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      outcomes.push({ photo: names[index], error })
    }
    observer.outcome?.(outcomes[index])
  }
  return outcomes
}

export async function renderProject(
  request: RenderRequest,
  runtime: Runtime,
  observer: BatchObserver = {},
): Promise<Outcome[]> {
  const folder = mkdtempSync(join(tmpdir(), 'impasto-'))
  try {
    return await render(request, new Assets(folder), runtime, observer)
  } finally {
    rmSync(folder, { recursive: true })
  }
}
