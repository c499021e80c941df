/** The window's calls that open, save, autosave and recover projects. */
import { z } from 'zod'
import type { FileCalls, Work } from '../../../shared/api'
import { InputError } from '../../../shared/errors'
import { Id, Project } from '../../../shared/project'
import { titleOf } from '../../../shared/titles'
import { hashOf } from '../../media/checksum'
import { checksumOf } from '../../media/clip-files'
import { writeOutput } from '../../media/files'
import { encodeMask } from '../../media/masks'
import { linksOf, missingSources, openProject, packProject } from '../project/archive'
import { maskEntry, sourceEntry } from '../project/assets'
import { fromStored, toStored } from '../project/versions'
import type { Context } from './file-calls'
import { addRecent, recentProjects } from './recent'
import { recoverable, Session } from './sessions'

type ProjectCalls = Pick<
  FileCalls,
  'welcome' | 'openProject' | 'saveProject' | 'autosave' | 'tidy' | 'recover' | 'discardRecovery'
>

/** Undefined if there is no such file. */
const checksumIfAny = (path: string): Promise<string | undefined> => checksumOf(path).catch(() => undefined)

async function workIn(session: Session): Promise<Work | undefined> {
  const autosave = await session.read()
  if (!autosave) return undefined
  const { stored, title, path, stamp, unsaved, missing } = autosave
  return { project: fromStored(stored, title), path, stamp, unsaved, missing }
}

async function abandoned(id: string): Promise<Session> {
  const other = new Session(Id.parse(id))
  if ((await other.state()) !== 'open') return other
  throw new InputError('That work has been recovered or discarded already.')
}

export function projectCalls({ launch, session, assets, guard, mishaps }: Context): ProjectCalls {
  /** Opening a project chooses it to be saved again, and chooses the very files that it was made from. */
  async function opened(work: Work): Promise<Work> {
    const present = Object.entries(work.project.sources).filter(([id]) => !work.missing.includes(id))
    await guard.grant('read', linksOf(Object.fromEntries(present)))
    if (work.path) await guard.grant('write', [work.path])
    return work
  }

  async function autosave({ project: given, path, stamp, unsaved, missing }: Work): Promise<void> {
    const project = Project.parse(given)
    if (path) await guard.check('write', path)
    const [stored, title] = [toStored(project), titleOf({ project, path })]
    await assets.flush()
    await session.write({ stored, title, path, stamp, unsaved, missing, time: Date.now() })
  }

  return {
    autosave,

    welcome: async () => ({
      work: await workIn(session).catch((error: Error) => void mishaps.push(error.message)),
      opening: launch.opening,
      recent: await recentProjects(),
      recoverable: await recoverable(session),
      mishaps: mishaps.splice(0),
    }),

    async openProject(path) {
      if (!(await recentProjects()).includes(path)) await guard.check('read', path)
      // Taken first, so that a change between the two is not overlooked.
      const stamp = await checksumIfAny(path)
      const work = await opened({ ...(await openProject(path, assets)), path, stamp, unsaved: false })
      await addRecent(path)
      return work
    },

    async saveProject(path, given, { over, masks = {} } = {}) {
      const project = Project.parse(given)
      await guard.check('write', path)
      if (project.withSources) await guard.check('read', ...linksOf(project.sources))
      const handed = new Map(Object.entries(masks).map(([id, coverage]) => [maskEntry(id), coverage]))
      const { contents, linked } = await packProject(path, project, {
        contentsOf: (source) => assets.contentsOf(source),
        read(entry) {
          const coverage = handed.get(entry)
          return coverage ? encodeMask(coverage) : assets.read(entry)
        },
      })
      const stamp = hashOf(contents)
      // It holds these very bytes if the engine died between writing them and saying so.
      if (over !== undefined && ![undefined, over, stamp].includes(await checksumIfAny(path))) return undefined
      await writeOutput(path, contents)
      await session.restamp(path, over, stamp).catch(() => {})
      await addRecent(path)
      return { stamp, linked }
    },

    tidy: (masks, sources) =>
      assets.prune([...z.array(Id).parse(masks).map(maskEntry), ...sources.map((hash) => sourceEntry({ hash }))]),

    async recover(id) {
      const other = await abandoned(id)
      const found = await workIn(other)
      if (!found) throw new InputError('There is nothing to recover.')
      await session.adopt(other)
      const work = await opened({ ...found, missing: await missingSources(found.project.sources, found.path) })
      await autosave(work)
      await other.remove()
      return work
    },

    discardRecovery: async (id) => (await abandoned(id)).remove(),
  }
}
