/** How a clip comes into a project, and leaves it. */
import { CLIP, MOST_PACKED_CLIP_BYTES } from '../../shared/clips'
import { InputError } from '../../shared/errors'
import { paintedOn } from '../../shared/layers'
import { settingsFrom } from '../../shared/parameters'
import type { Source } from '../../shared/project'
import { fileNameOf } from '../../shared/titles'
import { useDocument, type Recipe } from '../document/document'
import { useFiles } from '../document/files'
import { dropUnused, enter, nameOf, type Arrival } from '../document/sources'
import { useWaits } from '../jobs/waits'
import { engine, runJob } from '../link/connection'
import { copiesOf } from '../photo/layer-edits'
import { useSelection } from '../photo/selection'
import { CLIPS, useDialogs } from '../shell/dialogs'
import { useClip } from './clip'

export async function readClip(arrival: Arrival): Promise<Source> {
  if (typeof arrival === 'string') return engine.linkClip(arrival)
  if (arrival.size <= MOST_PACKED_CLIP_BYTES)
    return engine.embedClip(arrival.name, new Uint8Array(await arrival.arrayBuffer()))
  throw new InputError(
    `A browser does not say where a dropped file is, and ${arrival.name} is too large to copy. Use File › Open clip.`,
  )
}

async function mayReplace(): Promise<boolean> {
  const { clip, sources } = useDocument().committed
  if (!clip || clip.keys.length + paintedOn(clip.photo).length === 0) return true
  const detail =
    'A project has one clip. The layers stay, but the keys and masks that were painted for this one do not.'
  return Boolean(
    await useDialogs().ask({ title: `Replace ${sources[clip.source].name}?`, detail, answers: ['Replace'] }),
  )
}

/** Another clip keeps the layers, but not what was painted on the old one. */
function placeClip(source: Source, still: Source): void {
  const document = useDocument()
  const layers = copiesOf(document.committed.clip?.photo.layers ?? [], false)
  useClip().open()
  document.edit('Open clip', (project) => {
    const photo = { id: crypto.randomUUID(), source: enter(project, still), layers }
    project.clip = {
      source: enter(project, source),
      photo,
      frame: 0,
      range: { start: 0 },
      keys: [],
      settings: settingsFrom(CLIP),
    }
    dropUnused(project)
  })
  document.mend(source)
  if (layers.length === 0) useSelection().takeUp('paint')
}

/** The clip that the project has already is only relinked. */
export const receiveClip = (arrival: Arrival): Promise<void> =>
  useWaits().run(`Opening ${fileNameOf(nameOf(arrival))}`, async ({ signal }) => {
    const [document, source] = [useDocument(), await readClip(arrival)]
    signal.throwIfAborted()
    const { clip: old, sources } = document.committed
    if (old && sources[old.source].hash === source.hash) {
      useClip().change((clip, project) => (clip.source = enter(project, source)), 'Relink')
      return document.mend(source)
    }
    const still = await runJob({ signal }, 'takeStill', source, 0)
    signal.throwIfAborted()
    if (await mayReplace()) placeClip(source, still)
  })

export async function chooseClip(folder: boolean): Promise<void> {
  const [path] = await useDialogs().choose({
    access: 'read',
    action: 'Open',
    ...(folder ? { title: 'Open folder of frames', folder } : { title: 'Open clip', kind: CLIPS }),
  })
  if (path) await receiveClip(path)
}

/** For a clip that is relinked to another file, such as a new cut or grade: keeps all that its length allows. */
export async function refitting(source: Source): Promise<Recipe> {
  const [files, words] = [useFiles(), `Reading ${source.name}`]
  const length = (await files.during(words, runJob({}, 'timeClip', source))).times.length - 1
  const frame = Math.min(useDocument().committed.clip?.frame ?? 0, length - 1)
  const still = await files.during(words, runJob({}, 'takeStill', source, frame))
  return (project) => {
    const { clip } = project
    if (!clip) return
    const { start, end = length } = clip.range
    clip.range = { start: start < length ? start : 0, end: end < length ? end : undefined }
    clip.keys = clip.keys.filter((key) => key.frame < length)
    ;[clip.frame, clip.photo.source] = [frame, enter(project, still)]
    dropUnused(project)
  }
}

export const removeClip = (): void => useClip().change((_, project) => delete project.clip, 'Remove clip')
