/** The files that an open project refers to: its masks and embedded sources, in a folder of its own, and its links. */
import { existsSync } from 'node:fs'
import { stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { Coverage } from '../../../shared/api'
import { InputError, WriteError } from '../../../shared/errors'
import { isLook } from '../../../shared/looks'
import type { Source } from '../../../shared/project'
import { hashOf } from '../../media/checksum'
import { checksumOf } from '../../media/clip-files'
import { readInput } from '../../media/files'
import { checkLook, type Look } from '../../media/look'
import { decodeMask, encodeMask } from '../../media/masks'
import { isMeshName, readMesh } from '../../media/mesh-files'
import { measurePicture } from '../../media/read-picture'
import { pruneFolder } from '../../nn/cache'
import { flushFile, writeWhole } from '../../nn/unfinished'

/** Names within the folder, which are also those within a project file. */
export const maskEntry = (id: string): string => `masks/${id}.png`
export const sourceEntry = ({ hash }: Pick<Source, 'hash'>): string => `sources/${hash}`

/** What is kept of the masks, and of the sources, that nothing is known to need: copied settings or a job may yet. */
const SPARE = { bytes: 250e6, milliseconds: 600_000 }

const UNMEASURED = { width: 1, height: 1 }

/** A look goes by the name that it bears, not by its file's. */
export async function lookSource(
  { name, thumbnail }: Pick<Look, 'name' | 'thumbnail'>,
  contents: Buffer,
): Promise<Source> {
  const { width, height } = await measurePicture(name, Buffer.from(thumbnail))
  return { name: `${name.replace(/[/\\]/g, ' ')}.look`, hash: hashOf(contents), width, height }
}

async function describe(name: string, contents: Buffer): Promise<Source> {
  if (isLook(name)) return lookSource(checkLook(contents, name), contents)
  const { width, height } = isMeshName(name) ? UNMEASURED : await measurePicture(name, contents)
  return { name: basename(name), hash: hashOf(contents), width, height }
}

export async function linkSource(path: string): Promise<Source> {
  return { ...(await describe(path, await readInput(path))), path }
}

/** A file or a folder of frames. Whether it can be played is found later, since that takes ffmpeg. */
export async function linkClip(path: string): Promise<Source> {
  const source = { name: basename(path), hash: await checksumOf(path), ...UNMEASURED, path }
  return (await stat(path)).isDirectory() ? { ...source, folder: true } : source
}

export const changedError = ({ path }: Source): InputError =>
  new InputError(`${path} has changed since it was added to the project. Relink it to use it as it is now.`)

/** Whether the file at `path` is the one that `source` was made from. */
export async function isSource(source: Source, path: string): Promise<boolean> {
  return (await checksumOf(path).catch(() => undefined)) === source.hash
}

export class Assets {
  private readonly unflushed = new Set<string>()

  constructor(readonly folder: string) {}

  read(entry: string): Promise<Buffer> {
    return readInput(join(this.folder, entry))
  }

  /** An entry's own name would mean nothing to the user. */
  async write(entry: string, contents: Buffer, flush = true): Promise<void> {
    await writeWhole(join(this.folder, entry), contents, { flush }).catch((error: unknown) => {
      throw new WriteError(`working files in ${dirname(this.folder)}`, error)
    })
  }

  has(entry: string): boolean {
    return existsSync(join(this.folder, entry))
  }

  async embed(name: string, contents: Buffer): Promise<Source> {
    return this.hold(await describe(name, contents), contents)
  }

  embedClip(name: string, contents: Buffer): Promise<Source> {
    return this.hold({ name: basename(name), hash: hashOf(contents), ...UNMEASURED }, contents)
  }

  private async hold(source: Source, contents: Buffer): Promise<Source> {
    await this.write(sourceEntry(source), contents)
    return source
  }

  /** A .gltf may be several files, which one checksum cannot vouch for, so its mesh is embedded. So is a look. */
  async link(path: string): Promise<Source> {
    if (isLook(path)) return this.embed(path, await readInput(path))
    if (!/\.gltf$/i.test(path)) return linkSource(path)
    const { encodeGlb } = await import('../../media/gltf')
    return this.embed(path.replace(/gltf$/i, 'glb'), await encodeGlb(await readMesh(path)))
  }

  async contentsOf(source: Source): Promise<Buffer> {
    if (source.path === undefined) return this.read(sourceEntry(source))
    const contents = await readInput(source.path)
    if (hashOf(contents) === source.hash) return contents
    throw changedError(source)
  }

  /** A draft waits for this, so it does not wait for the disk. `flush` does. */
  async keepMask(id: string, coverage: Coverage): Promise<void> {
    await this.write(maskEntry(id), await encodeMask(coverage), false)
    this.unflushed.add(join(this.folder, maskEntry(id)))
  }

  async flush(): Promise<void> {
    for (const path of this.unflushed) {
      await flushFile(path)
      this.unflushed.delete(path)
    }
  }

  /** Removes the oldest masks and sources that are not among the `needed` entries. What has just come in stays. */
  async prune(needed: readonly string[]): Promise<void> {
    const [paths, lately] = [new Set(needed.map((entry) => join(this.folder, entry))), Date.now() - SPARE.milliseconds]
    for (const shelf of ['masks', 'sources'])
      await pruneFolder(
        join(this.folder, shelf),
        SPARE.bytes,
        (path, { mtimeMs }) => paths.has(path) || mtimeMs > lately,
      )
  }

  async mask(id: string): Promise<Coverage> {
    return decodeMask(await this.read(maskEntry(id)))
  }
}
