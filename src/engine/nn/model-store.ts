/**
 * Pretrained weights. A model is one file on the hub, cut by the manifest into parts with checksums. A part is read
 * from the whole file if the user has put one in the models folder, and is otherwise downloaded alone and kept.
 */
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { open, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { InputError, reasonFor } from '../../shared/errors'
import type { Observer } from '../../shared/job'
import { cacheFolder, writeCached } from './cache'
import { downloadRange, type Range } from './download'

export interface Part extends Range {
  sha256: string
}

export interface HubModel {
  name: string
  title: string
  licence: string
  repository: string
  revision: string
  file: string
  /** The first is the file's header. */
  parts: Part[]
}

export interface ModelState {
  name: string
  licence: string
  folder: string
  url: string
  bytes: number
  /** How much is on disk with the right checksum. */
  verifiedBytes: number
}

export const modelsFolder = (): string => process.env.IMPASTO_MODELS || join(cacheFolder(), 'models')
const folderOf = (model: HubModel): string => join(modelsFolder(), model.name)
const wholePath = (model: HubModel): string => join(folderOf(model), model.file)
const partPath = (model: HubModel, part: Part): string => join(folderOf(model), `${part.sha256.slice(0, 16)}.bin`)
const sizeOf = (parts: readonly Part[]): number => parts.reduce((sum, { start, end }) => sum + end - start, 0)
const matches = (bytes: Buffer, part: Part): boolean => createHash('sha256').update(bytes).digest('hex') === part.sha256

function urlOf({ repository, revision, file }: HubModel): string {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '')
  return `${hub}/${repository}/resolve/${revision}/${file}`
}

/** Undefined if it is missing, unreadable or damaged. */
async function readVerified(path: string, offset: number, part: Part): Promise<Buffer | undefined> {
  try {
    await using file = await open(path)
    const bytes = Buffer.allocUnsafeSlow(sizeOf([part]))
    await file.read(bytes, 0, bytes.length, offset)
    return matches(bytes, part) ? bytes : undefined
  } catch {
    return undefined
  }
}

async function readLocal(model: HubModel, part: Part): Promise<Buffer | undefined> {
  return (await readVerified(partPath(model, part), 0, part)) ?? readVerified(wholePath(model), part.start, part)
}

/** The work goes on without a folder that takes it. */
async function keep(model: HubModel, part: Part, bytes: Buffer, observer: Observer): Promise<void> {
  await writeCached(partPath(model, part), bytes).catch((error: unknown) =>
    observer.note?.(
      `${model.title} cannot be kept in ${modelsFolder()} (${reasonFor(error)}), so it is downloaded each time. IMPASTO_MODELS may name another folder`,
    ),
  )
}

async function download(model: HubModel, part: Part, onBytes: (count: number) => void): Promise<Buffer> {
  const partial = `${partPath(model, part)}.partial`
  // The second attempt starts afresh, in case the bytes resumed from were the bad ones.
  for (let attempt = 0; attempt < 2; attempt++) {
    const bytes = await downloadRange(urlOf(model), part, partial, onBytes)
    await rm(partial, { force: true }).catch(() => {})
    if (matches(bytes, part)) return bytes
  }
  throw new Error('what arrived has the wrong checksum')
}

/** The bytes of each of `parts`, verified. Those that are missing or damaged are downloaded. */
export async function loadParts(model: HubModel, parts: readonly Part[], observer: Observer = {}): Promise<Buffer[]> {
  const local = await Promise.all(parts.map((part) => readLocal(model, part)))
  const missing = parts.filter((_, index) => !local[index])
  if (missing.length > 0 && existsSync(wholePath(model))) {
    throw new InputError(
      `${wholePath(model)} is damaged or is another model. Delete it, or replace it with ${urlOf(model)}`,
    )
  }
  const isDamaged = missing.some((part) => existsSync(partPath(model, part)))
  if (isDamaged) observer.note?.(`The copy of ${model.title} on this computer is damaged, so it is downloaded again`)
  const stage = `Downloading ${model.title} (${Math.ceil(sizeOf(missing) / 1e6)} MB, once)`
  const loaded: Buffer[] = []
  for (const [index, part] of parts.entries()) {
    const onBytes = (count: number): void => {
      observer.signal?.throwIfAborted()
      observer.progress?.({ stage, done: (sizeOf(missing.slice(0, missing.indexOf(part))) + count) / sizeOf(missing) })
    }
    try {
      loaded.push(local[index] ?? (await download(model, part, onBytes)))
      if (!local[index]) await keep(model, part, loaded[index], observer)
    } catch (error) {
      observer.signal?.throwIfAborted()
      const cause = reasonFor((error as Error).cause ?? error)
      throw new Error(
        `${model.title} ${isDamaged ? 'is damaged on this computer, and ' : ''}could not be downloaded: ${cause}.\n` +
          `To work offline, fetch ${urlOf(model)}\nand save it as ${wholePath(model)}`,
        { cause: error },
      )
    }
  }
  return loaded
}

export async function modelState(model: HubModel): Promise<ModelState> {
  const local = await Promise.all(model.parts.map((part) => readLocal(model, part)))
  const verifiedBytes = sizeOf(model.parts.filter((_, index) => local[index]))
  const { name, licence } = model
  return { name, licence, folder: folderOf(model), url: urlOf(model), bytes: sizeOf(model.parts), verifiedBytes }
}
