/** A saved project, from its file to its pictures, its clip or its relief. */
import { parse } from 'node:path'
import { CLIP, isClipName, mayBeClip } from '../../shared/clips'
import { InputError } from '../../shared/errors'
import type { Farm } from '../../shared/farm'
import { shownClipSources, shownReliefSources, shownSources } from '../../shared/layers'
import { settingsFrom, type ExportSettings } from '../../shared/parameters'
import type { Photo, Project } from '../../shared/project'
import { RELIEF_DESIGN } from '../../shared/relief'
import { fileNameOf } from '../../shared/titles'
import type { Size } from '../imaging/image'
import { isSolidName } from '../media/mesh-files'
import type { Runtime } from '../nn/runtime'
import { withScratch } from '../nn/unfinished'
import { outputsFor, type BatchObserver, type Outcome } from './batch'
import { checkResults, openProject } from './project/archive'
import { Assets } from './project/assets'
import { checkExport, exportScene } from './project/export'
import { exportClip } from './project/export-clip'
import { exportRelief } from './project/export-relief'
import type { Workshop } from './project/rendering'
import { Results } from './project/results'

export interface RenderRequest extends ExportSettings {
  project: string
  output: string
  /** A photo's name or its place in the filmstrip, from 1. Without it, all are rendered. */
  photo?: string
  /** The project's relief in place of its photos. A solid's name, or a project with no photos, implies it. */
  relief?: boolean
  /** The project's clip in place of its photos. A clip's name, or a project with nothing else, implies it. */
  clip?: boolean
  farm?: Farm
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
    .map((name) => parse(fileNameOf(name)))
    .map(({ base, name, ext }, index, all) =>
      all.slice(0, index).some((earlier) => earlier.name === name) ? `${name} ${index + 1}${ext}` : base,
    )
}

function checkPresent(needed: string[], { sources }: Project, missing: string[]): void {
  const lost = needed.find((id) => missing.includes(id))
  if (lost) throw new InputError(`${sources[lost].path} is missing or has changed. Relink it in the studio.`)
}

/** Renders the one thing of its kind that a project has, and says what that was made from. */
type Piece = (
  request: RenderRequest,
  project: Project,
  missing: string[],
  workshop: Workshop,
) => Promise<Size & Record<'photo' | 'output', string>>

const renderClip: Piece = async (request, project, missing, workshop) => {
  const { output, force, farm } = request
  const { clip, sources } = project
  if (!clip) throw new InputError(`${request.project} has no clip in it.`)
  checkPresent(shownClipSources(clip), project, missing)
  if (mayBeClip(output)) await checkResults([output], sources, force, [request.project])
  const { size } = settingsFrom(CLIP, { size: request.size ?? clip.settings.size })
  return {
    photo: sources[clip.source].name,
    ...(await exportClip({ clip, sources }, { output, force, size, farm }, workshop)),
  }
}

const renderRelief: Piece = async (request, project, missing, workshop) => {
  const { relief, sources } = project
  if (!relief) throw new InputError(`${request.project} has no relief in it.`)
  checkPresent(shownReliefSources(relief), project, missing)
  if (request.farm) workshop.observer.note?.('A relief is one short piece of work, so it is made on this computer')
  await checkResults([request.output], sources, request.force, [request.project])
  const settings = settingsFrom(RELIEF_DESIGN, { ...relief.settings, size: request.size ?? relief.settings.size })
  const written = await exportRelief({ relief: { ...relief, settings }, sources }, request.output, 'piece', workshop)
  return { photo: sources[relief.source].name, ...written }
}

function pieceFor({ output, ...request }: RenderRequest, { photos, relief, clip }: Project): Piece | undefined {
  if (request.relief || isSolidName(output)) return renderRelief
  if (request.clip || (clip ? mayBeClip(output) : isClipName(output))) return renderClip
  return photos.length > 0 ? undefined : relief ? renderRelief : clip && renderClip
}

async function render(
  request: RenderRequest,
  assets: Assets,
  runtime: Runtime,
  observer: BatchObserver,
): Promise<Outcome[]> {
  const workshop = { assets, runtime, observer, results: new Results(MEMORY_BYTES) }
  const { project, missing } = await openProject(request.project, assets)
  const began = performance.now()
  const piece = pieceFor(request, project)
  if (piece) {
    const outcome = {
      ...(await piece(request, project, missing, workshop)),
      seconds: (performance.now() - began) / 1000,
    }
    observer.outcome?.(outcome)
    return [outcome]
  }
  const { sources } = project
  const photos = chosenPhotos(project, request)
  const names = photos.map(({ source }) => sources[source].name)
  const outputs = outputsFor({ photos: fileNames(names), output: request.output })
  if (request.farm) {
    const scenes = { ...request, title: request.output, photos, outputs, sources, assets }
    return (await import('./farm/send-scenes')).sendScenes(request.farm, scenes, observer)
  }
  photos.forEach((photo, index) => checkExport({ photo, sources }, outputs[index], request))
  await checkResults(outputs, sources, request.force, [request.project])

  const outcomes: Outcome[] = []
  for (const [index, photo] of photos.entries()) {
    const start = performance.now()
    const output = outputs[index]
    try {
      checkPresent(shownSources(photo), project, missing)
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

export function renderProject(
  request: RenderRequest,
  runtime: Runtime,
  observer: BatchObserver = {},
): Promise<Outcome[]> {
  return withScratch((folder) => render(request, new Assets(folder), runtime, observer))
}
