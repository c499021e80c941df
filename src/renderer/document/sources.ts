/** The files that a project is made from: how they enter it, leave it, and are found again. */
import { hasExtension } from '../../shared/bridge'
import { sourcesInUse } from '../../shared/layers'
import type { Project, Source } from '../../shared/project'
import { engine } from '../link/connection'
import { CLIPS, MESHES, PICTURES, useDialogs } from '../shell/dialogs'
import { readClip, refitting } from '../video/intake'
import { useDocument } from './document'
import { useFiles } from './files'

/** A path is linked. A file without one, such as a pasted picture, is embedded. */
export type Arrival = string | File

export const nameOf = (arrival: Arrival): string => (typeof arrival === 'string' ? arrival : arrival.name)

export const isMesh = (name: string): boolean => hasExtension(name, { kind: MESHES })

export const read = async (arrival: Arrival): Promise<Source> =>
  typeof arrival === 'string'
    ? engine.linkSource(arrival)
    : engine.embedSource(arrival.name, new Uint8Array(await arrival.arrayBuffer()))

/** Returns its id, which is the old one if the project has the file already. */
export function enter(project: Project, source: Source): string {
  const known = Object.entries(project.sources).find(
    ([, { hash, path }]) => hash === source.hash && path === source.path,
  )
  const id = known?.[0] ?? crypto.randomUUID()
  project.sources[id] ??= source
  return id
}

export function dropUnused(project: Project): void {
  const used = new Set(sourcesInUse(project))
  for (const id of Object.keys(project.sources)) if (!used.has(id)) delete project.sources[id]
}

/** The other missing files are looked for beside the one that is chosen. */
export async function relink(id: string): Promise<void> {
  const document = useDocument()
  const { sources, clip } = document.committed
  const [{ name, folder }, others] = [
    sources[id],
    Object.fromEntries(document.work.missing.map((other) => [other, sources[other]])),
  ]
  const isClip = id === clip?.source
  const [path] = await useDialogs().choose({
    access: 'read',
    title: `Find ${name}`,
    action: 'Relink',
    folder,
    kind: folder ? undefined : isClip ? CLIPS : isMesh(name) ? MESHES : PICTURES,
  })
  if (!path) return
  const [beside, source] = await useFiles().during(
    'Looking',
    Promise.all([engine.findSources(others, path), isClip ? readClip(path) : read(path)]),
  )
  const found = { ...beside, [id]: source }
  const refit = isClip && source.hash !== sources[id].hash ? await refitting(source) : undefined
  document.edit('Relink', (project) => {
    Object.assign(project.sources, found)
    refit?.(project)
  })
  Object.values(found).forEach(document.mend)
}
