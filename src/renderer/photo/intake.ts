/** How pictures come into a project, leave it, and are found again. */
import { SAMPLES, type SampleName } from '../../shared/api'
import { sourcesOf } from '../../shared/layers'
import type { Photo, Project, Source } from '../../shared/project'
import { useDocument } from '../document/document'
import { useFiles } from '../document/files'
import { engine } from '../link/connection'
import { PICTURES, useDialogs } from '../shell/dialogs'
import { useNotices } from '../shell/notices'
import { addLayer, useReference } from './layer-edits'
import { useSelection } from './selection'

export type Role = 'photo' | 'reference'

/** A path is linked. A file without one, such as a pasted picture, is embedded. */
export type Arrival = string | File

const read = async (arrival: Arrival): Promise<Source> =>
  typeof arrival === 'string'
    ? engine.linkPicture(arrival)
    : engine.embedPicture(arrival.name, new Uint8Array(await arrival.arrayBuffer()))

/** Returns the id of the photo or of the reference. */
function place(project: Project, role: Role, source: Source): string {
  const known = Object.entries(project.sources).find(
    ([, { hash, path }]) => hash === source.hash && path === source.path,
  )
  const id = known?.[0] ?? crypto.randomUUID()
  project.sources[id] ??= source
  if (role === 'photo')
    return project.photos[project.photos.push({ id: crypto.randomUUID(), source: id, layers: [] }) - 1].id
  if (!project.references.includes(id)) project.references.push(id)
  return id
}

/** A file that cannot be read is reported, and the others are still added. */
export async function addPictures(role: Role, arrivals: readonly Arrival[]): Promise<void> {
  const [document, selection] = [useDocument(), useSelection()]
  const sources: Source[] = []
  for (const arrival of arrivals)
    await useFiles()
      .during('Adding', read(arrival))
      .then((source) => sources.push(source), useNotices().fail)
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

function dropUnused(project: Project): void {
  const used = new Set([...project.photos.flatMap(sourcesOf), ...project.references])
  for (const id of Object.keys(project.sources)) if (!used.has(id)) delete project.sources[id]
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

/** The other missing files are looked for beside the one that is chosen. */
export async function relink(id: string): Promise<void> {
  const document = useDocument()
  const { sources } = document.committed
  const [path] = await useDialogs().choose({
    access: 'read',
    title: `Find ${sources[id].name}`,
    action: 'Relink',
    kind: PICTURES,
  })
  if (!path) return
  const others = Object.fromEntries(document.work.missing.map((other) => [other, sources[other]]))
  const found = {
    ...(await useFiles().during('Looking', engine.findSources(others, path))),
    [id]: await engine.linkPicture(path),
  }
  document.edit('Relink', (project) => Object.assign(project.sources, found))
  Object.values(found).forEach(document.mend)
}
