/** How pictures come into a project as photos and references, and leave it. */
import { SAMPLES, type SampleName } from '../../shared/api'
import type { Photo, Project, Source } from '../../shared/project'
import { useDocument } from '../document/document'
import { dropUnused, enter, read, type Arrival } from '../document/sources'
import { useWaits } from '../jobs/waits'
import { engine } from '../link/connection'
import { PICTURES, useDialogs } from '../shell/dialogs'
import { useNotices } from '../shell/notices'
import { addLayer, useReference } from './layer-edits'
import { useSelection } from './selection'

export type Role = 'photo' | 'reference'

/** Returns the id of the photo or of the reference. */
function place(project: Project, role: Role, source: Source): string {
  const id = enter(project, source)
  if (role === 'photo')
    return project.photos[project.photos.push({ id: crypto.randomUUID(), source: id, layers: [] }) - 1].id
  if (!project.references.includes(id)) project.references.push(id)
  return id
}

/** A file that cannot be read is reported, and the others are still added, as are those before a stop. */
export async function addPictures(role: Role, arrivals: readonly Arrival[]): Promise<void> {
  const [document, selection] = [useDocument(), useSelection()]
  const sources: Source[] = []
  await useWaits().run('Adding', async ({ signal, onReport }) => {
    for (const [index, arrival] of arrivals.entries()) {
      if (signal.aborted) break
      onReport({ progress: { stage: `${index + 1} of ${arrivals.length}`, done: index / arrivals.length } })
      await read(arrival).then((source) => sources.push(source), useNotices().fail)
    }
  })
  if (sources.length === 0) return
  let ids: string[] = []
  document.edit(`Add ${role}`, (project) => (ids = sources.map((source) => place(project, role, source))))
  sources.forEach(document.mend)
  if (role === 'photo') selection.select(ids[0])
  else if (selection.photo && (ids.length === 1 || !selection.layer?.reference)) useReference(ids[0])
}

export async function choosePictures(role: Role): Promise<void> {
  await addPictures(
    role,
    await useDialogs().choose({ access: 'read', title: `Add ${role}s`, action: 'Add', kind: PICTURES, several: true }),
  )
}

async function placeSamples(photos: readonly SampleName[]): Promise<string[]> {
  const kind = useSelection().kind
  const names = [...photos, ...SAMPLES[kind], ...SAMPLES[kind === 'paint' ? 'recolour' : 'paint']]
  const sources = await Promise.all(names.map((name) => engine.embedSample(name)))
  let ids: string[] = []
  useDocument().edit('Add samples', (project) => {
    ids = sources.map((source, index) => place(project, index < photos.length ? 'photo' : 'reference', source))
  })
  return ids.slice(photos.length)
}

export const addSampleReferences = (): Promise<unknown> => placeSamples([])

export async function startWithSamples(kind: 'recolour' | 'paint'): Promise<void> {
  useSelection().enter(kind)
  const [first] = await placeSamples(SAMPLES.photos)
  addLayer(kind, first)
}

export function removePhoto({ id }: Photo): void {
  const { photos } = useDocument().project
  const index = photos.findIndex((photo) => photo.id === id)
  useSelection().changePhoto((_, project) => {
    project.photos.splice(index, 1)
    dropUnused(project)
  }, 'Remove photo')
  useSelection().select((photos[index + 1] ?? photos[index - 1])?.id)
}

/** Layers that use it keep it. */
export function removeReference(id: string): void {
  useDocument().edit('Remove reference', (project) => {
    project.references = project.references.filter((other) => other !== id)
    dropUnused(project)
  })
}
