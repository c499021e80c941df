/** `.impasto` files: a zip of the project's JSON, its masks, and the sources that travel with it. */
import { realpath, stat } from 'node:fs/promises'
import { dirname, parse, relative, resolve, sep } from 'node:path'
import { Uint8ArrayWriter, ZipWriter, type FileEntry } from '@zip.js/zip.js'
import { MOST_PACKED_CLIP_BYTES } from '../../../shared/clips'
import { InputError, WriteError } from '../../../shared/errors'
import { masksOf } from '../../../shared/layers'
import { isPictureName } from '../../../shared/pictures'
import type { Project, Source, Sources } from '../../../shared/project'
import { hashOf } from '../../media/checksum'
import { checkOutputs, readInput, writeOutput } from '../../media/files'
import { decodeMask } from '../../media/masks'
import { entriesOf, ZIP, zipInput } from '../../media/zip'
import { isSource, maskEntry, sourceEntry, type Assets } from './assets'
import { fromStored, NewerVersion, toStored } from './versions'

const DOCUMENT = 'project.json'
/** Node reads no larger file in one piece. */
const LIMITS = { bytes: 2e9, entries: 50_000 }
const MOST_DOCUMENT_BYTES = 50e6
/** Pictures are compressed already. With one date for all, the same project is always the same bytes. */
const PACKING = { ...ZIP, level: 0, lastModDate: new Date(2020, 0, 1), extendedTimestamp: false }

const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)

export const linksOf = (sources: Sources): string[] => Object.values(sources).flatMap(({ path }) => path ?? [])

/** As `checkOutputs`, for a project's sources and `others`. A picture among a clip's frames would become one, or replace one. */
export async function checkResults(
  outputs: string[],
  sources: Sources,
  overwrite: boolean,
  others: string[] = [],
): Promise<void> {
  const real = (path: string): Promise<string> => realpath(path).catch(() => resolve(path))
  const folders = await Promise.all(
    Object.values(sources).flatMap(({ folder, path }) => (folder && path ? [real(path)] : [])),
  )
  for (const path of outputs.filter(isPictureName))
    if (folders.includes(await real(dirname(path))))
      throw new InputError(
        `${dirname(path)} holds the clip's frames, and takes no other picture. Choose another folder.`,
      )
  await checkOutputs(outputs, [...others, ...linksOf(sources)], overwrite)
}

function withLinks(project: Project, relink: (path: string, source: Source) => string | undefined): Project {
  const moved = (source: Source): Source => ({ ...source, path: source.path && relink(source.path, source) })
  const sources = Object.entries(project.sources).map(([id, source]) => [id, moved(source)] as const)
  return { ...project, sources: Object.fromEntries(sources) }
}

/** The project's clip, if it is a folder or too large to pack. */
async function unpackable({ clip, sources }: Project): Promise<Source | undefined> {
  const source = clip && sources[clip.source]
  if (source?.path === undefined) return undefined
  const bytes = (await stat(source.path).catch(() => undefined))?.size ?? 0
  return source.folder || bytes > MOST_PACKED_CLIP_BYTES ? source : undefined
}

type Check = (contents: Buffer) => unknown

/** What a project holds beside its document, each with a check that throws if it is damaged. */
function checksFor(masks: string[], sources: Source[]): Map<string, Check> {
  const matching = (source: Source) => (contents: Buffer) => {
    if (hashOf(contents) !== source.hash) throw new Error(`${source.name} is not what was packed`)
  }
  return new Map<string, Check>([
    ...masks.map((id) => [maskEntry(id), decodeMask] as const),
    ...sources.map((source) => [sourceEntry(source), matching(source)] as const),
  ])
}

export interface Packed {
  contents: Buffer
  /** The name of a clip that was to be packed, and is linked instead. */
  linked?: string
}

/** The file for `path`. It is never one that could not be opened again. */
export async function packProject(
  path: string,
  project: Project,
  assets: Pick<Assets, 'read' | 'contentsOf'>,
): Promise<Packed> {
  await checkOutputs([path], linksOf(project.sources), true)
  const linked = project.withSources ? await unpackable(project) : undefined
  const isPacked = (source: Source): boolean => source.path === undefined || (project.withSources && source !== linked)
  const stored = withLinks(project, (link, source) =>
    isPacked(source) ? undefined : relative(dirname(path), link).replaceAll(sep, '/') || '.',
  )
  const packed = Object.values(project.sources).filter(isPacked)
  const links = new Map(packed.flatMap((source) => (source.path === undefined ? [] : [[sourceEntry(source), source]])))
  const [document, checks] = [
    Buffer.from(JSON.stringify(toStored(stored), undefined, 2)),
    checksFor(masksOf(project), packed),
  ]
  const refusal = (reason: string): InputError => new InputError(`Cannot write ${path}: ${reason}.`)
  if (document.length > MOST_DOCUMENT_BYTES || checks.size >= LIMITS.entries)
    throw refusal('the project has too many photos and masks for one file. Remove some')
  const zip = new ZipWriter(new Uint8ArrayWriter(), PACKING)
  await zip.add(DOCUMENT, zipInput(document))
  let room = 0.99 * LIMITS.bytes - document.length
  for (const [name, check] of checks) {
    const link = links.get(name)
    const contents = await (link ? assets.contentsOf(link) : assets.read(name))
    if ((room -= contents.length) < 0) throw refusal('a project holds at most 2 GB. Save it without its sources')
    try {
      // A link's checksum was looked at as it was read.
      if (!link) await check(contents)
    } catch {
      const what = packed.find((source) => sourceEntry(source) === name)?.name ?? 'one of its masks'
      throw refusal(`the working copy of ${what} is damaged. Undo to before it was made, or remove it`)
    }
    await zip.add(name, zipInput(contents))
  }
  return { contents: bufferOf(await zip.close()), linked: linked?.name }
}

/** Returns the name of a clip that was to be packed, and is linked instead. */
export async function saveProject(path: string, project: Project, assets: Assets): Promise<string | undefined> {
  const { contents, linked } = await packProject(path, project, assets)
  await writeOutput(path, contents)
  return linked
}

/** Puts masks and packed sources among `assets`, under names of its own. Throws at any sign of damage. */
async function unpack(path: string, files: FileEntry[], assets: Assets): Promise<Project> {
  const entries = new Map(files.map((entry) => [entry.filename, entry]))
  const read = async (name: string, most = Infinity): Promise<Buffer> => {
    const entry = entries.get(name)
    if (!entry || entry.uncompressedSize > most) throw new Error(`${name} is missing or too large`)
    return bufferOf(await entry.getData(new Uint8ArrayWriter()))
  }
  const project = fromStored(JSON.parse((await read(DOCUMENT, MOST_DOCUMENT_BYTES)).toString()), path)
  const packed = Object.values(project.sources).filter((source) => source.path === undefined)
  for (const [name, check] of checksFor(masksOf(project), packed)) {
    const contents = await read(name)
    await check(contents)
    await assets.write(name, contents)
  }
  return project
}

/** The ids of the links that lead to no file, or to another than they were made from. */
export async function missingSources(sources: Sources, home?: string): Promise<string[]> {
  // Merely looking at a network share on Windows hands it the user's credentials.
  const isForeign = (link: string): boolean =>
    home !== undefined && link.startsWith('\\\\') && parse(link).root !== parse(home).root
  const missing: string[] = []
  for (const [id, source] of Object.entries(sources)) {
    if (source.path !== undefined && (isForeign(source.path) || !(await isSource(source, source.path))))
      missing.push(id)
  }
  return missing
}

/** Its links come back as absolute paths, and have not been followed. */
export async function unpackProject(path: string, assets: Assets): Promise<Project> {
  const damaged = (cause: unknown): InputError =>
    new InputError(`${path} is damaged or is not an Impasto project, and has been left as it is.`, { cause })
  const files = await entriesOf(await readInput(path), LIMITS, path).catch((cause: unknown) => {
    throw cause instanceof InputError ? cause : damaged(cause)
  })
  const stored = await unpack(path, files, assets).catch((cause: unknown) => {
    throw cause instanceof NewerVersion || cause instanceof WriteError ? cause : damaged(cause)
  })
  return withLinks(stored, (link) => resolve(dirname(path), link))
}

export async function openProject(path: string, assets: Assets): Promise<{ project: Project; missing: string[] }> {
  const project = await unpackProject(path, assets)
  return { project, missing: await missingSources(project.sources, resolve(path)) }
}
