/** `.impasto` files: a zip of the project's JSON, its masks, and the sources that travel with it. */
import { realpath, stat } from 'node:fs/promises'
import { dirname, parse, relative, resolve, sep } from 'node:path'
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from '@zip.js/zip.js'
import { MOST_PACKED_CLIP_BYTES } from '../../../shared/clips'
import { InputError } from '../../../shared/errors'
import { masksOf } from '../../../shared/layers'
import { isPictureName } from '../../../shared/pictures'
import type { Project, Source, Sources } from '../../../shared/project'
import { checkOutputs, readInput, writeOutput } from '../../media/files'
import { decodeMask } from '../../media/masks'
import { hashOf, isSource, maskEntry, sourceEntry, type Assets } from './assets'
import { fromStored, NewerVersion, toStored } from './versions'

const DOCUMENT = 'project.json'
/** Node reads no larger file in one piece. */
const MOST_BYTES = 2e9
const MOST_DOCUMENT_BYTES = 50e6
const ZIP = { useWebWorkers: false, checkCrc32: true }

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

/** Returns the name of a clip that was to be packed, and is linked instead. */
export async function saveProject(path: string, project: Project, assets: Assets): Promise<string | undefined> {
  await checkOutputs([path], linksOf(project.sources), true)
  const linked = project.withSources ? await unpackable(project) : undefined
  const isPacked = (source: Source): boolean => source.path === undefined || (project.withSources && source !== linked)
  const stored = withLinks(project, (link, source) =>
    isPacked(source) ? undefined : relative(dirname(path), link).replaceAll(sep, '/') || '.',
  )
  const packed = Object.values(project.sources).filter(isPacked)
  const entries = new Map<string, () => Buffer | Promise<Buffer>>([
    [DOCUMENT, () => Buffer.from(JSON.stringify(toStored(stored), undefined, 2))],
    ...masksOf(project).map((id) => [maskEntry(id), () => assets.read(maskEntry(id))] as const),
    ...packed.map((source) => [sourceEntry(source), () => assets.contentsOf(source)] as const),
  ])
  // Pictures are compressed already.
  const zip = new ZipWriter(new Uint8ArrayWriter(), { ...ZIP, level: 0 })
  let room = 0.99 * MOST_BYTES
  for (const [name, read] of entries) {
    const contents = await read()
    if ((room -= contents.length) < 0)
      throw new InputError(`Cannot write ${path}: a project holds at most 2 GB. Save it without its sources.`)
    await zip.add(name, new Uint8ArrayReader(new Uint8Array(contents)))
  }
  await writeOutput(path, bufferOf(await zip.close()))
  return linked?.name
}

/** Puts masks and packed sources among `assets`. Throws at any sign of damage. */
async function unpack(path: string, contents: Buffer, assets: Assets): Promise<Project> {
  const zip = new ZipReader(new Uint8ArrayReader(new Uint8Array(contents)), ZIP)
  const entries = new Map((await zip.getEntries()).map((entry) => [entry.filename, entry]))
  let room = MOST_BYTES
  const read = async (name: string, most = room): Promise<Buffer> => {
    const entry = entries.get(name)
    if (!entry || entry.directory || entry.uncompressedSize > most) throw new Error(`${name} is missing or too large`)
    room -= entry.uncompressedSize
    return bufferOf(await entry.getData(new Uint8ArrayWriter()))
  }
  const project = fromStored(JSON.parse((await read(DOCUMENT, MOST_DOCUMENT_BYTES)).toString()), path)
  for (const id of masksOf(project)) {
    const mask = await read(maskEntry(id))
    await decodeMask(mask)
    await assets.write(maskEntry(id), mask)
  }
  for (const source of Object.values(project.sources).filter((each) => each.path === undefined)) {
    const packed = await read(sourceEntry(source))
    if (hashOf(packed) !== source.hash) throw new Error(`${source.name} is not what was packed`)
    await assets.write(sourceEntry(source), packed)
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
  const stored = await unpack(path, await readInput(path), assets).catch((cause: unknown) => {
    if (cause instanceof NewerVersion || (cause instanceof Error && cause.message.startsWith('Cannot write')))
      throw cause
    throw new InputError(`${path} is damaged or is not an Impasto project, and has been left as it is.`, { cause })
  })
  return withLinks(stored, (link) => resolve(dirname(path), link))
}

export async function openProject(path: string, assets: Assets): Promise<{ project: Project; missing: string[] }> {
  const project = await unpackProject(path, assets)
  return { project, missing: await missingSources(project.sources, resolve(path)) }
}
