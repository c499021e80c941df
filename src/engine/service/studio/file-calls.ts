/** The window's calls that read and write files. Every path in them passes the guard first. */
import { basename, dirname, join } from 'node:path'
import { z } from 'zod'
import { SAMPLES, type Coverage, type FileCalls, type Work } from '../../../shared/api'
import { InputError } from '../../../shared/errors'
import { Id, Project, Sources, type Source } from '../../../shared/project'
import { titleOf } from '../../../shared/titles'
import { divide, REGION_SIDE } from '../../imaging/coverage'
import { withinSide } from '../../imaging/image'
import { checkOutputs, readInput, writeOutput } from '../../media/files'
import { encodeLabels, encodeMask, importMask } from '../../media/masks'
import { checkResults, linksOf, missingSources, openProject, saveProject } from '../project/archive'
import { isSource, linkClip, type Assets } from '../project/assets'
import { fromStored, toStored } from '../project/versions'
import { readRegions } from '../subjects'
import { browse } from './browse'
import { farmCalls } from './farm-setting'
import { Size, type Guard } from './guard'
import { shelve, shelvedLooks, unshelve } from './look-shelf'
import { addRecent, recentProjects } from './recent'
import { recoverable, Session } from './sessions'
import type { Launch } from './supervisor'

interface Context {
  launch: Launch
  session: Session
  assets: Assets
  guard: Guard
}

type Calls<Name extends keyof FileCalls> = Pick<FileCalls, Name>

function sourceCalls({
  launch,
  assets,
  guard,
}: Context): Calls<
  'linkSource' | 'embedSource' | 'linkClip' | 'embedClip' | 'copySource' | 'embedSample' | 'findSources'
> {
  return {
    async linkSource(path) {
      await guard.check('read', path)
      return assets.link(path)
    },
    embedSource: (name, contents) => assets.embed(name, Buffer.from(contents)),
    linkClip: (path) => guard.check('read', path).then(() => linkClip(path)),
    embedClip: (name, contents) => assets.embedClip(name, Buffer.from(contents)),
    async copySource(path) {
      await guard.check('read', path)
      return assets.embed(path, await readInput(path))
    },
    async embedSample(name) {
      const file = z.enum(Object.values(SAMPLES).flat()).parse(name)
      return assets.embed(file, await readInput(join(launch.dist, '../resources/samples', file)))
    },
    async findSources(sources, beside) {
      await guard.check('read', beside)
      const found: Sources = {}
      for (const [id, source] of Object.entries(Sources.parse(sources))) {
        const path = join(dirname(beside), basename(source.name))
        if (await isSource(source, path)) found[id] = { ...source, path }
      }
      await guard.grant('read', linksOf(found))
      return found
    },
  }
}

function projectCalls({
  launch,
  session,
  assets,
  guard,
}: Context): Calls<'welcome' | 'openProject' | 'saveProject' | 'autosave' | 'recover' | 'discardRecovery'> {
  const present = ({ project, missing }: Pick<Work, 'project' | 'missing'>): string[] =>
    Object.entries(project.sources).flatMap(([id, { path }]) => (missing.includes(id) ? [] : (path ?? [])))
  /** Opening a project chooses it to be saved again, and chooses the very files that it was made from. */
  const opened = async (work: Work): Promise<Work> => {
    await guard.grant('read', present(work))
    if (work.path) await guard.grant('write', [work.path])
    return work
  }
  const workIn = async (kept: Session): Promise<Work | undefined> => {
    const autosave = await kept.read()
    if (!autosave) return undefined
    const { stored, title, path, unsaved, missing } = autosave
    return { project: fromStored(stored, title), path, unsaved, missing }
  }
  const abandoned = async (id: string): Promise<Session> => {
    const other = new Session(Id.parse(id))
    if ((await other.state()) !== 'open') return other
    throw new InputError('That work has been recovered or discarded already.')
  }
  const autosave = async ({ project: given, path, unsaved, missing }: Work): Promise<void> => {
    const project = Project.parse(given)
    if (path) await guard.check('write', path)
    const [stored, title] = [toStored(project), titleOf({ project, path })]
    await assets.flush()
    await session.write({ stored, title, path, unsaved, missing, time: Date.now() })
  }
  return {
    autosave,
    welcome: async () => ({
      work: await workIn(session),
      opening: launch.opening,
      recent: await recentProjects(),
      recoverable: await recoverable(),
    }),
    async openProject(path) {
      if (!(await recentProjects()).includes(path)) await guard.check('read', path)
      const work = await opened({ ...(await openProject(path, assets)), path, unsaved: false })
      await addRecent(path)
      return work
    },
    async saveProject(path, given) {
      const project = Project.parse(given)
      await guard.check('write', path)
      if (project.withSources) await guard.check('read', ...linksOf(project.sources))
      const linked = await saveProject(path, project, assets)
      await addRecent(path)
      return linked
    },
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

function lookCalls({ assets, guard }: Context): Calls<'listLooks' | 'shelveLook' | 'shareLook' | 'removeLook'> {
  const contentsOf = async (given: Source): Promise<Buffer> => assets.contentsOf(await guard.source(given))
  return {
    async listLooks() {
      const looks = await shelvedLooks()
      await guard.grant(
        'read',
        looks.flatMap(({ source }) => source.path ?? []),
      )
      return looks
    },
    shelveLook: async (source) => shelve(await contentsOf(source), source.name),
    async shareLook(source, path) {
      await guard.check('write', path)
      await checkOutputs([path], [source.path], true)
      await writeOutput(path, await contentsOf(source))
    },
    removeLook: unshelve,
  }
}

function maskCalls({
  assets,
  guard,
}: Context): Calls<'keepMask' | 'loadMask' | 'importMask' | 'importRegions' | 'exportMask' | 'exportRegions'> {
  const loadMask = (id: string): Promise<Coverage> => assets.mask(Id.parse(id))
  const write = async (path: string, sources: Sources, encode: () => Promise<Buffer>): Promise<void> => {
    await guard.check('write', path)
    await checkResults([path], sources, true)
    await writeOutput(path, await encode())
  }
  return {
    loadMask,
    keepMask: (id, coverage) => assets.keepMask(Id.parse(id), coverage),
    importMask: (path) => guard.check('read', path).then(() => importMask(path)),
    importRegions: (path) => guard.check('read', path).then(() => readRegions(path)),
    exportMask: (path, mask, size, sources) =>
      write(path, sources, async () => encodeMask(await loadMask(mask), Size.parse(size))),
    exportRegions: (path, masks, size, sources) =>
      write(path, sources, async () => {
        const loaded = await Promise.all(masks.map(async ({ label, mask }) => [label, await loadMask(mask)] as const))
        return encodeLabels(divide(new Map(loaded), withinSide(Size.parse(size), 2 * REGION_SIDE)).mask, size)
      }),
  }
}

function dialogCalls({ launch, guard }: Context): Calls<'browse' | 'choose'> {
  const check = (): void => {
    if (!launch.inBrowser) throw new InputError("Files are chosen in the system's own dialogs.")
  }
  return {
    browse(folder) {
      check()
      return browse(folder ?? undefined)
    },
    async choose(access, folder, names) {
      check()
      const paths = names.map((name) => join(folder, name))
      await guard.grant(z.enum(['read', 'write', 'folder']).parse(access), paths)
      return paths
    },
  }
}

export function fileCalls(context: Context): FileCalls {
  return {
    ...sourceCalls(context),
    ...projectCalls(context),
    ...lookCalls(context),
    ...maskCalls(context),
    ...farmCalls(context.guard),
    ...dialogCalls(context),
  }
}
