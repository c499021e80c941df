/** The window's calls that read and write files. Every path in them passes the guard first. */
import { basename, dirname, join } from 'node:path'
import { z } from 'zod'
import { SAMPLES, type Coverage, type FileCalls } from '../../../shared/api'
import { InputError } from '../../../shared/errors'
import { Id, Sources, type Source } from '../../../shared/project'
import { divide, REGION_SIDE } from '../../imaging/coverage'
import { withinSide } from '../../imaging/image'
import { checkOutputs, readInput, writeOutput } from '../../media/files'
import { encodeLabels, encodeMask } from '../../media/masks'
import { checkResults, linksOf } from '../project/archive'
import { isSource, linkClip, type Assets } from '../project/assets'
import { importMask, readRegions } from '../subjects'
import { browse } from './browse'
import { farmCalls } from './farm-setting'
import { Size, type Guard } from './guard'
import { shelve, shelvedLooks, unshelve } from './look-shelf'
import { projectCalls } from './project-calls'
import type { Session } from './sessions'
import type { Launch } from './supervisor'

export interface Context {
  launch: Launch
  session: Session
  assets: Assets
  guard: Guard
  /** What the next window is to be told. */
  mishaps: string[]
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
